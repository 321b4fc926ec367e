// Package model is what an importer makes of a file: triangles, materials and
// images in ordinary memory. It knows no file format and no GPU.
package model

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Model is the content of one model file, in the file's own units and axes.
type Model struct {
	Nodes     []Node // parents before their children
	Parts     []Part
	Meshes    []Mesh
	Materials []Material
	Images    []Image
	Cameras   []Camera
	Lights    []Light
	Skins     []Skin
	Clips     []Clip

	// Warnings say what was skipped or replaced, one line each, naming the file.
	Warnings []string
}

// None stands in an index that refers to nothing.
const None = -1

// Part is one mesh drawn with one material, at one node.
type Part struct {
	Name     string
	Node     int // index into Model.Nodes, or None for the origin
	Mesh     int // index into Model.Meshes
	Material int // index into Model.Materials
}

// Mesh is a list of triangles, counter-clockwise when seen from the front.
type Mesh struct {
	Key      string // names it within the model, also after the file is edited
	Vertices []Vertex
	Indices  []uint32
	Bounds   geom.Box

	Influences []Influence // one for each vertex, or nil
	Targets    []MorphTarget
}

// Vertex is one corner of a mesh, laid out as the vertex shader reads it.
type Vertex struct {
	Position mgl32.Vec3
	Normal   mgl32.Vec3 // of unit length
	UV       mgl32.Vec2 // (0, 0) is the top left corner of an image
	Color    mgl32.Vec4 // linear; white if the file has none
	UV2      mgl32.Vec2
	Tangent  [4]int16 // along +U, times 32767; w is the handedness. Zero unless a normal map needs it
}

// Triangles returns the number of triangles in all parts.
func (m *Model) Triangles() int {
	total := 0
	for _, part := range m.Parts {
		total += len(m.Meshes[part.Mesh].Indices) / 3
	}
	return total
}

// Matrices returns each node's transform into the model's space.
func (m *Model) Matrices() []mgl32.Mat4 {
	matrices := make([]mgl32.Mat4, len(m.Nodes))
	for i, node := range m.Nodes {
		if matrices[i] = node.Transform.Matrix(); node.Parent != None {
			matrices[i] = matrices[node.Parent].Mul4(matrices[i])
		}
	}
	return matrices
}

// Bounds returns the box around all parts.
func (m *Model) Bounds() geom.Box {
	bounds := geom.EmptyBox()
	for _, part := range m.Parts {
		bounds = bounds.Union(m.Meshes[part.Mesh].Bounds)
	}
	return bounds
}
