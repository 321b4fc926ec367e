package main

import "github.com/cairn/cairn/common/gpu"

// These must equal the constants in pyramid_layout.glsl.
const (
	pyramidWidth, pyramidHeight = 512, 256 // texels in the finest level, whatever the picture's size
	pyramidTile                 = 16       // a work group's, along a side
)

// addOcclusionPasses finds what the early phase has hidden, and what it has not and is yet to be drawn.
func (r *Renderer) addOcclusionPasses() error {
	c := &r.culler
	c.pyramid.Reserve(pyramidWidth * pyramidHeight * 4 / 3 * gpu.SizeOf[float32]()) // the coarser levels add under a third
	build, err := r.addCompute("pyramid", shaders.File("pyramid.comp"), r.depth.Fetched(gbufferBinding), c.pyramid.Stored(pyramidBinding))
	if err != nil {
		return err
	}
	// While the culling camera is frozen, so is the last thing that it saw.
	build.When = func() bool {
		return !r.list.CullCameraFrozen && (r.list.Cull.Occlusion != 0 || r.list.View == "pyramid")
	}
	build.Record = func(frame *gpu.Frame) error {
		c.pyramidOf = r.list.Cull.WorldToClip
		build.Dispatch(frame, nil, pyramidWidth/pyramidTile, pyramidHeight/pyramidTile, 1)
		return nil
	}
	late, err := r.addCull("cull late", shaders.File("cull.comp", "LATE"), c.visibility.Stored(visibilityBinding), c.pyramid.Read(pyramidBinding))
	if err == nil {
		late.When = func() bool { return r.list.Cull.Occlusion != 0 }
	}
	return err
}
