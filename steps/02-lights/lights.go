package main

import "github.com/go-gl/mathgl/mgl32"

// LightColor is what every type of light has.
type LightColor struct {
	Color     mgl32.Vec3 `range:"0,inf"` // linear
	Intensity float32    `range:"0,inf"`

	// How much of the light goes into each term of Blinn-Phong.
	Ambient, Diffuse, Specular float32 `range:"0,inf"`
}

// Falloff dims a light at distance d by 1 / (Constant + Linear*d + Quadratic*d*d),
// and fades it to nothing at Range.
type Falloff struct {
	Range                       float32 `range:"0,inf"` // metres
	Constant, Linear, Quadratic float32 `range:"0,inf"`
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
	InnerCone, OuterCone float32 `range:"0,180"`
}
