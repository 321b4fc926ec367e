package engine_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
)

const flySpeed, degreesPerPoint = 4, 0.15

func TestFlying(t *testing.T) {
	// fly holds keys for one second, and returns where a level camera ends up.
	fly := func(controller engine.FlyController, rate int, keys ...input.Key) mgl32.Vec3 {
		camera, in := render.NewCamera(mgl32.Vec3{}, 0, 0), input.State{}
		for _, key := range keys {
			in.Set(key, true)
		}
		for range rate {
			controller.Update(&camera, &in, 1/float32(rate))
		}
		return camera.Position.Mul(1.0 / flySpeed)
	}
	var free engine.FlyController
	for key, want := range map[input.Key]mgl32.Vec3{
		input.KeyW: {0, 0, -1}, input.KeyS: {0, 0, 1}, input.KeyA: {-1, 0, 0}, input.KeyD: {1, 0, 0}, input.KeyE: {0, 1, 0}, input.KeyQ: {0, -1, 0},
	} {
		for _, rate := range []int{10, 240} {
			got := fly(free, rate, key)
			assert.InDeltaSlice(t, want[:], got[:], 1e-3)
		}
	}
	assert.InDelta(t, 1, fly(free, 60, input.KeyW, input.KeyD, input.KeyE).Len(), 1e-3, "A diagonal is no faster.")
	assert.InDelta(t, 4, fly(free, 60, input.KeyW, input.KeyRightShift).Len(), 1e-3)
	assert.Zero(t, fly(free, 60, input.KeyW, input.KeyS))
	assert.Zero(t, fly(engine.FlyController{NoFlying: true}, 60, input.KeyW))
}

func TestLooking(t *testing.T) {
	// flick moves the mouse once, right and far up, and returns the camera some frames later.
	flick := func(controller engine.FlyController, held bool, frames, rate int) render.Camera {
		camera, in := render.NewCamera(mgl32.Vec3{}, 0, 0), input.State{Motion: mgl32.Vec2{100, -5000}}
		in.Set(input.MouseRight, held)
		controller.Update(&camera, &in, 0) // the motion in the frame of the press does not count
		for range frames {
			controller.Update(&camera, &in, 1/float32(rate))
			in.NextFrame()
		}
		return camera
	}
	const whole = 100 * degreesPerPoint
	var free engine.FlyController
	assert.InDelta(t, whole, flick(free, true, 60, 60).Yaw, 1e-3)
	assert.EqualValues(t, 89, flick(free, true, 60, 60).Pitch)
	for _, rate := range []int{30, 60, 240} {
		assert.InDelta(t, whole*(1-math.Pow(0.7, 6)), flick(free, true, rate/10, rate).Yaw, 1e-3, "after 0.1 s at %d Hz", rate)
	}
	assert.Zero(t, flick(free, false, 60, 60).Yaw)
	assert.Zero(t, flick(engine.FlyController{NoLooking: true}, true, 60, 60).Yaw)
	assert.InDelta(t, whole, flick(engine.FlyController{AlwaysLook: true}, false, 60, 60).Yaw, 1e-3)
}

func TestFlySpeedMovesTheCameraStraightAndLevel(t *testing.T) {
	lab := enginetest.NewWith(t, 8, 8, engine.Config{Options: engine.Options{FlySpeed: 4}})
	lab.Camera = render.NewCamera(mgl32.Vec3{0, 2, 0}, 90, -30)
	lab.Step(0.05)
	assert.InDelta(t, 0, lab.Camera.Position.Sub(mgl32.Vec3{0.2, 2, 0}).Len(), 1e-5)
}
