package render

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
)

// LightColor holds the colour and strength that every type of light has.
type LightColor struct {
	Color     mgl32.Vec3 `range:"0,inf"` // Color is linear RGB, not sRGB.
	Intensity float32    `range:"0,inf"`

	// These factors scale the three terms of Blinn-Phong.
	Ambient, Diffuse, Specular float32 `range:"0,inf"`
}

// White returns a white light of some intensity, with no ambient term.
func White(intensity float32) LightColor {
	return LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: intensity, Diffuse: 1, Specular: 1}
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

	NoShadow bool `json:"casts_shadow" edit:"negated"` // A light casts shadows unless this is set.
}

// PointLight shines from one position, equally in all directions.
type PointLight struct {
	LightColor
	Falloff

	NoShadow bool `json:"casts_shadow" edit:"negated"` // A light casts shadows unless this is set.
}

// SpotLight is a point light that is limited to a cone.
type SpotLight struct {
	LightColor
	Falloff
	// The cones are angles from the axis, in degrees. The light is full inside the inner cone,
	// and zero outside the outer cone.
	InnerCone, OuterCone float32 `range:"0,180"`

	NoShadow bool `json:"casts_shadow" edit:"negated"` // A light casts shadows unless this is set.
}

// Validate reports a falloff that would make the shader divide by zero. Opening a scene calls it.
func (f Falloff) Validate() error {
	if f.Range == 0 || f.Constant == 0 && f.Linear == 0 && f.Quadratic == 0 {
		return errors.New("range must be above 0, and so must one of constant, linear and quadratic")
	}
	return nil
}

// Validate reports an inner cone that is wider than the outer cone, or an invalid falloff.
func (s SpotLight) Validate() error {
	if s.InnerCone > s.OuterCone {
		return errors.New("inner_cone must not be wider than outer_cone")
	}
	return s.Falloff.Validate()
}
