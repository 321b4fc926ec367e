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

func TestLookRotationAimsAndStaysLevel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		forward := directions.Draw(t, "forward")
		rotation := geom.LookRotation(forward.Mul(3), geom.Up())
		near(t, forward, rotation.Rotate(mgl32.Vec3{0, 0, -1}), 1e-5)
		assert.InDelta(t, 0, rotation.Rotate(mgl32.Vec3{1, 0, 0}).Y(), 2e-4, "no roll")
		assert.Greater(t, rotation.Rotate(geom.Up()).Y(), float32(-2e-4), "not upside down")
	})
}

func TestLookAt(t *testing.T) {
	eye := mgl32.Vec3{1, 10, 2}
	nearMatrix(t, mgl32.LookAtV(eye, mgl32.Vec3{4, 0, 0}, geom.Up()), geom.LookAt(eye, mgl32.Vec3{4, 0, 0}, geom.Up()), 1e-5)

	below := mgl32.Vec3{1, 0, 2}
	for _, up := range []mgl32.Vec3{geom.Up(), {}} {
		near(t, mgl32.Vec3{0, 0, -10}, mgl32.TransformCoordinate(below, geom.LookAt(eye, below, up)), 1e-5)
	}
	nearMatrix(t, mgl32.Translate3D(-1, -10, -2), geom.LookAt(eye, eye, geom.Up()), 0)
}

func TestSlerpTakesTheShortWay(t *testing.T) {
	yaw := func(degrees float32) mgl32.Quat { return mgl32.QuatRotate(degrees*math.Pi/180, geom.Up()) }
	nearMatrix(t, yaw(180).Mat4(), geom.Slerp(yaw(170), yaw(-170), 0.5).Mat4(), 1e-5)
	nearMatrix(t, yaw(30).Mat4(), geom.Slerp(yaw(0), yaw(120), 0.25).Mat4(), 1e-5)

	rapid.Check(t, func(t *rapid.T) {
		a, b := rotations.Draw(t, "a"), rotations.Draw(t, "b")
		nearMatrix(t, a.Mat4(), geom.Slerp(a, a.Scale(-1), 0.3).Mat4(), 1e-5)
		nearMatrix(t, a.Mat4(), geom.Slerp(a, b, 0).Mat4(), 1e-5)
		nearMatrix(t, b.Mat4(), geom.Slerp(a, b, 1).Mat4(), 1e-5)
		require.InDelta(t, 1, geom.Slerp(a, b, 0.7).Len(), 1e-5)
	})
}
