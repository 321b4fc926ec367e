package gltf

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/model"
)

// The modes of a primitive. Those below triangleList are points and lines.
const (
	triangleList  = 4
	triangleStrip = 5
	triangleFan   = 6
)

// mesh returns a part, not yet at any node, for each primitive of a mesh that has triangles.
func (c *converter) mesh(index integer) ([]model.Part, error) {
	if parts, ok := c.meshes[index]; ok {
		return parts, nil
	}
	source, err := item(c.doc.Meshes, "mesh", index)
	if err != nil {
		return nil, err
	}
	var parts []model.Part
	for i := range source.Primitives {
		part, err := c.primitive(&source.Primitives[i], source.Name.or("mesh", index))
		if err != nil {
			return nil, fmt.Errorf("mesh %d, primitive %d: %w", index, i, err)
		}
		if part.Name = string(source.Name); part.Mesh != model.None {
			parts = append(parts, part)
		}
	}
	c.meshes[index] = parts
	return parts, nil
}

// primitive returns a part whose Mesh is None if there is nothing to draw.
func (c *converter) primitive(p *primitive, meshName string) (model.Part, error) {
	part := model.Part{Mesh: model.None}
	if !p.Mode.given {
		p.Mode = reference{triangleList, true}
	}
	switch {
	case p.Mode.index > triangleFan:
		return part, fmt.Errorf("the mode %d is unknown", p.Mode.index)
	case p.Mode.index < triangleList:
		c.warn("points and lines are skipped")
		return part, nil
	case !p.Attributes["POSITION"].given:
		c.warn("a primitive of %q is skipped: it has no positions", meshName)
		return part, nil
	}
	var err error
	if part.Material, err = c.material(p.Material); err != nil {
		return part, err
	}
	material := &c.out.Materials[part.Material]

	// Primitives that differ only in material are one mesh. Maps print in sorted order.
	shape := fmt.Sprint(p.Attributes, p.Targets, p.Indices, p.Mode, p.Extensions)
	index, seen := c.shapes[shape]
	if !seen {
		built, err := c.geometry(p)
		if err != nil || len(built.Indices) == 0 {
			return part, err
		}
		// Exporters split a mesh by material, so that is what tells its primitives apart.
		built.Key = meshName + "/" + material.Key
		index, c.shapes[shape] = len(c.out.Meshes), len(c.out.Meshes)
		c.out.Meshes = append(c.out.Meshes, built)
	}
	part.Mesh = index
	if m, normalMap := &c.out.Meshes[index], material.Maps[model.NormalMap]; normalMap.Image != model.None && m.Vertices[0].Tangent[3] == 0 {
		m.GenerateTangents(normalMap)
	}
	return part, nil
}

// geometry builds the mesh of a primitive, with only the vertices that it uses.
func (c *converter) geometry(p *primitive) (model.Mesh, error) {
	p, err := c.withoutDraco(p)
	if err != nil {
		return model.Mesh{}, fmt.Errorf("KHR_draco_mesh_compression: %w", err)
	}
	positions, err := c.attribute(p.Attributes, "POSITION", 0, "VEC3")
	if err != nil || positions.rows() == 0 {
		return model.Mesh{}, err
	}
	indices, err := c.triangleIndices(p, positions.rows())
	if err != nil || len(indices) == 0 {
		return model.Mesh{}, err
	}

	picked := selection{total: positions.rows()}
	if p.Attributes["NORMAL"].given {
		picked.rows = c.compact(indices, picked.total)
	} else { // flat shading, so no vertex is shared
		picked.rows, indices = indices, sequence(len(indices))
	}
	m := model.Mesh{Indices: indices}
	if err := c.addVertices(&m, p.Attributes, picked); err != nil {
		return m, err
	}
	if m.Influences, err = c.influences(p.Attributes, picked); err != nil {
		return m, err
	}
	m.Targets, err = c.morphTargets(p, picked)
	return m, err
}

// triangleIndices returns three vertex numbers for each triangle, whatever the mode.
func (c *converter) triangleIndices(p *primitive, vertices int) ([]uint32, error) {
	count := vertices
	if p.Indices.given {
		a, err := c.accessor(p.Indices.index, "SCALAR")
		if err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		count = int(a.Count)
	}
	triangles := max(count-2, 0)
	if p.Mode.index == triangleList {
		triangles = count / 3
	}
	if triangles > c.limits.triangles {
		return nil, tooMany("triangles", c.limits.triangles)
	}

	var corners []uint32
	var err error
	if p.Indices.given {
		if corners, err = c.indices(p.Indices.index); err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
	} else {
		corners = sequence(count)
	}
	if count > 0 && int(slices.Max(corners)) >= vertices {
		return nil, fmt.Errorf("index %d is out of range: there are %d vertices", slices.Max(corners), vertices)
	}
	if err := c.spend(3*triangles, floatBytes); err != nil {
		return nil, err
	}
	if p.Mode.index == triangleList {
		if count%3 != 0 {
			return nil, fmt.Errorf("a count of %d corners does not make whole triangles", count)
		}
		return corners, nil
	}

	indices := make([]uint32, 0, 3*triangles)
	for i := range triangles {
		if p.Mode.index == triangleStrip { // every other triangle is turned, to face the same way
			indices = append(indices, corners[i], corners[i+1+i%2], corners[i+2-i%2])
		} else {
			indices = append(indices, corners[0], corners[i+1], corners[i+2])
		}
	}
	return indices, nil
}

// compact numbers the vertices in order of first use, and returns their old
// numbers. Many primitives may each use a little of one large accessor.
func (c *converter) compact(indices []uint32, vertices int) []uint32 {
	if len(c.renumbered) < vertices {
		c.renumbered = make([]uint32, vertices)
	}
	rows := make([]uint32, 0, min(vertices, len(indices)))
	for i, old := range indices {
		if c.renumbered[old] == 0 {
			rows = append(rows, old)
			c.renumbered[old] = uint32(len(rows))
		}
		indices[i] = c.renumbered[old] - 1
	}
	for _, old := range rows {
		c.renumbered[old] = 0
	}
	return rows
}

func sequence(count int) []uint32 {
	numbers := make([]uint32, count)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	return numbers
}
