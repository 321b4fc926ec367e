package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Instance holds everything that differs between the objects of one batch.
// Its layout matches Instance in instance.glsl, and its 64 bytes are the size of one CPU cache line.
type Instance struct {
	Model [3]mgl32.Vec4 // Model holds three rows of the model matrix. The fourth is always 0 0 0 1.
	Tint  geom.Half4
	Glow  geom.Half4 // Glow's w is 1 if the material's emission pulses.
}

const instanceBytes = 64

func (i *Instance) setModel(m *mgl32.Mat4) {
	for row := range i.Model {
		to := &i.Model[row]
		to[0], to[1], to[2], to[3] = m[row], m[4+row], m[8+row], m[12+row]
	}
}

// extend enlarges a world-space box to enclose this instance. center and half describe the mesh's own box.
// Along each axis, the farthest corner is the one that makes every term of the dot product positive.
func (i *Instance) extend(box *geom.Box, center, half *mgl32.Vec3) {
	for axis := range i.Model {
		row := &i.Model[axis]
		middle := row[0]*center[0] + row[1]*center[1] + row[2]*center[2] + row[3]
		extent := geom.Abs(row[0])*half[0] + geom.Abs(row[1])*half[1] + geom.Abs(row[2])*half[2]
		if middle-extent < box.Min[axis] {
			box.Min[axis] = middle - extent
		}
		if middle+extent > box.Max[axis] {
			box.Max[axis] = middle + extent
		}
	}
}
