package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// DirectionalLight is so far away that it reaches everything from one direction.
type DirectionalLight struct {
	Direction mgl32.Vec3 // The light travels in this direction.
	Color     mgl32.Vec3 // Color is linear RGB, not sRGB.
	Intensity float32
	Ambient   float32 // Ambient is the fraction that reaches every surface, whichever way the surface faces.
}

// maxLights must equal MAX_LIGHTS in lights.glsl.
const maxLights = 4

// lightUniform is the Lights block of lights.glsl, byte for byte. The std140 layout starts each vec3 or struct
// at a multiple of 16 bytes, and Go does not. So every vector here is a Vec4, and the padding is explicit.
type lightUniform struct {
	Count uint32
	_     [3]uint32
	List  [maxLights]gpuLight
}

type gpuLight struct {
	Direction mgl32.Vec4
	Color     mgl32.Vec4 // rgb: colour times intensity, w: ambient fraction
}

// packLights converts up to maxLights lights to the layout that the shader reads.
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
