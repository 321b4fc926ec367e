package main

import "github.com/cairn/cairn/common/gpu"

// FXAASettings are those of fast approximate anti-aliasing.
type FXAASettings struct {
	On        bool
	Threshold float32 `range:"0.03,0.5"` // the least contrast that is an edge, as a share of its brighter side
	Softening float32 `range:"0,1"`      // of details that are too small to have a slope
}

var defaultFXAA = FXAASettings{On: true, Threshold: 0.125, Softening: 0.4}

// addFXAAPasses smooths the steps in edges. A pixel reads its neighbours, so it works from a copy.
func (r *Renderer) addFXAAPasses() error {
	jagged := r.Graph.Image(gpu.ImageDesc{Name: "jagged", Format: colorFormat})
	prepare, err := r.addCompute("fxaa luma", shaders.File("fxaa.comp", "LUMA"), r.color.Fetched(sourceBinding), jagged.Stored(outputBinding).Discard())
	if err != nil {
		return err
	}
	blend, err := r.addCompute("fxaa", shaders.File("fxaa.comp"), jagged.Sampled(sourceBinding, smooth), r.color.Stored(outputBinding).Discard())
	if err != nil {
		return err
	}
	for _, pass := range []*ComputePass{prepare, blend} {
		pass.When = func() bool { return r.list.Effects.FXAA.On }
		pass.Record = func(frame *gpu.Frame) error {
			s := &r.list.Effects.FXAA
			constants := [...]float32{s.Threshold, min(s.Softening, 1), one(r.list.View == "fxaa")}
			pass.Cover(frame, gpu.Bytes(&constants), r.color.Extent)
			return nil
		}
	}
	return nil
}
