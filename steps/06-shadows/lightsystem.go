package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
)

// These must equal the constants in lights.glsl. The three arrays take 4.7 KiB, and every
// Vulkan device allows uniform buffers of at least 16 KiB.
const (
	maxDirectionalLights = 4
	maxPointLights       = 32
	maxSpotLights        = 32
)

// lightUniform is the Lights block of lights.glsl, byte for byte. The std140 layout starts each vec3 or struct
// at a multiple of 16 bytes, and Go does not. So every vector here is a Vec4, and the padding is explicit.
type lightUniform struct {
	DirectionalCount, PointCount, SpotCount uint32
	_                                       uint32

	Directional [maxDirectionalLights]gpuDirectional
	Point       [maxPointLights]gpuPoint
	Spot        [maxSpotLights]gpuSpot
}

// A vec3 would be padded to 16 bytes anyway, so each vector's w carries a separate number.
type (
	gpuDirectional struct {
		Color     mgl32.Vec4 // w: intensity
		Strengths mgl32.Vec4 // ambient, diffuse, specular
		Direction mgl32.Vec4
	}
	gpuPoint struct {
		Color       mgl32.Vec4 // w: intensity
		Strengths   mgl32.Vec4 // ambient, diffuse, specular
		Position    mgl32.Vec4 // w: range
		Attenuation mgl32.Vec4 // constant, linear, quadratic
	}
	gpuSpot struct {
		Color       mgl32.Vec4 // w: intensity
		Strengths   mgl32.Vec4 // ambient, diffuse, specular, cosine of the inner cone
		Position    mgl32.Vec4 // w: range
		Attenuation mgl32.Vec4 // constant, linear, quadratic, cosine of the outer cone
		Direction   mgl32.Vec4
	}
)

// LightSystem gathers one frame's lights in the layout that the shader reads.
// A light's direction is the direction in which the light travels.
type LightSystem struct {
	uniform lightUniform
	warned  bool
}

// Clear removes the last frame's lights.
func (s *LightSystem) Clear() {
	s.uniform.DirectionalCount, s.uniform.PointCount, s.uniform.SpotCount = 0, 0, 0
}

// Count returns the number of lights that the shader will receive.
func (s *LightSystem) Count() int {
	return int(s.uniform.DirectionalCount + s.uniform.PointCount + s.uniform.SpotCount)
}

// Sun returns the index and direction of the brightest directional light, if there is one.
func (s *LightSystem) Sun() (index uint32, direction mgl32.Vec3, ok bool) {
	var brightest float32
	for i, light := range s.uniform.Directional[:s.uniform.DirectionalCount] {
		if brightness := light.Color.Vec3().Len() * light.Color.W(); brightness > brightest {
			brightest, index, direction = brightness, uint32(i), light.Direction.Vec3()
		}
	}
	return index, direction, brightest > 0
}

// AddDirectional adds a light that shines along direction.
func (s *LightSystem) AddDirectional(light DirectionalLight, direction mgl32.Vec3) {
	if i, ok := s.claim(&s.uniform.DirectionalCount, maxDirectionalLights, "directional"); ok {
		s.uniform.Directional[i] = gpuDirectional{
			Color:     light.Color.Vec4(light.Intensity),
			Strengths: mgl32.Vec4{light.Ambient, light.Diffuse, light.Specular},
			Direction: geom.Normalize(direction).Vec4(0),
		}
	}
}

// AddPoint adds a light at position.
func (s *LightSystem) AddPoint(light PointLight, position mgl32.Vec3) {
	if i, ok := s.claim(&s.uniform.PointCount, maxPointLights, "point"); ok {
		s.uniform.Point[i] = gpuPoint{
			Color:       light.Color.Vec4(light.Intensity),
			Strengths:   mgl32.Vec4{light.Ambient, light.Diffuse, light.Specular},
			Position:    position.Vec4(light.Range),
			Attenuation: mgl32.Vec4{light.Constant, light.Linear, light.Quadratic},
		}
	}
}

// AddSpot adds a light at position that shines along direction.
func (s *LightSystem) AddSpot(light SpotLight, position, direction mgl32.Vec3) {
	if i, ok := s.claim(&s.uniform.SpotCount, maxSpotLights, "spot"); ok {
		// The shader gets a cosine from a dot product, so store the cones as cosines too.
		inner, outer := geom.Cos(mgl32.DegToRad(light.InnerCone)), geom.Cos(mgl32.DegToRad(light.OuterCone))
		s.uniform.Spot[i] = gpuSpot{
			Color:       light.Color.Vec4(light.Intensity),
			Strengths:   mgl32.Vec4{light.Ambient, light.Diffuse, light.Specular, inner},
			Position:    position.Vec4(light.Range),
			Attenuation: mgl32.Vec4{light.Constant, light.Linear, light.Quadratic, outer},
			Direction:   geom.Normalize(direction).Vec4(0),
		}
	}
}

// claim returns the next free index of a light array. If the array is full, claim warns only
// once, to avoid a warning in every frame.
func (s *LightSystem) claim(count *uint32, limit uint32, kind string) (index uint32, ok bool) {
	if *count < limit {
		*count++
		return *count - 1, true
	}
	if !s.warned {
		notice.Warn(fmt.Sprintf("more than %d %s lights; the rest stay dark", limit, kind))
		s.warned = true
	}
	return 0, false
}
