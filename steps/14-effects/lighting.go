package main

import "github.com/cairn/cairn/common/gpu"

// addLightingPass lights each pixel of the G-buffer once, however many objects were drawn over it.
func (r *Renderer) addLightingPass() error {
	pass, err := r.addCompute("lighting", shaders.File("lighting.comp"),
		r.withGBuffer(r.withBounce(r.sunlight(), r.lights.Read(lightBinding), r.clusters.Read(clusterBinding),
			r.openness.Fetched(opennessBinding), r.color.Stored(outputBinding).Discard())...)...)
	if err != nil {
		return err
	}
	pass.Record = func(frame *gpu.Frame) error {
		constants := r.list.ClearColor.Vec4(one(r.list.Effects.SSAO.On))
		pass.Cover(frame, gpu.Bytes(&constants), r.color.Extent)
		return nil
	}
	return nil
}
