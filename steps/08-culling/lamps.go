package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// These are the courtyard's lights. Change a number and run again to see what it does.
var (
	sunLight = DirectionalLight{LightColor{Color: mgl32.Vec3{1, 0.66, 0.38}, Intensity: 1.9, Ambient: 0.02, Diffuse: 1, Specular: 1}}
	skyLight = DirectionalLight{LightColor{Color: mgl32.Vec3{0.55, 0.65, 1}, Intensity: 0.22, Ambient: 0.4, Diffuse: 1}}

	skyLightDirection = mgl32.Vec3{-0.6, -0.6, -0.7}

	lanternLight = PointLight{
		LightColor{Color: mgl32.Vec3{1, 0.5, 0.15}, Intensity: 2.2, Ambient: 0.02, Diffuse: 1, Specular: 1},
		Falloff{Range: 4.5, Constant: 1, Linear: 0.1, Quadratic: 0.7},
	}
	beamLight = SpotLight{
		LightColor: LightColor{Color: mgl32.Vec3{0.25, 0.45, 1}, Intensity: 5, Diffuse: 1, Specular: 1},
		Falloff:    Falloff{Range: 12, Constant: 1, Quadratic: 0.1},
		InnerCone:  14, OuterCone: 20,
	}
	flashlight = SpotLight{
		LightColor: LightColor{Color: mgl32.Vec3{1, 1, 0.9}, Intensity: 2, Diffuse: 1, Specular: 1},
		Falloff:    Falloff{Range: 30, Constant: 1, Linear: 0.05, Quadratic: 0.01},
		InnerCone:  10, OuterCone: 16,
	}
)

// The wisps (small coloured lights) and the beam circle the cairn. These are their positions at time zero.
var (
	wisps = []struct{ Position, Color mgl32.Vec3 }{
		{mgl32.Vec3{0.9, 1.3, 1.9}, mgl32.Vec3{0.1, 0.8, 1}},
		{mgl32.Vec3{-1.9, 1.6, 1.1}, mgl32.Vec3{1, 0.15, 0.7}},
		{mgl32.Vec3{0.9, 2.4, -1.4}, mgl32.Vec3{0.3, 1, 0.2}},
	}
	beamPosition, beamDirection = mgl32.Vec3{1.6, 2.7, 2}, mgl32.Vec3{0.35, -1, 0.25}
)

const (
	orbitSpeed   = 0.5  // radians a second
	markerRadius = 0.07 // metres
	markerGlow   = 2    // A marker glows with this multiple of its light's colour.
)

func wispLight(color mgl32.Vec3) PointLight {
	return PointLight{
		LightColor{Color: color, Intensity: 1.8, Diffuse: 1, Specular: 1},
		Falloff{Range: 4, Constant: 1, Quadratic: 1.5},
	}
}

// pulse returns the strength of emission maps at a time in seconds. The strength swings between 0.3 and 1.
func pulse(time float64) float32 {
	const period = 4 // seconds
	return float32(0.65 + 0.35*math.Sin(2*math.Pi*time/period))
}
