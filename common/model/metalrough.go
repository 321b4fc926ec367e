package model

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// SetMetalRough makes a metal and roughness material of one whose Diffuse is set, and fills in its Blinn-Phong
// approximation. Mapped says whether a map multiplies the two factors.
func (m *Material) SetMetalRough(metallic, roughness float32, mapped bool) {
	m.MetalRough, m.Metallic, m.Roughness = true, metallic, roughness
	if mapped {
		// The factors are then usually 1, and say nothing. Guess at what a map holds.
		const usualMetallic, usualRoughness = 0.2, 0.6
		metallic, roughness = metallic*usualMetallic, roughness*usualRoughness
	}
	// Blinn-Phong keeps a metal's diffuse colour, so a broad highlight must be faint or it doubles the light.
	const dielectric = 0.04 // the fraction of light that paint or plastic mirrors
	tinted := metallic * (1 - roughness)
	for i := range m.Specular {
		m.Specular[i] = dielectric*(1-tinted) + m.Diffuse[i]*tinted
	}
	m.Shininess = ShininessOf(roughness)
}

// ShininessOf gives a highlight as wide as the roughness would: 2/α² - 2, with α
// the roughness squared (Walter and others, 2007).
func ShininessOf(roughness float32) float32 {
	const sharpest = 1024 // beyond this, a highlight falls between pixels
	alpha := roughness * roughness
	return mgl32.Clamp(2/(alpha*alpha)-2, 1, sharpest)
}

// RoughnessOf is the inverse of [ShininessOf].
func RoughnessOf(shininess float32) float32 { return float32(math.Pow(2/float64(shininess+2), 0.25)) }
