package render

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/geom"
)

func TestShadowsDoNotCrawl(t *testing.T) {
	// drift returns how far a fixed point moves within its texel, as a camera some way out moves and turns.
	drift := func(cascade int, out float32, snap bool) (worst float64) {
		settings, first := DefaultShadows(), mgl32.Vec3{}
		settings.Snap = snap
		for step := range 50 {
			n := float32(step)
			camera := NewCamera(mgl32.Vec3{out + 0.013*n, 2 + 0.007*n, out}, 7*n, -n/2)
			at, _ := geom.Project(fitCascade(cascade, settings, &camera, 2, mgl32.Vec3{1, -0.7, 0.4}).Matrix, mgl32.Vec3{out + 1, 0, out - 3})
			if step == 0 {
				first = at
			}
			for _, moved := range at.Sub(first).Vec2() {
				worst = max(worst, math.Abs(math.Remainder(float64(moved)*float64(settings.Resolution), 1)))
			}
		}
		return worst
	}
	for cascade := range MaxCascades {
		assert.Less(t, drift(cascade, 0, true), 0.01, "cascade %d", cascade)
		assert.Less(t, drift(cascade, 2000, true), 0.09, "cascade %d, where floats are coarser", cascade)
		assert.Greater(t, drift(cascade, 0, false), 0.3, "cascade %d, without snapping", cascade)
	}
}
