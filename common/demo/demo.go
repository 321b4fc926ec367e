// Package demo sets the stage that the steps share: the courtyard, its sky, the
// starting camera, and the user's own model in place of the cairn.
package demo

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/prefab"
	"github.com/cairn/cairn/common/sky"
)

// Pose returns the view that every step starts from.
func Pose() host.Pose {
	position, yaw, pitch := courtyard.StartCamera()
	return host.Pose{Position: position, Yaw: yaw, Pitch: pitch}
}

// Sky returns the courtyard's evening sky.
func Sky() sky.Settings { return sky.Evening() }

// Placements returns the courtyard's, without the cairn if an exhibit needs its place.
func Placements(exhibit host.Exhibit) []courtyard.Placement {
	return slices.DeleteFunc(courtyard.Placements(), func(p courtyard.Placement) bool {
		return exhibit.Model != "" && (p.Role == courtyard.Cairn || p.Role == courtyard.Capstone)
	})
}

// Fit returns the transform that stands a model of the given bounds upright on
// the dais, as large as fits. A model with Z up is taken to face along +X.
func Fit(bounds geom.Box, zUp bool) geom.Transform {
	t := geom.Identity()
	if zUp {
		t.Rotation = geom.LookRotation(mgl32.Vec3{0, -1, 0}, mgl32.Vec3{1, 0, 0}) // its X, Y and Z become our Z, X and Y
	}
	upright, stage := bounds.Transformed(t.Matrix()), courtyard.Stage()
	var largest float32 // the model's size as a share of the stage's
	for axis, size := range upright.Size() {
		largest = max(largest, size/stage.Size()[axis])
	}
	if largest > 0 {
		t.Scale = t.Scale.Mul(1 / largest)
	}
	const clearance = 0.005 // metres, so that a model's floor does not flicker against the dais
	foot := func(b geom.Box) mgl32.Vec3 { return mgl32.Vec3{b.Center().X(), b.Min.Y(), b.Center().Z()} }
	t.Position = foot(stage).Sub(foot(upright).Mul(t.Scale.X())).Add(mgl32.Vec3{0, clearance, 0})
	return t
}

// Ahead returns a function that places a model of any bounds in front of a
// camera, at its true size. One too small or too large to be seen is scaled,
// with a notice.
func Ahead(eye, forward mgl32.Vec3) func(bounds geom.Box) geom.Transform {
	const gap = 1.5 // metres
	return func(bounds geom.Box) geom.Transform {
		t, size := geom.Identity(), bounds.Size().Len()
		scale := prefab.DisplayScale(size)
		t.Scale = t.Scale.Mul(scale)
		t.Position = eye.Add(forward.Mul(gap + size*scale)).Sub(bounds.Center().Mul(scale))
		return t
	}
}
