package prop

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/model"
)

// maxCopiedVertices bounds what baking a much-instanced model may take: 2 GiB.
const maxCopiedVertices = 32 << 20

// simplify returns a model that looks as much like source as it can with one
// transform, one set of texture coordinates, Blinn-Phong and back faces culled.
func simplify(source *model.Model) (*model.Model, error) {
	copied := 0
	for _, part := range source.Parts {
		if part.Node != model.None {
			copied += len(source.Meshes[part.Mesh].Vertices)
		}
	}
	if copied > maxCopiedVertices {
		return nil, fmt.Errorf("its instances have %d vertices together, more than the limit of %d for a prop", copied, maxCopiedVertices)
	}

	if len(source.Parts) == 0 {
		return nil, errors.New("there are no triangles to show")
	}

	flat := source.Flatten()
	simple := &model.Model{Images: flat.Images}
	for _, part := range flat.Parts {
		material, mesh := &flat.Materials[part.Material], flat.Meshes[part.Mesh]
		bakeCoordinates(&mesh, &material.Maps[model.DiffuseMap])
		if material.DoubleSided {
			addBackFaces(&mesh)
		}
		part.Mesh = len(simple.Meshes)
		simple.Meshes, simple.Parts = append(simple.Meshes, mesh), append(simple.Parts, part)
	}
	for _, m := range flat.Materials {
		simple.Materials = append(simple.Materials, toBlinnPhong(m))
	}
	return simple, nil
}

func bakeCoordinates(mesh *model.Mesh, m *model.Map) {
	if m.Image == model.None || m.UVSet == 0 && m.Rotation == 0 && m.Offset == (mgl32.Vec2{}) && m.Scale == (mgl32.Vec2{1, 1}) {
		return
	}
	mesh.Vertices = slices.Clone(mesh.Vertices)
	for i := range mesh.Vertices {
		mesh.Vertices[i].UV = m.Coordinates(&mesh.Vertices[i])
	}
}

func addBackFaces(mesh *model.Mesh) {
	vertices, indices := len(mesh.Vertices), len(mesh.Indices)
	mesh.Vertices, mesh.Indices = slices.Repeat(mesh.Vertices, 2), slices.Repeat(mesh.Indices, 2)
	for i := vertices; i < len(mesh.Vertices); i++ {
		mesh.Vertices[i].Normal = mesh.Vertices[i].Normal.Mul(-1)
	}
	first := uint32(vertices)
	for t := range slices.Chunk(mesh.Indices[indices:], 3) {
		t[0], t[1], t[2] = first+t[0], first+t[2], first+t[1]
	}
}

func toBlinnPhong(m model.Material) model.Material {
	for slot := range model.SlotCount {
		if m.IsData(slot) {
			m.Maps[slot].Image = model.None
		}
	}
	if m.Unlit { // it glows in its own colour, and reflects nothing
		m.Emission, m.Maps[model.EmissionMap] = m.Diffuse.Vec3(), m.Maps[model.DiffuseMap]
		m.Diffuse, m.Specular = mgl32.Vec4{0, 0, 0, 1}, mgl32.Vec3{}
	}
	return m
}
