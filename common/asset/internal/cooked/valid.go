package cooked

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/model"
)

// valid reports whether every index in a model leads somewhere, so that not
// even a file with a correct checksum can make its user panic.
func valid(m *model.Model) bool {
	ok := true
	for i, n := range m.Nodes {
		ok = ok && optional(n.Parent, i) && optional(n.Camera, len(m.Cameras)) &&
			optional(n.Light, len(m.Lights)) && optional(n.Skin, len(m.Skins))
	}
	for i := range m.Meshes {
		ok = ok && validMesh(&m.Meshes[i])
	}
	for _, p := range m.Parts {
		ok = ok && optional(p.Node, len(m.Nodes)) && within(p.Mesh, len(m.Meshes)) && within(p.Material, len(m.Materials))
	}
	for _, material := range m.Materials {
		ok = ok && within(material.Alpha, model.Blend+1) && validMaps(material.Maps[:], len(m.Images)) &&
			(material.Extended == nil || validMaps(material.Extended.Maps[:], len(m.Images)))
	}
	for _, light := range m.Lights {
		ok = ok && within(light.Kind, model.Spot+1)
	}
	for _, skin := range m.Skins {
		ok = ok && len(skin.InverseBind) == len(skin.Joints)
		for _, joint := range skin.Joints {
			ok = ok && within(joint, len(m.Nodes))
		}
	}
	for _, clip := range m.Clips {
		for _, c := range clip.Channels {
			ok = ok && within(c.Node, len(m.Nodes)) && within(c.Property, model.Weights+1) &&
				within(c.Interpolation, model.CubicSpline+1) && validKeys(c)
		}
	}
	return ok && validJoints(m)
}

func validMaps(maps []model.Map, images int) bool {
	ok := true
	for _, t := range maps {
		ok = ok && optional(t.Image, images) && within(t.UVSet, 2) && within(t.WrapU, model.Clamp+1) && within(t.WrapV, model.Clamp+1)
	}
	return ok
}

func validMesh(mesh *model.Mesh) bool {
	vertices := len(mesh.Vertices)
	perVertex := func(length int) bool { return length == 0 || length == vertices }
	ok := checkTriangles(mesh.Indices, vertices) == nil
	for _, target := range mesh.Targets {
		ok = ok && perVertex(len(target.Positions)) && perVertex(len(target.Normals))
	}
	return ok && perVertex(len(mesh.Influences))
}

func checkTriangles(indices []uint32, vertices int) error {
	if len(indices)%3 != 0 {
		return fmt.Errorf("%d indices do not make whole triangles", len(indices))
	}
	if len(indices) > 0 && int64(slices.Max(indices)) >= int64(vertices) {
		return fmt.Errorf("there is an index of %d, but there are only %d vertices", slices.Max(indices), vertices)
	}
	return nil
}

// CheckLevels returns an error unless the levels are safe to draw with the vertices of a mesh.
func CheckLevels(mesh *model.Mesh, levels []model.Level) error {
	if len(levels) == 0 || len(levels[0].Indices) != len(mesh.Indices) {
		return errors.New("level 0 is not the full mesh")
	}
	if len(levels) > model.MaxLevels {
		return fmt.Errorf("there are %d levels, counting the full mesh, and the limit is %d", len(levels), model.MaxLevels)
	}
	for i, level := range levels {
		if err := checkTriangles(level.Indices, len(mesh.Vertices)); err != nil {
			return fmt.Errorf("level %d: %w", i, err)
		}
	}
	return nil
}

// validKeys reports whether a channel has a whole value for each of its times.
func validKeys(c model.Channel) bool {
	numbers := len(c.Times)
	if c.Interpolation == model.CubicSpline {
		numbers *= 3 // in, value, out
	}
	switch c.Property {
	case model.Weights:
		return numbers > 0 && len(c.Values)%numbers == 0
	case model.Rotation:
		return len(c.Values) == 4*numbers
	}
	return len(c.Values) == 3*numbers
}

// validJoints reports whether each skinned part has the joints that move its vertices.
func validJoints(m *model.Model) bool {
	needed := make([]int, len(m.Meshes))
	for i := range m.Meshes {
		needed[i] = m.Meshes[i].JointCount()
	}
	for _, p := range m.Parts {
		if p.Node == model.None {
			continue
		}
		if skin := m.Nodes[p.Node].Skin; skin != model.None && needed[p.Mesh] > len(m.Skins[skin].Joints) {
			return false
		}
	}
	return true
}

func within[T ~int](index, count T) bool { return index >= 0 && index < count }

func optional(index, count int) bool { return index == model.None || within(index, count) }
