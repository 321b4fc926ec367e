package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

const (
	flySpeed    = 4    // metres a second
	shiftFactor = 4    // how many times faster with Shift
	sensitivity = 0.15 // degrees for each point that the mouse moves

	// Each frame the camera makes this share of the turn that it still owes,
	// if there are smoothingRate frames a second.
	smoothing     = 0.3
	smoothingRate = 60
)

// Controller flies a camera with the keyboard and mouse. It builds no matrix.
type Controller struct {
	Looking bool       // the mouse is steering
	pending mgl32.Vec2 // degrees of yaw and pitch not yet applied
}

// Update moves the camera by dt seconds' worth of input.
func (c *Controller) Update(camera *Camera, in *input.State, dt float32) {
	c.look(camera, in, dt)
	c.fly(camera, in, dt)
}

func (c *Controller) look(camera *Camera, in *input.State, dt float32) {
	// On the frame of the press, the motion is from before it.
	held := in.Down(input.MouseRight)
	if held && c.Looking {
		// Motion is a distance, not a speed, so dt has no part in it.
		c.pending = c.pending.Add(mgl32.Vec2{in.Motion.X(), -in.Motion.Y()}.Mul(sensitivity))
	}
	c.Looking = held

	// After n frames at 60 Hz, 0.7^n of a turn is left. This frame is worth dt*60 of those.
	remaining := float32(math.Pow(1-smoothing, float64(dt*smoothingRate)))
	turn := c.pending.Mul(1 - remaining)
	c.pending = c.pending.Sub(turn)
	camera.Turn(turn.X(), turn.Y())
}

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
