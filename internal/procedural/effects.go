package procedural

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/particle"
)

// pebble about fills a unit cube. It is flat above and below, so that it stacks.
func pebble() mesh {
	const seed, half = 362, 0.5
	flatten := func(p vec3) vec3 { return vec3{p[0], min(max(p[1], -half), half), p[2]} }
	return boulder(14, 10, vec3{half, 1.15 * half, half}, seed).warp(flatten).smooth(rounded).blank(half, seed).dress(rock, hex(0xf0ece4)).age(half, 0.25, seed)
}

// sprite is white, with its shape in its alpha.
func sprite(alpha func(uv vec2) float64) image.Image {
	const size = 64
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			picture.SetNRGBA(x, y, color.NRGBA{R: 255, G: 255, B: 255, A: uint8(math.Round(255 * saturate(alpha(texelCenter(x, y, size)))))})
		}
	}
	return picture
}

// fromMiddle is 0 in the middle of a sprite and 1 at the middle of an edge.
func fromMiddle(uv vec2) float64 { return 2 * uv.Sub(vec2{0.5, 0.5}).Len() }

func sparkAlpha(uv vec2) float64 {
	r := fromMiddle(uv)
	return (math.Exp(-12*r*r) + 0.12) * ramp(0.95, 0.1, r)
}

func puffAlpha(uv vec2) float64 {
	return ramp(0.95, 0.1, fromMiddle(uv)) * (0.7 + 0.55*clouds(uv, 3, 3, 370))
}

// These are the curves of a particle over its life.
type (
	particleSizes  = [particle.Keys]float32
	particleColors = [particle.Keys]mgl32.Vec4
)

const sparkFile, puffFile = "builtin:spark.png", "builtin:puff.png"

func effects() map[string]particle.Effect {
	return map[string]particle.Effect{
		"embers.effect": {
			Rate: 14, Burst: 1, Warm: true, Shape: particle.Ring, Extent: mgl32.Vec3{0.12, 0, 0.12}, Life: mgl32.Vec2{1.4, 3},
			Velocity: mgl32.Vec3{0, 0.55, 0}, Spread: 0.45, Gravity: mgl32.Vec3{0.16, 0.5, 0}, Drag: 0.9,
			Size: particleSizes{0.06, 0.07, 0.055, 0.03}, Color: particleColors{{14, 7, 1.6, 1}, {12, 3.6, 0.5, 1}, {8, 1.3, 0.15, 0.8}, {3, 0.2, 0, 0}},
			Texture: sparkFile, Additive: true, Softness: 0.05,
		},
		"trail.effect": {
			Rate: 40, Burst: 1, Extent: mgl32.Vec3{0.04, 0.04, 0.04}, Life: mgl32.Vec2{0.6, 1.8},
			Spread: 0.16, Gravity: mgl32.Vec3{0, -0.15, 0}, Drag: 1,
			Size: particleSizes{0.07, 0.06, 0.05, 0.02}, Color: particleColors{{6, 6, 6, 1}, {5, 5, 5, 1}, {4, 4, 4, 0.6}, {3, 3, 3, 0}},
			Texture: sparkFile, Additive: true, Softness: 0.05,
		},
		"smoke.effect": {
			Rate: 8, Burst: 1, Warm: true, Extent: mgl32.Vec3{0.1, 0.1, 0.1}, Life: mgl32.Vec2{3, 4.5},
			Velocity: mgl32.Vec3{0, 0.8, 0}, Spread: 0.25, Gravity: mgl32.Vec3{0.15, 0.25, 0}, Drag: 0.5,
			Size: particleSizes{0.3, 0.8, 1.3, 1.8}, Color: particleColors{{0.3, 0.3, 0.3, 0.5}, {0.45, 0.45, 0.45, 0.45}, {0.6, 0.6, 0.6, 0.2}, {0.6, 0.6, 0.6, 0}},
			Texture: puffFile, Softness: 0.4,
		},
		"dust.effect": {
			Burst: 10, Extent: mgl32.Vec3{0.12, 0.05, 0.12}, Life: mgl32.Vec2{0.7, 1.6},
			Velocity: mgl32.Vec3{0, 0.6, 0}, Spread: 2.2, Gravity: mgl32.Vec3{0.2, 0.3, 0}, Drag: 3.5,
			Size: particleSizes{0.25, 0.6, 0.8, 0.95}, Color: particleColors{{0.8, 0.7, 0.56, 0.4}, {0.8, 0.7, 0.56, 0.2}, {0.8, 0.72, 0.6, 0.08}, {0.8, 0.72, 0.6, 0}},
			Texture: puffFile, Softness: 0.2,
		},
		"motes.effect": {
			Rate: 9, Burst: 1, Warm: true, Shape: particle.Ring, Extent: mgl32.Vec3{0.2, 0, 0.2}, Life: mgl32.Vec2{1.5, 2.4},
			Velocity: mgl32.Vec3{0, 0.25, 0}, Spread: 0.1, Gravity: mgl32.Vec3{0, 0.35, 0}, Drag: 0.3,
			Size: particleSizes{0.03, 0.08, 0.08, 0.05}, Color: particleColors{{1, 6, 8, 0.5}, {0.8, 5, 8, 1}, {0.5, 3, 8, 0.7}, {0.5, 1, 6, 0}},
			Texture: sparkFile, Additive: true, Softness: 0.05,
		},
		"sparkle.effect": {
			Burst: 120, Extent: mgl32.Vec3{0.3, 0.3, 0.3}, Life: mgl32.Vec2{0.9, 2},
			Velocity: mgl32.Vec3{0, 4.5, 0}, Spread: 5, Gravity: mgl32.Vec3{0, -4, 0}, Drag: 1.6,
			Size: particleSizes{0.02, 0.08, 0.08, 0.03}, Color: particleColors{{10, 6, 1.5, 1}, {10, 4.5, 0.6, 1}, {8, 2.5, 0.3, 1}, {6, 1, 0.1, 0}},
			Texture: sparkFile, Additive: true, Softness: 0.05,
		},
		"fountain.effect": { // 10,000 at once
			Rate: 5000, Burst: 1, Warm: true, Extent: mgl32.Vec3{0.05, 0, 0.05}, Life: mgl32.Vec2{2, 2},
			Velocity: mgl32.Vec3{0, 9, 0}, Spread: 1.3, Gravity: mgl32.Vec3{0, -9.81, 0}, Drag: 0.2,
			Size: particleSizes{0.04, 0.05, 0.05, 0.05}, Color: particleColors{{1.5, 1, 0.5, 0.4}, {0.3, 1, 1.6, 0.6}, {0.2, 0.5, 2, 0.8}, {1, 0.3, 2, 0.5}},
			Texture: sparkFile, Additive: true, Softness: 0.05,
		},
	}
}
