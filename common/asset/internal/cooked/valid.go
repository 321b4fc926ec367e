package cooked

import "github.com/cairn/cairn/common/model"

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
		ok = ok && within(material.Alpha, model.Blend+1)
		for _, t := range material.Maps {
			ok = ok && optional(t.Image, len(m.Images)) && within(t.UVSet, 2) &&
				within(t.WrapU, model.Clamp+1) && within(t.WrapV, model.Clamp+1)
		}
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

func validMesh(mesh *model.Mesh) bool {
	vertices := len(mesh.Vertices)
	perVertex := func(length int) bool { return length == 0 || length == vertices }
	var highest uint32
	for _, index := range mesh.Indices {
		highest = max(highest, index)
	}
	ok := len(mesh.Indices)%3 == 0 && (len(mesh.Indices) == 0 || int64(highest) < int64(vertices))
	for _, target := range mesh.Targets {
		ok = ok && perVertex(len(target.Positions)) && perVertex(len(target.Normals))
	}
	return ok && perVertex(len(mesh.Influences))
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
