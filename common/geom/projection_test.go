package geom_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/geom"
)

func TestProjectionsHaveYDownAndReversedDepth(t *testing.T) {
	perspective, ortho := geom.Perspective(math.Pi/2, 2, 1, 100), geom.Ortho(-1, 3, 2, 4, -5, 15)
	endless := geom.Perspective(math.Pi/2, 1, 1, float32(math.Inf(1)))
	for name, c := range map[string]struct {
		matrix      mgl32.Mat4
		point, want mgl32.Vec3
	}{
		"near top left":          {perspective, mgl32.Vec3{-2, 1, -1}, mgl32.Vec3{0, 0, 1}},
		"far bottom right":       {perspective, mgl32.Vec3{200, -100, -100}, mgl32.Vec3{1, 1, 0}},
		"no far plane":           {endless, mgl32.Vec3{0, 0, -4}, mgl32.Vec3{0.5, 0.5, 0.25}},
		"ortho near top left":    {ortho, mgl32.Vec3{-1, 4, 5}, mgl32.Vec3{0, 0, 1}},
		"ortho far bottom right": {ortho, mgl32.Vec3{3, 2, -15}, mgl32.Vec3{1, 1, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			got, ok := geom.Project(c.matrix, c.point)
			require.True(t, ok)
			near(t, c.want, got, 1e-6)
		})
	}
	_, ok := geom.Project(perspective, mgl32.Vec3{0, 0, 1})
	assert.False(t, ok, "behind the camera")
}

func TestProjectionsOfNothingAreFinite(t *testing.T) {
	requireFinite(t, geom.Perspective(0, 0, 0, 0))
	requireFinite(t, geom.Ortho(0, 0, 1, 1, 2, 2))
}

func TestPixelToWorldAndBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		eye := vectors(20).Draw(t, "eye")
		view := geom.LookAt(eye, eye.Add(directions.Draw(t, "forward")), geom.Up())
		matrix := geom.Perspective(1, 1.5, 0.1, 500).Mul4(view)
		inverse, ok := geom.Inverse(matrix)
		require.True(t, ok)

		unit := rapid.Float32Range(0, 1)
		pixel := mgl32.Vec3{unit.Draw(t, "x"), unit.Draw(t, "y"), unit.Draw(t, "depth")}
		got, ok := geom.Project(matrix, geom.Unproject(inverse, pixel))
		require.True(t, ok)
		near(t, pixel, got, 1e-3)
	})
}
