package lamps

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
)

type vec3 = mgl32.Vec3

const (
	wide, high = 128, 96
	tick       = 1.0 / 60
)

// stage is a floor at y = 0, with a camera that looks down on it, and a list of the boxes on it.
type stage struct {
	*enginetest.Lab
	settings *Settings
	stats    *Stats
	boxes    []geom.Box
}

// newStage lists the feature first, so that the tests also show that others may add casters after it.
func newStage(t testing.TB, more ...engine.Feature) *stage {
	lab := enginetest.New(t, wide, high, append([]engine.Feature{Feature()}, more...)...)
	s := &stage{Lab: lab, settings: enginetest.Find[*Settings](lab), stats: enginetest.Find[*Stats](lab)}
	s.settings.Resolution = 1024
	s.Camera = render.NewCamera(vec3{0, 8, 0}, 0, -89)
	s.block(vec3{-30, -1, -30}, vec3{30, 0, 30})
	return s
}

func (s *stage) block(low, high vec3) entity.ID {
	s.boxes = append(s.boxes, geom.Box{Min: low, Max: high})
	return s.Wall(low, high, vec3{1, 1, 1})
}

// The tests' lights are matt and do not dim with distance, until near their range.
var matt = render.LightColor{Color: vec3{1, 1, 1}, Intensity: 1, Diffuse: 1}

func bulb(reach float32) render.PointLight {
	return render.PointLight{LightColor: matt, Falloff: render.Falloff{Range: reach, Constant: 1}}
}

func (s *stage) lamp(at vec3, reach float32) entity.ID {
	return s.Spawn(entity.None, geom.At(at), engine.With(bulb(reach)))
}

// frame draws a frame of a sixtieth of a second, and returns its light and how many faces it drew.
func (s *stage) frame() (light []vec3, faces int) {
	before := s.stats.FacesDrawn
	s.Draw(tick)
	return rendertest.ReadLight(s.T, s.Screen.Device, s.View().Color.Image), s.stats.FacesDrawn - before
}

// without returns the light of a frame in which a switch is off.
func (s *stage) without(name string) []vec3 {
	*s.Switch(name) = false
	defer func() { *s.Switch(name) = true }()
	return s.Light()
}

// at returns the light of the pixel that shows a point.
func (s *stage) at(light []vec3, point vec3) vec3 {
	p, _ := geom.Project(s.Camera.WorldToClip(float32(wide)/high), point)
	return light[int(p.Y()*high)*wide+int(p.X()*wide)]
}
