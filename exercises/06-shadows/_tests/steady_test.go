package main

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// A shadow's edge holds still if a point of the world keeps its place within a texel.
func TestCascadesHoldStill(t *testing.T) {
	const cascades, aspect, allowed = 4, 2, 0.05 // of a texel
	sun, point := mgl32.Vec3{1, -0.7, 0.4}.Normalize(), mgl32.Vec3{1, 0, -3}
	slide := func(cascade int, metres, degrees float32) (worst float64) {
		var first mgl32.Vec3
		for frame := range 30 {
			n := float32(frame)
			camera := NewCamera(mgl32.Vec3{metres * n, 2 + metres*n/2, 0}, degrees*n, -degrees*n/10)
			at, _ := geom.Project(fitCascade(cascade, defaultShadows, &camera, aspect, sun).Matrix, point)
			if frame == 0 {
				first = at
			}
			for _, moved := range at.Sub(first).Vec2() {
				worst = max(worst, math.Abs(math.Remainder(float64(moved)*float64(defaultShadows.Resolution), 1)))
			}
		}
		return worst
	}
	for cascade := range cascades {
		if texels := slide(cascade, 0.013, 0); !(texels < allowed) {
			t.Fatalf("As the camera moves, the grid of cascade %d slides over the ground by %.2f of a texel, so shadows crawl.", cascade, texels)
		}
		if texels := slide(cascade, 0, 7); !(texels < allowed) {
			t.Fatalf("As the camera turns, the grid of cascade %d slides over the ground by %.2f of a texel, so shadows crawl.", cascade, texels)
		}
	}
}
