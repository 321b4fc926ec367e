package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
)

// maxDirectionalLights must equal the constant in lights.glsl. The other types have no limit.
const maxDirectionalLights = 4

// lightUniform is the Lights block of lights.glsl, byte for byte. Under std140
// a vec3 or a struct starts at a multiple of 16 bytes, and Go will not pad for
// us. So we use nothing narrower than a vec4, and spell out the one gap.
type lightUniform struct {
	DirectionalCount, LocalCount, Clustered uint32
	_                                       uint32

	Directional [maxDirectionalLights]gpuDirectional
}

// A vec3 would take 16 bytes anyway, so a lone number rides in its w.
type (
	gpuDirectional struct {
		Color     mgl32.Vec4 // w: intensity
		Strengths mgl32.Vec4 // ambient, diffuse, specular
		Direction mgl32.Vec4
	}
	gpuLight struct {
		Color       mgl32.Vec4 // w: intensity
		Strengths   mgl32.Vec4 // ambient, diffuse, specular, cosine of the inner cone
		Position    mgl32.Vec4 // w: range
		Attenuation mgl32.Vec4 // constant, linear, quadratic, cosine of the outer cone
		Direction   mgl32.Vec4
	}
)

// LightSystem gathers one frame's lights in the layout that the shader reads.
// A direction is the way the light travels.
type LightSystem struct {
	uniform lightUniform
	local   []gpuLight // the point and spot lights that reach into view
	view    geom.Frustum
	warned  bool
}

// Clear forgets the last frame's lights, and says what this frame sees.
func (s *LightSystem) Clear(view *geom.Frustum) {
	s.uniform.DirectionalCount, s.uniform.LocalCount, s.local, s.view = 0, 0, s.local[:0], *view
	s.uniform.Clustered = 0
}

// Count returns how many lights will shine.
func (s *LightSystem) Count() int { return int(s.uniform.DirectionalCount + s.uniform.LocalCount) }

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

// AddDirectional adds a light that shines along direction. If there is no room it
// warns, once: there will be none next frame either.
func (s *LightSystem) AddDirectional(light DirectionalLight, direction mgl32.Vec3) {
	if i := s.uniform.DirectionalCount; i < maxDirectionalLights {
		s.uniform.DirectionalCount++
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
func (s *LightSystem) AddPoint(light PointLight, position mgl32.Vec3) {
	s.addLocal(&light, position, mgl32.Vec3{}, -1, -2) // no cosine is below -1
}

// AddSpot adds a light at position that shines along direction.
func (s *LightSystem) AddSpot(light SpotLight, position, direction mgl32.Vec3) {
	// A dot product gives the shader a cosine, so cosines are what it compares with.
	inner, outer := geom.Cos(mgl32.DegToRad(light.InnerCone)), geom.Cos(mgl32.DegToRad(light.OuterCone))
	s.addLocal(&PointLight{light.LightColor, light.Falloff}, position, geom.Normalize(direction), inner, outer)
}

// addLocal leaves out a light whose range is all out of view.
func (s *LightSystem) addLocal(light *PointLight, position, direction mgl32.Vec3, inner, outer float32) {
	if s.view.TouchesSphere(position, light.Range) {
		if s.uniform.LocalCount++; !offFlag["clusters"] {
			s.uniform.Clustered = 1
		}
		s.local = append(s.local, gpuLight{
			Color:       light.Color.Vec4(light.Intensity),
			Strengths:   mgl32.Vec4{light.Ambient, light.Diffuse, light.Specular, inner},
			Position:    position.Vec4(light.Range),
			Attenuation: mgl32.Vec4{light.Constant, light.Linear, light.Quadratic, outer},
			Direction:   direction.Vec4(0),
		})
	}
}
