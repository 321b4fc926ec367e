package detail

import (
	"math"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// maxValence is the most triangles that we look at round one point, which keeps the time for a collapse
// constant. A point with more stays where it is until the collapses of its neighbours have removed some.
const maxValence = 32

// topology says which triangles meet where. A mesh splits a vertex wherever a UV or a normal jumps, so
// the vertices at one position are welded into one point. Points move as a whole, and no crack opens.
type topology struct {
	positions []vector // Each point's position is relative to the centre of the mesh, for precision.
	triangles []triangle
	fans      [][]uint32 // A point's fan lists the triangles round it, and perhaps some removed ones.
	count     int        // The count leaves out removed triangles.
	size      float64    // The size is the diagonal of the bounding box.
}

// corner is one corner of a triangle: where it is, and which of the mesh's vertices it shows there.
type corner struct{ point, vertex uint32 }

type triangle [3]corner

// removed reports whether the triangle has been cleared, or had two corners at one point from the start.
func (t *triangle) removed() bool {
	return t[0].point == t[1].point || t[1].point == t[2].point || t[2].point == t[0].point
}

// from returns the corners in their winding order, starting with the one at point.
func (t *triangle) from(point uint32) (first, second, third *corner) {
	switch point {
	case t[0].point:
		return &t[0], &t[1], &t[2]
	case t[1].point:
		return &t[1], &t[2], &t[0]
	}
	return &t[2], &t[0], &t[1]
}

// newTopology leaves out the triangles that could not be seen or drawn.
func newTopology(m *model.Mesh) topology {
	var t topology
	points := t.weld(m.Vertices)
	valences := make([]int, len(t.positions)) // A point's valence is how many triangles meet at it.
	t.triangles = make([]triangle, 0, len(m.Indices)/3)
	for i := 0; i+2 < len(m.Indices); i += 3 {
		a, b, c := m.Indices[i], m.Indices[i+1], m.Indices[i+2]
		if max(a, b, c) >= uint32(len(points)) {
			continue
		}
		face := triangle{{points[a], a}, {points[b], b}, {points[c], c}}
		if face.removed() || max(points[a], points[b], points[c]) == noPoint {
			continue
		}
		t.triangles = append(t.triangles, face)
		for _, c := range face {
			valences[c.point]++
		}
	}
	t.count = len(t.triangles)

	// The fans share one allocation, in which each has room to double.
	room := make([]uint32, 6*t.count)
	t.fans = make([][]uint32, len(t.positions))
	for point, valence := range valences {
		t.fans[point], room = room[:0:2*valence], room[2*valence:]
	}
	for i := range t.triangles {
		for _, c := range t.triangles[i] {
			t.fans[c.point] = append(t.fans[c.point], uint32(i))
		}
	}
	return t
}

// noPoint is the point of a vertex whose position is not a number, or so far out that errors would overflow.
const noPoint = math.MaxUint32

// weld makes one point for each different position, and returns the point of each vertex.
func (t *topology) weld(vertices []model.Vertex) []uint32 {
	points, bounds := make([]uint32, len(vertices)), geom.EmptyBox()
	seen := make(map[[3]uint32]uint32, len(vertices))
	t.positions = make([]vector, 0, len(vertices))
	for i := range vertices {
		p := vertices[i].Position
		if usable := toVector(p).length() < 1e30; !usable {
			points[i] = noPoint
			continue
		}
		// Go hashes integers faster than floats. Adding 0 turns -0 into 0.
		key := [3]uint32{math.Float32bits(p[0] + 0), math.Float32bits(p[1] + 0), math.Float32bits(p[2] + 0)}
		point, ok := seen[key]
		if !ok {
			point = uint32(len(t.positions))
			seen[key], t.positions, bounds = point, append(t.positions, toVector(p)), bounds.Extend(p)
		}
		points[i] = point
	}
	centre := toVector(bounds.Center())
	for i, p := range t.positions {
		t.positions[i] = p.sub(centre)
	}
	t.size = toVector(bounds.Max).sub(toVector(bounds.Min)).length()
	return points
}

// fan returns the triangles round a point, after dropping the removed ones.
func (t *topology) fan(point uint32) []uint32 {
	fan := t.fans[point][:0]
	for _, i := range t.fans[point] {
		if !t.triangles[i].removed() {
			fan = append(fan, i)
		}
	}
	t.fans[point] = fan
	return fan
}

// indices returns the triangles that are left, as indices into the mesh's vertices.
func (t *topology) indices() []uint32 {
	indices := make([]uint32, 0, 3*t.count)
	for i := range t.triangles {
		if face := &t.triangles[i]; !face.removed() {
			indices = append(indices, face[0].vertex, face[1].vertex, face[2].vertex)
		}
	}
	return indices
}
