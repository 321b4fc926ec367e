package model

import "github.com/go-gl/mathgl/mgl32"

// Skin is a skeleton that meshes are bound to.
type Skin struct {
	Name        string
	Joints      []int        // indices into Model.Nodes
	InverseBind []mgl32.Mat4 // one for each joint
}

// Influence says which joints move a vertex.
type Influence struct {
	Joints  [4]uint16  // indices into Skin.Joints
	Weights mgl32.Vec4 // they add up to 1
}

// JointCount returns how many joints a skin must have to move the mesh: none, if it has no influences.
func (m *Mesh) JointCount() (count int) {
	for _, influence := range m.Influences {
		for k, joint := range influence.Joints {
			if influence.Weights[k] != 0 {
				count = max(count, int(joint)+1)
			}
		}
	}
	return count
}

// MorphTarget is a shape, as an offset for each vertex. Either list may be nil.
type MorphTarget struct {
	Positions, Normals []mgl32.Vec3
}

// Clip is one animation.
type Clip struct {
	Name     string
	Key      string // names it within the model, also after the file is edited
	Channels []Channel
}

// Channel animates one property of one node.
type Channel struct {
	Node          int // index into Model.Nodes
	Property      Property
	Interpolation Interpolation
	Times         []float32 // seconds, rising
	Values        []float32 // as glTF has them: x, y, z, w for a rotation; in, value, out for a spline
}

// Property is what a channel animates.
type Property int

// The properties.
const (
	Translation Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation is how a channel gets from one key to the next.
type Interpolation int

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)
