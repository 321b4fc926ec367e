package render

import "github.com/go-gl/mathgl/mgl32"

// LightColor is what every type of light has.
type LightColor struct {
	Color     mgl32.Vec3 // linear
	Intensity float32

	// How much of the light goes into each term of Blinn-Phong.
	Ambient, Diffuse, Specular float32
}

// White returns a white light of some intensity, with no ambient term.
func White(intensity float32) LightColor {
	return LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: intensity, Diffuse: 1, Specular: 1}
}

// Falloff dims a light at distance d by 1 / (Constant + Linear*d + Quadratic*d*d),
// and fades it to nothing at Range.
type Falloff struct {
	Range                       float32 // metres
	Constant, Linear, Quadratic float32
}

// DirectionalLight is so far away that it reaches everything from one direction.
type DirectionalLight struct {
	LightColor
}

// PointLight shines from one place, equally all round.
type PointLight struct {
	LightColor
	Falloff
}

// SpotLight is a point light held to a cone.
type SpotLight struct {
	LightColor
	Falloff
	// Degrees from the axis: full light inside the inner cone, none outside the outer.
	InnerCone, OuterCone float32
}
