package prefab

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
)

// DisplayScale returns 1 for a model that is size metres across, unless that is too
// small or too large to work with. Then it gives a notice too.
func DisplayScale(size float32) float32 {
	const smallest, largest, comfortable = 0.05, 50, 2 // metres
	if size > 0 && (size < smallest || size > largest) {
		notice.Info(fmt.Sprintf("the model is %.3g m across, so it is shown at %d m", size, comfortable))
		return comfortable / size
	}
	return 1
}

// Stand returns the transform that stands a model of some bounds on the origin.
// One too small or too large to work with is scaled, with a notice.
func Stand(bounds geom.Box) geom.Transform {
	t, size := geom.Identity(), bounds.Size().Len()
	if size == 0 {
		return t
	}
	t.Scale = t.Scale.Mul(DisplayScale(size))
	t.Position = mgl32.Vec3{bounds.Center().X(), bounds.Min.Y(), bounds.Center().Z()}.Mul(-t.Scale.X())
	return t
}
