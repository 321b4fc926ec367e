package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// maxPitch, in degrees, keeps the camera from pitching past straight up or down, which would flip the picture.
const maxPitch = 89

// Camera is a position, an orientation and a lens. It knows nothing of the window or the keyboard.
type Camera struct {
	Position mgl32.Vec3
	Yaw      float32 // Yaw is in degrees to the right of -Z.
	Pitch    float32 // Pitch is in degrees above the horizon.

	FieldOfView float32 // FieldOfView is the vertical angle of view, in degrees.
	Near, Far   float32 // Near and Far are the distances to the clipping planes, in metres.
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
	horizontal := geom.Cos(pitch) // This is the vector's length when projected onto the ground.
	return mgl32.Vec3{horizontal * geom.Sin(yaw), geom.Sin(pitch), -horizontal * geom.Cos(yaw)}
}

// Right returns the unit vector to the camera's right. The vector is always horizontal.
func (c *Camera) Right() mgl32.Vec3 {
	yaw := mgl32.DegToRad(c.Yaw)
	return mgl32.Vec3{geom.Cos(yaw), 0, geom.Sin(yaw)}
}

// View returns the matrix from world space to view space, where the camera is at the origin
// and looks down -Z. Each row measures a point along one of the camera's axes.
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

// Projection returns the matrix from view space to clip space. aspect is the picture's width divided by its height.
func (c *Camera) Projection(aspect float32) mgl32.Mat4 {
	return geom.Perspective(mgl32.DegToRad(c.FieldOfView), aspect, c.Near, c.Far)
}
