package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// DirectionalLight is so far away that it reaches everything from one direction.
type DirectionalLight struct {
	Direction mgl32.Vec3 // the way the light travels
	Color     mgl32.Vec3 // linear
	Intensity float32
	Ambient   float32 // the share that reaches every surface, whichever way it faces
}

// maxLights must equal MAX_LIGHTS in lights.glsl.
const maxLights = 4

// lightUniform is the Lights block of lights.glsl, byte for byte. Under std140
// a vec3 or a struct starts at a multiple of 16 bytes, and Go will not pad for
// us. So we use nothing narrower than a vec4, and spell out the one gap.
type lightUniform struct {
	Count uint32
	_     [3]uint32
	List  [maxLights]gpuLight
}

type gpuLight struct {
	Direction mgl32.Vec4
	Color     mgl32.Vec4 // times the intensity; w is the ambient share
}

// packLights lays out as many of the lights as fit.
func packLights(lights []DirectionalLight) lightUniform {
	uniform := lightUniform{Count: uint32(min(len(lights), maxLights))}
	for i, light := range lights[:uniform.Count] {
		uniform.List[i] = gpuLight{
			Direction: geom.Normalize(light.Direction).Vec4(0),
			Color:     light.Color.Mul(light.Intensity).Vec4(light.Ambient),
		}
	}
	return uniform
}
