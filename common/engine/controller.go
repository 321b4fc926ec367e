package engine

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/render"
)

const (
	flySpeed    = 4    // metres a second
	shiftFactor = 4    // Holding Shift multiplies the speed by this factor.
	sensitivity = 0.15 // The camera turns this many degrees for each unit of mouse motion.

	// At smoothingRate frames a second, each frame makes this fraction of the turn that is pending.
	smoothing     = 0.3
	smoothingRate = 60
)

// FlyController flies a camera with W, A, S, D, Q and E, and turns it while the right mouse button is held.
// A game that moves the camera itself sets NoFlying, and perhaps NoLooking too.
type FlyController struct {
	NoFlying   bool // the keys do not move the camera
	NoLooking  bool // the mouse does not turn it
	AlwaysLook bool // the mouse turns it with no button held
	Suspended  bool // a menu is open, so the camera stays still and the cursor is free; the HUD sets this

	looking bool
	pending mgl32.Vec2 // pending holds the degrees of yaw and pitch that are not yet applied.
}

// Looking reports whether the mouse is turning the camera, and so whether the cursor is captured.
func (c *FlyController) Looking() bool { return c.looking }

// Update moves a camera by dt seconds' worth of input. A scene calls it first in the Input phase.
func (c *FlyController) Update(camera *render.Camera, in *input.State, dt float32) {
	if c.Suspended || camera.Orthographic() { // An orthographic camera keeps its angles, which may be straight down.
		c.looking, c.pending = false, mgl32.Vec2{}
	} else {
		c.look(camera, in, dt)
	}
	if !c.NoFlying && !c.Suspended {
		fly(camera, in, dt)
	}
}

// steerCamera runs the scene's controller. In a game it never flies, and looks only if the game has set AlwaysLook.
func (s *Scene) steerCamera(dt float32) {
	switch c := &s.Controller; {
	case s.LessonKeys():
		c.Update(&s.Camera, s.Input, dt)
	case c.AlwaysLook && !c.Suspended:
		c.look(&s.Camera, s.Input, dt)
	default:
		c.looking, c.pending = false, mgl32.Vec2{}
	}
}

func (c *FlyController) look(camera *render.Camera, in *input.State, dt float32) {
	// Ignore the motion on the frame when the button goes down: that motion happened before the press.
	held := !c.NoLooking && (c.AlwaysLook || in.Down(input.MouseRight))
	if held && c.looking {
		// Mouse motion is a distance, not a speed, so it is not multiplied by dt.
		c.pending = c.pending.Add(mgl32.Vec2{in.Motion.X(), -in.Motion.Y()}.Mul(sensitivity))
	}
	c.looking = held

	// After n frames at 60 Hz, 0.7^n of a turn remains. This frame lasts as long as n = dt*60 such frames.
	remaining := float32(math.Pow(1-smoothing, float64(dt*smoothingRate)))
	turn := c.pending.Mul(1 - remaining)
	c.pending = c.pending.Sub(turn)
	camera.Turn(turn.X(), turn.Y())
}

func fly(camera *render.Camera, in *input.State, dt float32) {
	ahead, up, speed := camera.Forward(), geom.Up(), float32(flySpeed)
	if camera.Orthographic() { // Flying forwards would show no change, so W and S go up and down the picture, at a speed that suits the zoom.
		ahead, up, speed = camera.Right().Cross(ahead), ahead.Mul(-1), 2*camera.HalfHeight(0)
	}
	direction := ahead.Mul(in.Axis(input.KeyW, input.KeyS)).
		Add(camera.Right().Mul(in.Axis(input.KeyD, input.KeyA))).
		Add(up.Mul(in.Axis(input.KeyE, input.KeyQ)))
	if in.Down(input.KeyLeftShift) || in.Down(input.KeyRightShift) {
		speed *= shiftFactor
	}
	// Normalising the sum keeps two keys from being 1.41 times as fast as one.
	camera.Position = camera.Position.Add(geom.Normalize(direction).Mul(speed * dt))
}

// flyLevel moves a camera forwards by some metres, without changing its height.
func flyLevel(camera *render.Camera, metres float32) {
	camera.Position = camera.Position.Add(geom.Up().Cross(camera.Right()).Mul(metres))
}
