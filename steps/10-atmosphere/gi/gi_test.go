package gi

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const side, middle = 33, 33 * 33 / 2 // pixels

var white, red = mgl32.Vec3{1, 1, 1}, mgl32.Vec3{1, 0, 0}

// run starts a case with an empty scene. The cases share a lab, since its pipelines take most of the time.
func run(t *testing.T, o *enginetest.Lab, name string, test func(t *testing.T)) {
	o.Clear()
	t.Run(name, test)
}

func TestLayout(t *testing.T) {
	rendertest.AssertLayout[uniform](t, shaders.File("lpv_inject.comp"), "GI")
}

func TestBouncedLight(t *testing.T) {
	o := enginetest.New(t, side, side, Feature())
	o.Shadows.Resolution = 512
	run(t, o, "a red wall tints the floor", func(t *testing.T) {
		o.Wall(mgl32.Vec3{-60, -1, -60}, mgl32.Vec3{60, 0, 60}, white)
		o.Wall(mgl32.Vec3{-8, 0, -0.1}, mgl32.Vec3{8, 5, 0}, red)
		o.Sun(mgl32.Vec3{0, -1, -2})
		tint := func(eye mgl32.Vec3, z float32) float32 {
			color := o.Look(eye, mgl32.Vec3{0, 0, z})[middle]
			return color.X() - color.Y()
		}
		// By the form factor, 0.41 of what the wall gives off, which is 0.89.
		near := tint(mgl32.Vec3{0, 3, 4}, 1)
		t.Logf("the tint is %.3f", near)
		assert.InDelta(t, 0.41*0.89, near, 0.15)
		assert.Less(t, tint(mgl32.Vec3{0, 3, 9}, 6), near*0.6)
		assert.Less(t, tint(mgl32.Vec3{0, 3, -4}, -0.6), near/50, "behind the wall")
		for step := range 6 { // across a jump of the grid
			assert.InEpsilon(t, near, tint(mgl32.Vec3{0.23 * float32(step), 3, 4 + 0.21*float32(step)}, 1), 0.02, "no flicker")
		}
	})

	run(t, o, "a closed room stays dark", func(t *testing.T) {
		o.Wall(mgl32.Vec3{-60, -1, -60}, mgl32.Vec3{60, 0, 60}, white)
		o.Sun(mgl32.Vec3{1, -1, -0.6})
		const thick = 0.1
		low, high := mgl32.Vec3{-2.3, 0, -3}, mgl32.Vec3{2.5, 2.8, 2.7}
		roof := o.Wall(mgl32.Vec3{low[0] - thick, high[1], low[2] - thick}, high.Add(white.Mul(thick)), white)
		for _, axis := range []int{0, 2} {
			for _, at := range []float32{low[axis] - thick, high[axis]} {
				from, to := low.Sub(white.Mul(thick)), high.Add(white.Mul(thick))
				from[axis], to[axis] = at, at+thick
				o.Wall(from, to, white)
			}
		}
		o.Debug.View = "gi"
		defer func() { o.Debug.View = "" }()
		mean := func() (sum float32) {
			for _, corner := range []mgl32.Vec3{low, high} {
				for _, pixel := range o.Look(mgl32.Vec3{0, 1.4, 0}, corner) {
					sum += pixel.X() / (2 * side * side)
				}
			}
			return sum
		}
		closed := mean()
		o.Remove(roof)
		open := mean()
		t.Logf("%.4f closed, %.4f with no roof", closed, open)
		assert.Greater(t, open, float32(0.08))
		assert.Less(t, closed, open/25)
	})
}
