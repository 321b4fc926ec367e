package render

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

func rowsOf(m *mgl32.Mat4) [3]mgl32.Vec4 {
	return [3]mgl32.Vec4{{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}
}

// bounds returns the instance's box in world space. center and half describe the mesh's own box.
func (i *Instance) bounds(center, half *mgl32.Vec3) (box geom.Box) {
	for axis := range i.Model {
		middle, extent := project(&i.Model[axis], center, half)
		box.Min[axis], box.Max[axis] = middle-extent, middle+extent
	}
	return box
}

// project returns the range that one row of a matrix maps a box to.
// The farthest corner is the one that makes every term of the dot product positive.
func project(row *mgl32.Vec4, center, half *mgl32.Vec3) (middle, extent float32) {
	return row[0]*center[0] + row[1]*center[1] + row[2]*center[2] + row[3],
		geom.Abs(row[0])*half[0] + geom.Abs(row[1])*half[1] + geom.Abs(row[2])*half[2]
}
