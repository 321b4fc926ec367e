package main

import (
	"math"

	"github.com/cairn/cairn/common/gpu"
)

// TonemapSettings say how the scene's light is fitted to a display.
type TonemapSettings struct {
	On       bool
	Exposure float32 `range:"-10,10"` // in stops: each doubles the light
	Dither   bool
}

var defaultTonemap = TonemapSettings{On: true, Dither: true}

// addTonemapPass squeezes the picture into the range from 0 to 1, in place. It is still linear afterwards.
func (r *Renderer) addTonemapPass() error {
	pass, err := r.addCompute("tonemap", shaders.File("tonemap.comp"), r.color.Stored(outputBinding))
	if err != nil {
		return err
	}
	pass.When = func() bool { return r.list.Effects.Tonemap.On }
	pass.Record = func(frame *gpu.Frame) error {
		s := &r.list.Effects.Tonemap
		constants := [...]float32{float32(math.Exp2(float64(min(max(s.Exposure, -10), 10)))), one(s.Dither), one(r.list.View == "tonemap")}
		pass.Cover(frame, gpu.Bytes(&constants), r.color.Extent)
		return nil
	}
	return nil
}
