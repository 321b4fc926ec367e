// Package lamps gives shadows to every light but the sun. They share one atlas,
// which is kept from frame to frame. Its lesson is ../README.md.
package lamps

import (
	"embed"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, render.GLSL)

// Settings are saved with the scene as "lamps".
type Settings struct {
	On         bool
	Resolution int     `range:"512,8192"` // The atlas is this many texels wide and high, rounded down to a power of two.
	Budget     int     `range:"6,1024"`   // A frame should draw no more faces than this.
	NormalBias float32 `range:"0,8"`      // A point is moved this many texels along its normal before the lookup.
	BulbRadius float32 `range:"0,2"`      // A light shines out through a mesh that surrounds it within this many metres.
}

// DefaultSettings returns the settings that a new scene has. The atlas takes 64 MiB, and holds 128 lamps.
func DefaultSettings() Settings {
	return Settings{On: true, Resolution: 4096, Budget: 256, NormalBias: 2, BulbRadius: 0.3}
}

// clamped returns the settings limited to values that work, since a scene file may hold any values.
func (s Settings) clamped(maxImageSize int) Settings {
	s.Resolution = 1 << (bits.Len(uint(min(max(s.Resolution, 512), 8192, maxImageSize))) - 1)
	s.Budget = max(s.Budget, maxFaces)
	s.NormalBias, s.BulbRadius = mgl32.Clamp(s.NormalBias, 0, 8), mgl32.Clamp(s.BulbRadius, 0, 2)
	return s
}

// Stats count what the scene's views have done. The feature provides a pointer to them.
type Stats struct {
	Shadowed   int // In the latest frame of any view, this many lamps had their shadows at full strength.
	FacesDrawn int // This counts every face that has been drawn, in whole or in part.
}

// Feature returns the feature that adds the shadows of lamps.
func Feature() engine.Feature {
	return engine.Feature{
		Name: "lamps", Switches: []string{"lamps"}, DebugViews: []string{"atlas"},
		Hooks: []render.Hook{{Slot: render.SlotLampShadow, Shaders: shaders}},
		Install: func(s *engine.Scene) error {
			settings, stats := engine.Settings(s, "lamps", DefaultSettings()), &Stats{}
			engine.Provide(s, stats)
			s.Counter("shadowed_lamps", func() int { return stats.Shadowed })
			s.Counter("lamp_faces_drawn", func() int { return stats.FacesDrawn })
			var clock float64 // Unlike the scene's Time, this runs during a pause, when the camera can still move.
			s.AddSystem(engine.BeforeDraw, func(dt float32) { clock += float64(dt) })
			s.OnView(func(v *render.View) { addPasses(s, v, settings, stats, &clock) })
			return nil
		},
	}
}
