package anim

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// Part is a mesh, at one node, that a pose changes the shape of: by a skin, by morph targets, or by both.
type Part struct {
	Joints      []int    // the rig's node for each joint, up to the last that the mesh uses; none without a skin
	InverseBind []Affine // for each, from the mesh into that joint's space as it was when the two were bound

	// FromModel undoes the transform of the mesh's own node, by which a skinned mesh must
	// not be moved. It is nil if there is nothing to undo.
	FromModel *Affine

	Targets int      // how many morph targets the mesh has
	Bounds  geom.Box // in its node's space, around every pose of every clip, and every blend of those

	firstWeight int
}

type partKey struct{ node, mesh string }

// Part returns the part with a mesh at a node, or nil. For no node, it is the first with that mesh.
func (r *Rig) Part(node, mesh string) *Part { return r.parts[partKey{node, mesh}] }

// Fits reports whether the part can pose a mesh that uses so many joints, and has so many morph targets.
func (p *Part) Fits(joints, targets int) bool {
	return (len(p.Joints) == joints || len(p.Joints) == 0) && p.Targets == targets
}

// Weights returns those of the part's morph targets, in a pose.
func (p *Part) Weights(pose *Pose) []float32 { return pose.Weights[p.firstWeight:][:p.Targets] }

// Deform returns a mesh's positions as a vertex shader has them: moved towards its
// morph targets by some weights, and then by the matrices of its joints, if it has any.
func Deform(mesh *model.Mesh, joints []Affine, weights []float32) []mgl32.Vec3 {
	positions := make([]mgl32.Vec3, len(mesh.Vertices))
	for i := range positions {
		p := mesh.Vertices[i].Position
		for target, weight := range weights {
			if offsets := mesh.Targets[target].Positions; len(offsets) > 0 {
				p = p.Add(offsets[i].Mul(weight))
			}
		}
		if len(joints) == 0 {
			positions[i] = p
			continue
		}
		for k, weight := range mesh.Influences[i].Weights {
			if weight > 0 {
				positions[i] = positions[i].Add(joints[mesh.Influences[i].Joints[k]].Apply(p).Mul(weight))
			}
		}
	}
	return positions
}

// A small file can use one skin or mesh many times. These keep a rig to about 50 MB, and a few seconds' work.
const (
	maxJoints = 1 << 20 // in all parts together
	maxWork   = 1 << 27 // vertices and nodes visited to find their bounds
)

func (b *builder) addParts() error {
	m, joints := b.model, 0
	matrices, ranges := m.Matrices(), b.newPoseRange()
	for _, source := range m.Parts {
		if source.Node == model.None {
			continue
		}
		node, mesh := &m.Nodes[source.Node], &m.Meshes[source.Mesh]
		key := partKey{node.Key, mesh.Key}
		p := &Part{Targets: min(len(mesh.Targets), len(node.Weights)), firstWeight: b.firstWeights[source.Node]}
		if node.Skin != model.None {
			b.bind(p, &m.Skins[node.Skin], mesh.JointCount(), matrices[source.Node])
		}
		if b.parts[key] != nil || len(p.Joints) == 0 && p.Targets == 0 {
			continue
		}
		if joints += len(p.Joints); joints > maxJoints {
			return fmt.Errorf("its meshes have more than %d joints in all", maxJoints)
		}
		if p.Bounds = ranges.bounds(p, mesh); ranges.work > maxWork {
			return errors.New("it has too many vertices, or too deep a skeleton")
		}
		if !(p.Bounds.Size().Len() <= math.MaxFloat32) {
			return fmt.Errorf("its clips take %q out of range", mesh.Key)
		}
		b.Parts, b.parts[key] = append(b.Parts, p), p
		if key.node = ""; b.parts[key] == nil {
			b.parts[key] = p
		}
	}
	return nil
}

// bind gives a part its skin. The importer has put it at a node that no clip moves.
func (b *builder) bind(p *Part, skin *model.Skin, joints int, node mgl32.Mat4) {
	for i := range joints {
		p.Joints, p.InverseBind = append(p.Joints, b.nodes[skin.Joints[i]]), append(p.InverseBind, affineOf(skin.InverseBind[i]))
	}
	if inverse, ok := geom.Inverse(node); ok && joints > 0 && node != mgl32.Ident4() {
		p.FromModel = new(affineOf(inverse))
	}
}
