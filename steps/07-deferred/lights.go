package main

import "github.com/go-gl/mathgl/mgl32"

// LightColor holds the colour and strength that every type of light has.
type LightColor struct {
	Color     mgl32.Vec3 `range:"0,inf"` // Color is linear RGB, not sRGB.
	Intensity float32    `range:"0,inf"`

	// These factors scale the three terms of Blinn-Phong.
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

// PointLight shines from one position, equally in all directions.
type PointLight struct {
	LightColor
	Falloff
}

// SpotLight is a point light that is limited to a cone.
type SpotLight struct {
	LightColor
	Falloff
	// The cones are angles from the axis, in degrees. The light is full inside the inner cone,
	// and zero outside the outer cone.
	InnerCone, OuterCone float32 `range:"0,180"`
}
