package model

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Flatten returns a model that looks like m and has no nodes: each part gets a
// mesh with its node's transform baked in. Cameras, lights and animation are
// left out. What needs no change is shared with m.
func (m *Model) Flatten() *Model {
	flat := &Model{Materials: m.Materials, Images: m.Images, Warnings: m.Warnings}
	matrices := m.Matrices()
	unmoved := map[int]int{} // the new index of each mesh that is used as it is
	for _, part := range m.Parts {
		source := &m.Meshes[part.Mesh]
		index := len(flat.Meshes)
		if part.isMoved(matrices) {
			flat.Meshes = append(flat.Meshes, source.transformed(matrices[part.Node]))
		} else if earlier, ok := unmoved[part.Mesh]; ok {
			index = earlier
		} else {
			unmoved[part.Mesh] = index
			flat.Meshes = append(flat.Meshes, Mesh{Key: source.Key, Vertices: source.Vertices, Indices: source.Indices, Bounds: source.Bounds})
		}
		part.Node, part.Mesh = None, index
		flat.Parts = append(flat.Parts, part)
	}
	assignKeys(flat.Meshes, "mesh", func(mesh *Mesh) (*string, string) { return &mesh.Key, "" })
	return flat
}

func (m *Mesh) transformed(matrix mgl32.Mat4) Mesh {
	out := Mesh{Key: m.Key, Vertices: slices.Clone(m.Vertices), Indices: m.Indices, Bounds: geom.EmptyBox()}

	// Only directions matter here, and products of a tiny or huge scale would leave float32.
	linear := matrix.Mat3()
	if largest := max(slices.Max(linear[:]), -slices.Min(linear[:])); largest > 0 {
		linear = linear.Mul(1 / largest)
	}
	// The cofactors are the inverse transpose times the determinant, and exist even where that is zero.
	x, y, z := linear.Cols()
	forNormals := mgl32.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y))
	handedness := float32(1)
	if linear.Det() < 0 {
		handedness, out.Indices = -1, slices.Clone(m.Indices)
		for triangle := range slices.Chunk(out.Indices, 3) {
			triangle[1], triangle[2] = triangle[2], triangle[1]
		}
	}

	for i := range out.Vertices {
		v := &out.Vertices[i]
		v.Position = transformPoint(&matrix, v.Position)
		out.Bounds = out.Bounds.Extend(v.Position)
		if normal := geom.Normalize(forNormals.Mul3x1(v.Normal)); normal != (mgl32.Vec3{}) {
			v.Normal = normal.Mul(handedness)
		}
		if t := v.Tangent; t[3] != 0 {
			v.SetTangent(linear.Mul3x1(mgl32.Vec3{float32(t[0]), float32(t[1]), float32(t[2])}), handedness*float32(t[3]))
		}
	}
	return out
}
