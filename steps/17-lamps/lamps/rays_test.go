package lamps

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

// firstHit returns the first point of the boxes along a ray, and the normal there.
func (s *stage) firstHit(ray geom.Ray) (point, normal vec3, ok bool) {
	nearest := mgl32.InfPos
	for _, box := range s.boxes {
		if t, hit := ray.HitBox(box); hit && t < nearest {
			nearest, point, ok = t, ray.At(t), true
			least := mgl32.InfPos
			for side := range 6 {
				if gap := geom.Abs(point[side/2] - [2]vec3{box.Max, box.Min}[side%2][side/2]); gap < least {
					least, normal = gap, cubeAxis(side)
				}
			}
		}
	}
	return point, normal, ok
}

// blocked reports whether a box lies between two points.
func (s *stage) blocked(from, to vec3) bool {
	for _, box := range s.boxes {
		if t, hit := (geom.Ray{Origin: from, Direction: to.Sub(from)}).HitBox(box); hit && t < 1 {
			return true
		}
	}
	return false
}

// compareWithRays traces rays from each pixel's point to the light. It judges the pixel if they agree for all the points within
// a few texels, across the light's direction. The light is a position with a w of 1, or a direction with a w of 0.
func (s *stage) compareWithRays(light mgl32.Vec4, texel func(distance float32) float32) {
	shadowed, plain := s.Light(), s.without("lamps")
	var lit, dark, acne, leaks int
	for i := range shadowed {
		point, normal, ok := s.firstHit(s.Camera.Ray(mgl32.Vec2{(float32(i%wide) + 0.5) / wide, (float32(i/wide) + 0.5) / high}, float32(wide)/high))
		if !ok || plain[i].X() < 0.02 {
			continue
		}
		source := light.Vec3().Add(point.Mul(1 - light.W()))
		toLight := source.Sub(point)
		// The normal bias moves a shadow's edge by up to 2 texels, and the filter blurs it by 2 more.
		reach, blocked, inCorner := 4.2*texel(toLight.Len()), 0, false
		across := toLight.Cross(vec3{0.3, 0.5, 0.8}).Normalize()
		const rays = 49
		for ray := range rays {
			offset := across.Mul(float32(ray%7 - 3)).Add(toLight.Normalize().Cross(across).Mul(float32(ray/7 - 3))).Mul(reach / 3)
			// A ray that would start under the surface starts on it.
			start := point.Add(offset).Add(normal.Mul(1e-3 - min(offset.Dot(normal), 0)))
			blocked += int(boolToUint(s.blocked(start, source)))
			inCorner = inCorner || s.blocked(start, start.Add(normal.Mul(1e-4)))
		}
		switch fraction := shadowed[i].X() / plain[i].X(); {
		case blocked == 0:
			lit, acne = lit+1, acne+int(boolToUint(fraction < 0.97))
		case blocked == rays && !inCorner: // A ray that starts inside another box says nothing.
			dark, leaks = dark+1, leaks+int(boolToUint(fraction > 0.03))
		}
	}
	s.T.Logf("%d pixels are lit, and %d in shadow", lit, dark)
	assert.Greater(s.T, min(lit, dark), 50, "The scene should have both light and shadow.")
	assert.Zero(s.T, acne, "These pixels are darkened, and nothing lies between them and the light.")
	assert.Zero(s.T, leaks, "These pixels are lit, and a box lies between them and the light.")
}

// clutter makes a room that is open towards the camera, with boxes all round its middle, so that every face of a cube has a shadow.
func (s *stage) clutter() {
	s.Camera = render.NewCamera(vec3{0.5, 2.6, 10.5}, -3, -5)
	s.Camera.FieldOfView = 38
	s.block(vec3{-4, 4, -4}, vec3{4, 4.1, 4})
	s.block(vec3{-4.1, 0, -4}, vec3{-4, 4, 4})
	s.block(vec3{4, 0, -4}, vec3{4.1, 4, 4})
	s.block(vec3{-4, 0, -4.1}, vec3{4, 4, -4})
	r := rand.New(rand.NewPCG(3, 4))
	for range 14 {
		way := vec3{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}.Normalize()
		center := vec3{0, 2, 0}.Add(way.Mul(1.3))
		s.block(center.Sub(vec3{0.25, 0.25, 0.25}), center.Add(vec3{0.25, 0.25, 0.25}))
	}
}

func TestShadowsAgreeWithRays(t *testing.T) {
	const tile = 128 // This is the size that the clutter's camera asks for.
	position := vec3{0.1, 2, -0.1}
	for name, cone := range map[string]float32{"point": 0, "narrow spot": 45, "wide spot": 80, "spot wider than a hemisphere": 140} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			s.clutter()
			if cone == 0 {
				s.lamp(position, 12)
			} else {
				spot := render.SpotLight{LightColor: matt, Falloff: bulb(12).Falloff, InnerCone: cone - 1, OuterCone: cone}
				s.Spawn(entity.None, geom.Facing(position, vec3{-0.4, -0.3, -1}), engine.With(spot))
			}
			s.compareWithRays(position.Vec4(1), func(distance float32) float32 { return distance * 2 * overscan / tile })
		})
	}
}

func TestASecondDirectionalLightAgreesWithRays(t *testing.T) {
	s := newStage(t)
	s.Shadows.Distance, s.settings.Resolution = 64, 2048
	s.Camera = render.NewCamera(vec3{0, 3, 4}, 0, -35) // It sees the first two faces.
	for x := float32(-6); x < 6; x += 3 {
		s.block(vec3{x, 1, -x/2 - 5}, vec3{x + 2.9, 1.2, -x/2 - 1})
	}
	sun := render.DirectionalLight{LightColor: matt}
	sun.Intensity, sun.Diffuse = 2, 0
	s.Spawn(entity.None, geom.Facing(vec3{}, vec3{0, -1, 0}), engine.With(sun))
	travelling := vec3{1, -0.7, 0.6}
	s.Sun(travelling)
	s.compareWithRays(travelling.Mul(-100).Vec4(0), func(float32) float32 { return 2 * 1.25 * 16 / 256 })
}

// The wall is 2 cm thick, which is less than a texel. Where a face looks along it, the filter may reach a texel and a half past its lit side.
func TestThereIsNoGapAtTheFootOfAThinWall(t *testing.T) {
	s := newStage(t)
	s.block(vec3{-0.02, 0, -20}, vec3{0, 2.5, 20})
	for _, at := range []vec3{{-1, 1, 0}, {-0.05, 1, 1}, {-3, 0.3, -1}} {
		lamp := s.lamp(at, 12)
		s.Camera = render.NewCamera(vec3{0, 4, 0}, 0, -89)
		light, behind := s.Light(), 0
		for i, color := range light {
			point, _, _ := s.firstHit(s.Camera.Ray(mgl32.Vec2{(float32(i%wide) + 0.5) / wide, (float32(i/wide) + 0.5) / high}, float32(wide)/high))
			way := point.Sub(at)
			blur := 1.5 * 2 * overscan / smallestTile * max(geom.Abs(way.Y()), geom.Abs(way.Z())) * render.BoolToFloat(way.X() < 1.2*max(geom.Abs(way.Y()), geom.Abs(way.Z())))
			if point.Y() < 1 && point.X() > max(blur-0.02, -0.001) {
				behind += int(boolToUint(color.X() > 0.01))
			}
		}
		assert.Zero(t, behind, "These pixels are behind the wall, and are lit by a lamp at %v.", at)
		assert.Greater(t, s.at(light, vec3{-0.5, 0, 0}).X(), float32(0.05))
		s.Remove(lamp)
	}
}
