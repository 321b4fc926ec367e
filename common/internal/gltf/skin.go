package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// maxJoints is as many as a vertex's 16 bits can tell apart.
const maxJoints = 1 << 16

// addSkins adds the skins whose joints are in the scene, and binds nodes to them.
func (c *converter) addSkins() error {
	kept := make([]int, len(c.doc.Skins))
	for i := range c.doc.Skins {
		var err error
		if kept[i], err = c.addSkin(&c.doc.Skins[i]); err != nil {
			return fmt.Errorf("skin %d: %w", i, err)
		}
	}
	for i, n := range c.doc.Nodes {
		at, inScene := c.nodes[integer(i)]
		if !inScene || !n.Skin.given || !n.Mesh.given {
			continue
		}
		skin, err := item(kept, "skin", n.Skin.index)
		if err != nil {
			return fmt.Errorf("node %d: %w", i, err)
		}
		if c.out.Nodes[at].Skin = *skin; *skin == model.None {
			c.warn("skin %d is skipped: its joints are not in the scene", n.Skin.index)
		}
	}
	return nil
}

func (c *converter) addSkin(source *skin) (int, error) {
	if len(source.Joints) > maxJoints {
		return 0, tooMany("joints", maxJoints)
	}
	s := model.Skin{Name: string(source.Name)}
	for _, joint := range source.Joints {
		if _, err := item(c.doc.Nodes, "joint node", joint); err != nil {
			return 0, err
		}
		if at, ok := c.nodes[joint]; ok {
			s.Joints = append(s.Joints, at)
		}
	}
	if len(s.Joints) == 0 || len(s.Joints) < len(source.Joints) {
		return model.None, nil
	}

	var matrices table
	if source.InverseBindMatrices.given {
		var err error
		if matrices, err = c.table(source.InverseBindMatrices.index, "MAT4"); err != nil {
			return 0, err
		}
		if matrices.rows() < len(s.Joints) {
			return 0, fmt.Errorf("it has %d joints, but %d inverse bind matrices", len(s.Joints), matrices.rows())
		}
	}
	s.InverseBind = slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, len(s.Joints))
	for i := range s.InverseBind {
		copy(s.InverseBind[i][:], matrices.row(i))
	}
	c.out.Skins = append(c.out.Skins, s)
	return len(c.out.Skins) - 1, nil
}

// placeSkins lets skinned parts be drawn without skinning. A skinned vertex
// goes to joint × inverse bind × position, and its node plays no part. At rest
// that product is the same for every joint, so a part whose node says otherwise
// moves to a new node that has the product as its transform. So does one whose
// node a clip moves, since that must not move the part.
func (c *converter) placeSkins() error {
	anchors, err := c.anchors()
	if err != nil {
		return err
	}
	matrices, animated := c.out.Matrices(), c.animated()
	moved := map[int]int{}
	for i, part := range c.out.Parts {
		old := c.out.Nodes[part.Node]
		if old.Skin == model.None || c.out.Meshes[part.Mesh].Influences == nil {
			continue
		}
		skin, anchor := &c.out.Skins[old.Skin], anchors[old.Skin]
		rest := matrices[skin.Joints[anchor]].Mul4(skin.InverseBind[anchor])
		if alike(rest, matrices[part.Node]) && !animated[part.Node] {
			continue
		}
		at, ok := moved[part.Node]
		if !ok {
			if isSheared(rest) {
				at, err = c.appendSheared(old.Name, old.Key+"/skinned", model.None, rest)
			} else {
				at, err = c.appendNode(old.Name, old.Key+"/skinned", model.None, geom.Decompose(rest))
			}
			if err != nil {
				return err
			}
			c.out.Nodes[at].Skin, c.out.Nodes[at].Weights = old.Skin, slices.Clone(old.Weights)
			moved[part.Node] = at
		}
		c.out.Parts[i].Node = at
	}

	for old := range moved {
		c.out.Nodes[old].Skin = model.None
	}
	for _, clip := range c.out.Clips {
		for i, channel := range clip.Channels {
			if at, ok := moved[channel.Node]; ok && channel.Property == model.Weights {
				clip.Channels[i].Node = at
			}
		}
	}
	return nil
}

// anchors checks the joints of every skinned vertex, and returns for each skin
// the topmost joint that moves any. Should the nodes hold a pose other than the
// bind pose, that joint is the best guide to where the whole figure stands.
func (c *converter) anchors() (map[int]uint16, error) {
	anchors := map[int]uint16{}
	for _, part := range c.out.Parts {
		n := &c.out.Nodes[part.Node]
		if n.Skin == model.None {
			continue
		}
		joints := c.out.Skins[n.Skin].Joints
		anchor, found := anchors[n.Skin]
		for _, influence := range c.out.Meshes[part.Mesh].Influences {
			for i, joint := range influence.Joints {
				if int(joint) >= len(joints) {
					return nil, fmt.Errorf("%q: joint %d is out of range: its skin has %d", n.Key, joint, len(joints))
				}
				if influence.Weights[i] > 0 && (!found || joints[joint] < joints[anchor]) {
					anchor, found = joint, true
				}
			}
		}
		if found {
			anchors[n.Skin] = anchor
		}
	}
	return anchors, nil
}

// alike reports whether two transforms differ only by rounding.
func alike(a, b mgl32.Mat4) bool {
	const rounding = 1e-5 // relative to the scale
	tolerance := rounding * a.Col(0).Len()
	return a.ApproxFuncEqual(b, func(x, y float32) bool { return mgl32.Abs(x-y) <= tolerance })
}
