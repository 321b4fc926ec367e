package obj

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/obj/internal/polygon"
	"github.com/cairn/cairn/common/model"
)

// maxSearch bounds the vertices compared at one position. Where more meet, as
// at the tip of a cone, a few come out twice, and time stays linear.
const maxSearch = 32

// mesher turns parts into meshes. A corner in OBJ has three indices and a GPU
// takes one, so each distinct triple becomes a vertex. A short list at each
// position finds the repeats several times faster than a hash map would.
type mesher struct {
	doc          *document
	warnings     *warnings
	triangulator polygon.Triangulator

	newest   []int32  // for each position, the head of its list in distinct
	distinct []triple // the vertices of the part in hand

	outline, vertices []int32 // of the face in hand
}

type triple struct {
	corner
	older int32 // the next at the same position
}

func newMesher(doc *document, warnings *warnings) *mesher {
	return &mesher{doc: doc, warnings: warnings, newest: slices.Repeat([]int32{absent}, len(doc.positions))}
}

func (m *mesher) build(p *part, uvs uvTransform) model.Mesh {
	triangleCount := len(p.corners) - 2*len(p.faces)
	mesh := model.Mesh{Indices: make([]uint32, 0, 3*triangleCount), Bounds: geom.EmptyBox()}

	m.distinct = m.distinct[:0]
	for f, corners := range p.eachFace() {
		m.outline, m.vertices = appendPositions(m.outline[:0], corners), m.vertices[:0]
		for _, c := range corners {
			m.vertices = append(m.vertices, m.indexOf(c))
		}
		triangles, ok := m.triangulator.Triangulate(m.doc.positions, m.outline)
		if !ok {
			m.warnings.add(m.doc.placeOf(f), "this face is too intricate to cut up exactly; export it as triangles")
		}
		for _, i := range triangles {
			mesh.Indices = append(mesh.Indices, uint32(m.vertices[i]))
		}
	}
	p.faces, p.corners = nil, nil // a large model needs the memory

	mesh.Vertices = make([]model.Vertex, len(m.distinct))
	for i, t := range m.distinct {
		mesh.Vertices[i] = m.vertex(t.corner, uvs)
		mesh.Bounds = mesh.Bounds.Extend(mesh.Vertices[i].Position)
		m.newest[t.position] = absent // ready for the next part
	}
	return mesh
}

func (m *mesher) indexOf(c corner) int32 {
	index := m.newest[c.position]
	for tries := 0; index != absent && tries < maxSearch; tries++ {
		if m.distinct[index].corner == c {
			return index
		}
		index = m.distinct[index].older
	}
	m.distinct = push(m.distinct, triple{c, m.newest[c.position]})
	m.newest[c.position] = int32(len(m.distinct) - 1)
	return m.newest[c.position]
}

func (m *mesher) vertex(c corner, uvs uvTransform) model.Vertex {
	v := model.Vertex{Position: m.doc.positions[c.position], Normal: m.doc.normals[c.normal], Color: mgl32.Vec4{1, 1, 1, 1}}
	if int(c.position) < len(m.doc.colors) {
		v.Color = m.doc.colors[c.position]
	}
	if c.uv != absent {
		uv := uvs.apply(m.doc.uvs[c.uv])
		v.UV = mgl32.Vec2{uv[0], 1 - uv[1]} // V runs up the image in OBJ, and down in ours
	}
	return v
}
