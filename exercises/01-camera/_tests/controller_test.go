package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/input"
)

func TestFlying(t *testing.T) {
	// fly holds keys for a second, facing +X, and returns where the camera ends up.
	fly := func(rate int, keys ...input.Key) mgl32.Vec3 {
		camera, controller, in := NewCamera(mgl32.Vec3{}, 90, 0), Controller{}, input.State{}
		for _, key := range keys {
			in.Set(key, true)
		}
		for range rate {
			controller.Update(&camera, &in, 1/float32(rate))
		}
		return camera.Position
	}
	near := func(a, b float32) bool { return mgl32.Abs(a-b) <= 0.02*b }

	if at := fly(60); at != (mgl32.Vec3{}) {
		t.Fatalf("With no key held, the camera goes from the origin to %.2f.", at)
	}
	speed := fly(60, input.KeyW).Len()
	if speed == 0 {
		t.Fatal("Holding W does not move the camera.")
	}
	for i, want := range []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}} {
		key := []input.Key{input.KeyW, input.KeyS, input.KeyD, input.KeyA, input.KeyE, input.KeyQ}[i]
		if got := fly(60, key); !(got.Sub(want.Mul(speed)).Len() < 0.02*speed) {
			t.Errorf("Facing +X, a second of %c moves the camera by %.2f. It should be %.2f.", "WSDAEQ"[i], got, want.Mul(speed))
		}
	}
	if both := fly(60, input.KeyW, input.KeyD).Len(); !near(both, speed) {
		t.Errorf("W alone covers %.2f m in a second, but W and D together cover %.2f m.", speed, both)
	} else if all := fly(60, input.KeyW, input.KeyD, input.KeyE).Len(); !near(all, speed) {
		t.Errorf("W alone covers %.2f m in a second, but W, D and E together cover %.2f m.", speed, all)
	}
	if at := fly(60, input.KeyW, input.KeyS); !(at.Len() < 0.02*speed) {
		t.Errorf("W and S should cancel out, but the camera goes to %.2f.", at)
	}
	if fast := fly(240, input.KeyW).Len(); !near(fast, speed) {
		t.Errorf("W covers %.2f m in a second at 60 frames a second, but %.2f m at 240.", speed, fast)
	}
}

func TestLooking(t *testing.T) {
	// flick moves the mouse right and up in one frame, and returns the camera some frames later.
	flick := func(held bool, frames, rate int) Camera {
		camera, controller, in := NewCamera(mgl32.Vec3{}, 0, 0), Controller{}, input.State{}
		in.Set(input.MouseRight, held)
		controller.Update(&camera, &in, 1/float32(rate))
		in.NextFrame()
		in.Motion = mgl32.Vec2{100, -50}
		for range frames {
			controller.Update(&camera, &in, 1/float32(rate))
			in.NextFrame()
		}
		return camera
	}
	near := func(a, b float32) bool { return mgl32.Abs(a-b) <= 0.05*b }

	if flick(false, 60, 60).Yaw != 0 {
		t.Error("The mouse turns the camera while the right button is up.")
	}
	end := flick(true, 60, 60)
	if !(end.Yaw > 0 && end.Pitch > 0) {
		t.Fatalf("With the right button held, moving the mouse right and up should raise the yaw and the pitch. They became %.1f and %.1f.", end.Yaw, end.Pitch)
	}
	if fast := flick(true, 240, 240).Yaw; !near(fast, end.Yaw) {
		t.Errorf("One movement of the mouse turns the camera %.1f degrees at 60 frames a second, but %.1f at 240.", end.Yaw, fast)
	} else if slow, fast := flick(true, 3, 60).Yaw, flick(true, 12, 240).Yaw; !near(fast, slow) {
		t.Errorf("After 0.05 s the smoothed turn has come %.1f degrees at 60 frames a second, but %.1f at 240.", slow, fast)
	}
}
