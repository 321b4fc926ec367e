// Package anim turns a model's clips into poses. It knows no GPU and no scene.
//
//	rig, err := anim.NewRig(name, model)
//	rig.Sample(&pose, rig.Clip("walk"), seconds) // each node, relative to its parent
//	pose.Blend(&other, 0.25)                     // a quarter of the way to another
//	rig.Place(&pose)                             // each node, in the model
//
// A rig never changes, so any number of goroutines may use it, each with poses of its own.
// Once a pose has been used with a rig, none of this allocates.
package anim

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/model"
)

// Rig is all of a model that can move. Its nodes are those that clips move or meshes
// follow, and their ancestors. They have numbers of their own, parents first.
type Rig struct {
	Clips []*Clip // in the file's order
	Parts []*Part

	parents []int
	rest    Pose
	moved   map[string]int // the nodes whose transforms some clip sets, by key
	parts   map[partKey]*Part
}

// Moves reports whether a model has any use for a rig.
func Moves(m *model.Model) bool {
	return len(m.Clips) > 0 || slices.ContainsFunc(m.Nodes, func(n model.Node) bool { return n.Skin != model.None || len(n.Weights) > 0 })
}

// NewRig prepares an imported model, which errors call name. It fails for one that is too large to animate.
func NewRig(name string, m *model.Model) (*Rig, error) {
	b := builder{Rig: &Rig{moved: map[string]int{}, parts: map[partKey]*Part{}}, model: m}
	b.addNodes()
	for i := range m.Clips {
		b.addClip(&m.Clips[i])
	}
	if err := b.addParts(); err != nil {
		return nil, fmt.Errorf("%s: it is too large to animate: %w", name, err)
	}
	return b.Rig, nil
}

// builder is a rig, and how its numbers follow from the model's.
type builder struct {
	*Rig
	model        *model.Model
	nodes        []int // for each of the model's nodes, the rig's or None
	firstWeights []int // for each, where its morph weights start in a pose
}

func (b *builder) addNodes() {
	m := b.model
	needed := make([]bool, len(m.Nodes))
	for _, skin := range m.Skins {
		for _, joint := range skin.Joints {
			needed[joint] = true
		}
	}
	for _, clip := range m.Clips {
		for _, channel := range clip.Channels {
			needed[channel.Node] = needed[channel.Node] || channel.Property != model.Weights
		}
	}
	for i, node := range slices.Backward(m.Nodes) {
		if needed[i] && node.Parent != model.None {
			needed[node.Parent] = true
		}
	}

	b.nodes, b.firstWeights = slices.Repeat([]int{model.None}, len(m.Nodes)), make([]int, len(m.Nodes))
	rest := &b.rest
	for i, node := range m.Nodes {
		b.firstWeights[i], rest.Weights = len(rest.Weights), append(rest.Weights, node.Weights...)
		if !needed[i] {
			continue
		}
		parent := node.Parent
		if parent != model.None {
			parent = b.nodes[parent]
		}
		b.nodes[i], b.parents = len(b.parents), append(b.parents, parent)
		rest.Translations = append(rest.Translations, node.Transform.Position)
		rest.Rotations = append(rest.Rotations, node.Transform.Rotation)
		rest.Scales = append(rest.Scales, node.Transform.Scale)
	}
}

// Clip returns the clip with a key, or nil.
func (r *Rig) Clip(key string) *Clip {
	for _, clip := range r.Clips {
		if clip.Key == key {
			return clip
		}
	}
	return nil
}

// MovedNode returns the number of the node with a key, if some clip sets its transform.
func (r *Rig) MovedNode(key string) (node int, ok bool) {
	node, ok = r.moved[key]
	return node, ok
}

// Parent returns the number of a node's parent, or [model.None].
func (r *Rig) Parent(node int) int { return r.parents[node] }
