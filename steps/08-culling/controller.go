package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

const (
	flySpeed    = 4    // metres a second
	shiftFactor = 4    // Holding Shift multiplies the speed by this factor.
	sensitivity = 0.15 // The camera turns this many degrees for each unit of mouse motion.

	// Each frame applies this fraction of the pending turn, when there are smoothingRate frames a second.
	smoothing     = 0.3
	smoothingRate = 60
)

// Controller moves and turns a camera with the keyboard and the mouse.
type Controller struct {
	Looking bool       // Looking is true while the mouse turns the camera.
	pending mgl32.Vec2 // pending holds the degrees of yaw and pitch that are not yet applied.
}

// Update moves the camera by dt seconds' worth of input.
func (c *Controller) Update(camera *Camera, in *input.State, dt float32) {
	c.look(camera, in, dt)
	c.fly(camera, in, dt)
}

// look turns the camera by the mouse's motion, smoothed over several frames.
func (c *Controller) look(camera *Camera, in *input.State, dt float32) {
	// Ignore the motion on the frame when the button goes down: that motion happened before the press.
	held := in.Down(input.MouseRight)
	if held && c.Looking {
		// Mouse motion is a distance, not a speed, so it is not multiplied by dt.
		c.pending = c.pending.Add(mgl32.Vec2{in.Motion.X(), -in.Motion.Y()}.Mul(sensitivity))
	}
	c.Looking = held

	// After n frames at 60 Hz, 0.7^n of a turn remains. This frame lasts as long as n = dt*60 such frames.
	remaining := float32(math.Pow(1-smoothing, float64(dt*smoothingRate)))
	turn := c.pending.Mul(1 - remaining)
	c.pending = c.pending.Sub(turn)
	camera.Turn(turn.X(), turn.Y())
}

// fly moves the camera with W, A, S, D, Q and E.
func (c *Controller) fly(camera *Camera, in *input.State, dt float32) {
	direction := camera.Forward().Mul(axis(in, input.KeyW, input.KeyS)).
		Add(camera.Right().Mul(axis(in, input.KeyD, input.KeyA))).
		Add(geom.Up().Mul(axis(in, input.KeyE, input.KeyQ)))

	speed := float32(flySpeed)
	if in.Down(input.KeyLeftShift) || in.Down(input.KeyRightShift) {
		speed *= shiftFactor
	}
	// Normalising the sum keeps two keys from being 1.41 times as fast as one.
	camera.Position = camera.Position.Add(geom.Normalize(direction).Mul(speed * dt))
}

// axis returns 1 or -1 if just one of two opposite keys is held, and otherwise 0.
func axis(in *input.State, positive, negative input.Key) (value float32) {
	if in.Down(positive) {
		value++
	}
	if in.Down(negative) {
		value--
	}
	return value
}
