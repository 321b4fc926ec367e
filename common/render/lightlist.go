package render

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/sky"
)

// maxDirectionalLights must equal the constant in lights.glsl. Point and spot lights have no limit.
const maxDirectionalLights = 4

// lightUniform is the Lights block of lights.glsl, byte for byte. The std140 layout starts each vec3 or struct
// at a multiple of 16 bytes, and Go does not. So every vector here is a Vec4, and the padding is explicit.
type lightUniform struct {
	DirectionalCount, LocalCount, Clustered uint32
	_                                       uint32

	Directional [maxDirectionalLights]gpuDirectional
}

// A vec3 would be padded to 16 bytes anyway, so each vector's w carries a separate number.
type (
	gpuDirectional struct {
		Color     mgl32.Vec4 // w: intensity
		Strengths mgl32.Vec4 // ambient, diffuse, specular
		Direction mgl32.Vec4 // w: the number of its shadow, or 0
	}
	gpuLight struct {
		Color       mgl32.Vec4 // w: intensity
		Strengths   mgl32.Vec4 // ambient, diffuse, specular, cosine of the inner cone
		Position    mgl32.Vec4 // w: range
		Attenuation mgl32.Vec4 // constant, linear, quadratic, cosine of the outer cone
		Direction   mgl32.Vec4 // w: the number of its shadow, or 0
	}
)

// LightList gathers one frame's lights in the layout that the shader reads.
// A direction is the way the light travels. An owner is any number that stays with a light from frame to frame.
type LightList struct {
	uniform lightUniform
	local   []gpuLight // local holds the point and spot lights whose range touches the frustum.
	lamps   []lampEntry
	view    geom.Frustum
	warned  bool
}

// Clear removes the last frame's lights, and sets the frustum against which new lights are culled.
func (s *LightList) Clear(view *geom.Frustum) {
	s.uniform.DirectionalCount, s.uniform.LocalCount, s.local, s.view = 0, 0, s.local[:0], *view
	s.lamps = s.lamps[:0]
}

// Count returns the number of lights that the shader will receive.
func (s *LightList) Count() int { return int(s.uniform.DirectionalCount + s.uniform.LocalCount) }

// Sun is the brightest directional light of a frame. Its shadows are in the cascades.
type Sun struct {
	Direction mgl32.Vec3 // the way its light travels
	Light     mgl32.Vec3 // what a white surface that faces it gives back

	index uint32
}

// Sun returns the brightest directional light, if there is one.
func (s *LightList) Sun() (sun Sun, ok bool) {
	var brightest float32
	for i, light := range s.uniform.Directional[:s.uniform.DirectionalCount] {
		color, intensity := light.Color.Vec3(), light.Color.W()
		if brightness := color.Len() * intensity; brightness > brightest {
			brightest, sun = brightness, Sun{light.Direction.Vec3(), color.Mul(intensity * light.Strengths.Y()), uint32(i)}
		}
	}
	return sun, brightest > 0
}

// TintDirectional multiplies the colour of the sun by one tint, and that of every other directional light by another.
func (s *LightList) TintDirectional(sunTint, otherTint mgl32.Vec3) {
	sun, _ := s.Sun()
	for i := range s.uniform.DirectionalCount {
		light, tint := &s.uniform.Directional[i], otherTint
		if i == sun.index {
			tint = sunTint
		}
		light.Color = sky.Tinted(light.Color.Vec3(), tint).Vec4(light.Color.W())
	}
}

// AddDirectional adds a light that shines along direction.
// If the array is full, it warns only once, to avoid a warning in every frame.
func (s *LightList) AddDirectional(owner uint64, light DirectionalLight, direction mgl32.Vec3) {
	if i := s.uniform.DirectionalCount; i < maxDirectionalLights {
		s.uniform.DirectionalCount++
		s.addLamp(LampID{owner, Directional}, i, light.NoShadow)
		s.uniform.Directional[i] = gpuDirectional{
			Color:     light.Color.Vec4(light.Intensity),
			Strengths: mgl32.Vec4{light.Ambient, light.Diffuse, light.Specular},
			Direction: geom.Normalize(direction).Vec4(0),
		}
	} else if !s.warned {
		notice.Warn(fmt.Sprintf("more than %d directional lights; the rest stay dark", maxDirectionalLights))
		s.warned = true
	}
}

// AddPoint adds a light at position.
func (s *LightList) AddPoint(owner uint64, light PointLight, position mgl32.Vec3) {
	s.addLocal(LampID{owner, Point}, &light, position, mgl32.Vec3{}, -1, -2) // No cosine is below -1, so this cone includes every direction.
}

// AddSpot adds a light at position that shines along direction.
func (s *LightList) AddSpot(owner uint64, light SpotLight, position, direction mgl32.Vec3) {
	// The shader gets a cosine from a dot product, so store the cones as cosines too.
	inner, outer := geom.Cos(mgl32.DegToRad(light.InnerCone)), geom.Cos(mgl32.DegToRad(light.OuterCone))
	s.addLocal(LampID{owner, Spot}, &PointLight{light.LightColor, light.Falloff, light.NoShadow}, position, geom.Normalize(direction), inner, outer)
}

// addLocal adds a point or spot light, unless its whole range is outside the frustum.
func (s *LightList) addLocal(id LampID, light *PointLight, position, direction mgl32.Vec3, inner, outer float32) {
	if s.view.TouchesSphere(position, light.Range) {
		s.addLamp(id, s.uniform.LocalCount, light.NoShadow)
		s.uniform.LocalCount++
		s.local = append(s.local, gpuLight{
			Color:       light.Color.Vec4(light.Intensity),
			Strengths:   mgl32.Vec4{light.Ambient, light.Diffuse, light.Specular, inner},
			Position:    position.Vec4(light.Range),
			Attenuation: mgl32.Vec4{light.Constant, light.Linear, light.Quadratic, outer},
			Direction:   direction.Vec4(0),
		})
	}
}
