package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

func TestViewAgreesWithLookAt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.Float32Range(-400, 400)
		c := NewCamera(mgl32.Vec3{1, 2, 3}, number.Draw(t, "yaw"), number.Draw(t, "pitch"))
		got, want := c.View(), mgl32.LookAtV(c.Position, c.Position.Add(c.Forward().Mul(100)), geom.Up())
		assert.InDeltaSlice(t, want[:], got[:], 1e-3)
		assert.LessOrEqual(t, mgl32.Abs(c.Pitch), float32(maxPitch))
	})
}

func TestYawAndPitchDirections(t *testing.T) {
	for want, c := range map[mgl32.Vec3]Camera{
		{0, 0, -1}:       NewCamera(mgl32.Vec3{}, 0, 0),
		{1, 0, 0}:        NewCamera(mgl32.Vec3{}, 90, 0),
		{0, 0.5, -0.866}: NewCamera(mgl32.Vec3{}, 0, 30),
	} {
		got := c.Forward()
		assert.InDeltaSlice(t, want[:], got[:], 1e-3)
	}
}

// fly holds keys for one second and returns where a level camera ends up.
func fly(rate int, keys ...input.Key) mgl32.Vec3 {
	camera, controller, in := NewCamera(mgl32.Vec3{}, 0, 0), Controller{}, input.State{}
	for _, key := range keys {
		in.Set(key, true)
	}
	for range rate {
		controller.Update(&camera, &in, 1/float32(rate))
	}
	return camera.Position
}

func TestFlying(t *testing.T) {
	for key, want := range map[input.Key]mgl32.Vec3{
		input.KeyW: {0, 0, -flySpeed}, input.KeyS: {0, 0, flySpeed}, input.KeyA: {-flySpeed, 0, 0},
		input.KeyD: {flySpeed, 0, 0}, input.KeyE: {0, flySpeed, 0}, input.KeyQ: {0, -flySpeed, 0},
	} {
		for _, rate := range []int{10, 60, 240} {
			got := fly(rate, key)
			assert.InDeltaSlice(t, want[:], got[:], 1e-3)
		}
	}
	assert.InDelta(t, flySpeed, fly(60, input.KeyW, input.KeyD, input.KeyE).Len(), 1e-3, "diagonals are no faster")
	assert.InDelta(t, flySpeed*shiftFactor, fly(60, input.KeyW, input.KeyRightShift).Len(), 1e-3)
	assert.Equal(t, mgl32.Vec3{}, fly(60))
	assert.Equal(t, mgl32.Vec3{}, fly(60, input.KeyW, input.KeyS))
}

// flick moves the mouse once, and returns the camera some frames later.
func flick(held bool, motion mgl32.Vec2, frames, rate int) Camera {
	camera, controller, in := NewCamera(mgl32.Vec3{}, 0, 0), Controller{}, input.State{}
	in.Set(input.MouseRight, held)
	controller.Update(&camera, &in, 0)
	in.Motion = motion
	for range frames {
		controller.Update(&camera, &in, 1/float32(rate))
		in.NextFrame()
	}
	return camera
}

func TestLooking(t *testing.T) {
	right, whole := mgl32.Vec2{100, 0}, 100*sensitivity
	assert.Zero(t, flick(false, right, 60, 60).Yaw, "only with the right button")
	assert.InDelta(t, 0.3*whole, flick(true, right, 1, 60).Yaw, 1e-3)
	assert.InDelta(t, whole, flick(true, right, 60, 60).Yaw, 1e-3)
	for _, rate := range []int{30, 120, 240} {
		assert.InDelta(t, flick(true, right, 6, 60).Yaw, flick(true, right, rate/10, rate).Yaw, 1e-3, "after 0.1 s at %d Hz", rate)
	}
	assert.EqualValues(t, maxPitch, flick(true, mgl32.Vec2{0, -5000}, 60, 60).Pitch, "the mouse goes up, the camera looks up")
}
