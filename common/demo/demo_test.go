package demo

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/geom"
)

func TestFitStandsAnyModelOnTheStage(t *testing.T) {
	stage := courtyard.Stage()
	for _, scale := range []float32{1e-4, 1, 1e5} {
		tower := geom.Box{Min: mgl32.Vec3{5, 5, 5}.Mul(scale), Max: mgl32.Vec3{6, 6, 15}.Mul(scale)}
		got := tower.Transformed(Fit(tower, true).Matrix())
		assert.InDelta(t, stage.Size().Y(), got.Size().Y(), 0.01, "Z became up")
		assert.InDelta(t, stage.Min.Y(), got.Min.Y(), 0.01)
		assert.InDelta(t, stage.Center().X(), got.Center().X(), 0.01)
		assert.InDelta(t, stage.Center().Z(), got.Center().Z(), 0.01)
	}
	assert.Equal(t, mgl32.Vec3{1, 1, 1}, Fit(geom.Box{}, false).Scale, "a point has no size to fit")
}
