package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// maxPitch, in degrees, stops short of straight up, past which the world would turn upside down.
const maxPitch = 89

// Camera is a point of view. It is only maths: it knows no window and no keys.
type Camera struct {
	Position mgl32.Vec3
	Yaw      float32 // degrees to the right of -Z
	Pitch    float32 // degrees above the horizon

	FieldOfView float32 // degrees from the bottom of the picture to the top
	Near, Far   float32 // metres
}

// NewCamera returns a camera with an ordinary lens.
func NewCamera(position mgl32.Vec3, yaw, pitch float32) Camera {
	c := Camera{Position: position, FieldOfView: 60, Near: 0.1, Far: 2000}
	c.Turn(yaw, pitch)
	return c
}

// Turn adds to the yaw, which wraps round, and to the pitch, which is clamped.
func (c *Camera) Turn(yaw, pitch float32) {
	c.Yaw = float32(math.Remainder(float64(c.Yaw+yaw), 360))
	c.Pitch = mgl32.Clamp(c.Pitch+pitch, -maxPitch, maxPitch)
}

// Forward returns the unit vector along which the camera looks.
func (c *Camera) Forward() mgl32.Vec3 {
	yaw, pitch := mgl32.DegToRad(c.Yaw), mgl32.DegToRad(c.Pitch)
	horizontal := geom.Cos(pitch) // how much of the vector lies in the ground plane
	return mgl32.Vec3{horizontal * geom.Sin(yaw), geom.Sin(pitch), -horizontal * geom.Cos(yaw)}
}

// Right returns the unit vector to the camera's right. It is always level.
func (c *Camera) Right() mgl32.Vec3 {
	yaw := mgl32.DegToRad(c.Yaw)
	return mgl32.Vec3{geom.Cos(yaw), 0, geom.Sin(yaw)}
}

// View returns the matrix that moves the world so that the camera is at the
// origin, looking down -Z. Each row measures a point along one camera axis.
func (c *Camera) View() mgl32.Mat4 {
	right, back := c.Right(), c.Forward().Mul(-1)
	up := back.Cross(right)
	return mgl32.Mat4FromRows(
		right.Vec4(-right.Dot(c.Position)),
		up.Vec4(-up.Dot(c.Position)),
		back.Vec4(-back.Dot(c.Position)),
		mgl32.Vec4{0, 0, 0, 1},
	)
}

// Projection returns the matrix from view space to clip space, for a picture
// whose width over height is aspect.
func (c *Camera) Projection(aspect float32) mgl32.Mat4 {
	return geom.Perspective(mgl32.DegToRad(c.FieldOfView), aspect, c.Near, c.Far)
}
