package gltf

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// selection says which row of a primitive's attributes each vertex of its mesh comes from.
type selection struct {
	rows  []uint32
	total int // rows in each attribute
}

func (c *converter) addVertices(m *model.Mesh, from attributes, picked selection) error {
	var err error
	read := func(name string, types ...string) (t table) {
		if err == nil {
			t, err = c.attribute(from, name, picked.total, types...)
		}
		return t
	}
	positions, normals, tangents := read("POSITION", "VEC3"), read("NORMAL", "VEC3"), read("TANGENT", "VEC4", "VEC3")
	uvs, uvs2 := read("TEXCOORD_0", "VEC2", "VEC3"), read("TEXCOORD_1", "VEC2", "VEC3")
	colors := read("COLOR_0", "VEC4", "VEC3")
	if err == nil {
		err = c.spend(len(picked.rows), int(unsafe.Sizeof(model.Vertex{})))
	}
	if err != nil {
		return err
	}

	m.Vertices, m.Bounds = make([]model.Vertex, len(picked.rows)), geom.EmptyBox()
	normalsAreWhole := true
	tangentsAreWhole := tangents.width > 0 && normals.width > 0 // without normals, tangents mean nothing
	for i, row := range picked.rows {
		v, row := &m.Vertices[i], int(row)
		v.Position, v.Color = mgl32.Vec3(positions.row(row)), color(colors.row(row))
		copy(v.Normal[:], normals.row(row))
		copy(v.UV[:], uvs.row(row))
		copy(v.UV2[:], uvs2.row(row))
		m.Bounds = m.Bounds.Extend(v.Position)
		if v.Normal = geom.Normalize(v.Normal); v.Normal == (mgl32.Vec3{}) {
			normalsAreWhole = false
		}
		if tangentsAreWhole {
			var tangent mgl32.Vec4
			copy(tangent[:], tangents.row(row))
			v.SetTangent(tangent.Vec3(), tangent.W())
			tangentsAreWhole = tangent.Vec3() != mgl32.Vec3{}
		}
	}
	if !tangentsAreWhole {
		for i := range m.Vertices {
			m.Vertices[i].Tangent = [4]int16{}
		}
	}
	if !normalsAreWhole {
		fillNormals(m)
	}
	return nil
}

// fillNormals gives each vertex without a normal that of a triangle which uses it.
func fillNormals(m *model.Mesh) {
	for triangle := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Vertices[triangle[0]].Position, m.Vertices[triangle[1]].Position, m.Vertices[triangle[2]].Position
		normal := geom.Normalize(geom.Normalize(b.Sub(a)).Cross(geom.Normalize(c.Sub(a))))
		for _, i := range triangle {
			m.Vertices[i].Normal = cmp.Or(m.Vertices[i].Normal, normal)
		}
	}
	for i := range m.Vertices {
		m.Vertices[i].Normal = cmp.Or(m.Vertices[i].Normal, geom.Up()) // its triangles have no area
	}
}

// influences keeps the four heaviest joints of each vertex, and makes their weights add up to 1.
func (c *converter) influences(from attributes, picked selection) ([]model.Influence, error) {
	const maxSets = 8
	var influences []model.Influence
	for set := range maxSets {
		joints, err := c.attribute(from, fmt.Sprint("JOINTS_", set), picked.total, "VEC4")
		if err != nil {
			return nil, err
		}
		weights, err := c.attribute(from, fmt.Sprint("WEIGHTS_", set), picked.total, "VEC4")
		if err != nil {
			return nil, err
		}
		if joints.width == 0 || weights.width == 0 {
			break
		}
		if set == 0 {
			if err := c.spend(len(picked.rows), int(unsafe.Sizeof(model.Influence{}))); err != nil {
				return nil, err
			}
			influences = make([]model.Influence, len(picked.rows))
		}
		for i, row := range picked.rows {
			if err := keepHeaviest(&influences[i], joints.row(int(row)), weights.row(int(row))); err != nil {
				return nil, err
			}
		}
	}
	for i := range influences {
		w := &influences[i].Weights
		sum := w[0] + w[1] + w[2] + w[3]
		if sum == 0 { // it would collapse to the origin
			w[0], sum = 1, 1
		}
		*w = mgl32.Vec4{w[0] / sum, w[1] / sum, w[2] / sum, w[3] / sum}
	}
	return influences, nil
}

func keepHeaviest(kept *model.Influence, joints, weights []float32) error {
	for i, weight := range weights {
		lightest := slices.Index(kept.Weights[:], slices.Min(kept.Weights[:]))
		if weight <= kept.Weights[lightest] {
			continue
		}
		if joints[i] < 0 || joints[i] >= maxJoints {
			return fmt.Errorf("joint %g is out of range", joints[i])
		}
		kept.Joints[lightest], kept.Weights[lightest] = uint16(joints[i]), weight
	}
	return nil
}

func (c *converter) morphTargets(p *primitive, picked selection) ([]model.MorphTarget, error) {
	var targets []model.MorphTarget
	for i, from := range p.Targets {
		var target model.MorphTarget
		var err error
		target.Positions, err = c.offsets(from, "POSITION", picked)
		if err == nil && p.Attributes["NORMAL"].given {
			target.Normals, err = c.offsets(from, "NORMAL", picked)
		}
		if err != nil {
			return nil, fmt.Errorf("morph target %d: %w", i, err)
		}
		targets = append(targets, target)
	}
	return targets, nil
}

func (c *converter) offsets(from attributes, name string, picked selection) ([]mgl32.Vec3, error) {
	t, err := c.attribute(from, name, picked.total, "VEC3")
	if err != nil || t.width == 0 {
		return nil, err
	}
	if err := c.spend(len(picked.rows), t.width*floatBytes); err != nil {
		return nil, err
	}
	offsets := make([]mgl32.Vec3, len(picked.rows))
	for i, row := range picked.rows {
		offsets[i] = mgl32.Vec3(t.row(int(row)))
	}
	return offsets, nil
}

// morphWeights returns a node's weight for each morph target of its parts.
func (c *converter) morphWeights(n *node, parts []model.Part) ([]float32, error) {
	count := 0
	for _, part := range parts {
		count = max(count, len(c.out.Meshes[part.Mesh].Targets))
	}
	if err := c.spend(count, floatBytes); err != nil || count == 0 {
		return nil, err
	}
	weights := make([]float32, count)
	copy(weights, c.doc.Meshes[n.Mesh.index].Weights)
	copy(weights, n.Weights)
	return weights, nil
}
