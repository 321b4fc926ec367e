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
	// They call all the [Extensions] ignored; see [Model.WarningsFor].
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

	// Levels are what the engine draws, from the full mesh to the coarsest. An importer leaves them
	// out, and package asset adds them. Picking and physics use Indices.
	Levels []Level
}

// Level is one level of detail: triangles that use some of the mesh's vertices, in the order in which to draw them.
type Level struct {
	Indices []uint32
	Error   float32 // Error is how far the level may differ from the full mesh, in the mesh's own units.
}

// MaxLevels is how many levels of detail a mesh may have, the full mesh included.
const MaxLevels = 16

// Vertex is one corner of a mesh, laid out as the vertex shader reads it.
type Vertex struct {
	Position mgl32.Vec3
	Normal   mgl32.Vec3 // of unit length
	UV       mgl32.Vec2 // (0, 0) is the top left corner of an image
	Color    mgl32.Vec4 // linear; white if the file has none
	UV2      mgl32.Vec2
	Tangent  [4]int16 // along +U, times 32767; w is the handedness. May be zero unless a normal map needs it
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

// Bounds returns the smallest box around the vertices of all parts, each at its node.
func (m *Model) Bounds() geom.Box {
	bounds, matrices := geom.EmptyBox(), m.Matrices()
	for _, part := range m.Parts {
		mesh := &m.Meshes[part.Mesh]
		if !part.isMoved(matrices) {
			bounds = bounds.Union(mesh.Bounds)
			continue
		}
		// The corners of a turned box reach further than the mesh in it.
		for i := range mesh.Vertices {
			bounds = bounds.Extend(transformPoint(&matrices[part.Node], mesh.Vertices[i].Position))
		}
	}
	return bounds
}

// isMoved reports whether p's node changes it. A model without nodes need not say None.
func (p Part) isMoved(matrices []mgl32.Mat4) bool {
	return len(matrices) > 0 && p.Node != None && matrices[p.Node] != mgl32.Ident4()
}

func transformPoint(m *mgl32.Mat4, p mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12],
		m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13],
		m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14],
	}
}
