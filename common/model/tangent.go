package model

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Coordinates returns where in its image the map is read at a vertex.
func (m *Map) Coordinates(v *Vertex) mgl32.Vec2 {
	uv := v.UV
	if m.UVSet == 1 {
		uv = v.UV2
	}
	x, y := uv[0]*m.Scale[0], uv[1]*m.Scale[1]
	if m.Rotation != 0 {
		sin, cos := geom.Sin(m.Rotation), geom.Cos(m.Rotation)
		x, y = cos*x+sin*y, cos*y-sin*x
	}
	return m.Offset.Add(mgl32.Vec2{x, y})
}

// SetTangent stores a direction of any length, and the sign of handedness.
func (v *Vertex) SetTangent(direction mgl32.Vec3, handedness float32) {
	for i, component := range geom.Normalize(direction) {
		v.Tangent[i] = int16(math.Round(float64(component) * math.MaxInt16))
	}
	if v.Tangent[3] = math.MaxInt16; handedness < 0 {
		v.Tangent[3] = -math.MaxInt16
	}
}

// GenerateTangents gives every vertex a tangent for normalMap, such that
// cross(normal, tangent) × w points up the image.
//
// A normal map is only right with the tangents that it was baked for, so these
// follow MikkTSpace (Mikkelsen, 2008), as bakers do. The corners around a point
// share a tangent as far as their triangles are joined by edges and are mirrored
// alike. A vertex whose corners get different tangents becomes several.
func (m *Mesh) GenerateTangents(normalMap Map) {
	corners := m.tangentCorners(&normalMap)
	corners.joinAcrossEdges(m.weldedIndices(&normalMap), len(m.Vertices))
	for c := range corners {
		if first := corners.first(uint32(c)); first != uint32(c) {
			corners[first].sum = corners[first].sum.Add(corners[c].sum)
		}
	}

	type variant struct {
		of      uint32
		tangent [4]int16
	}
	copies := map[variant]uint32{}
	for i := range m.Vertices {
		m.Vertices[i].Tangent = [4]int16{}
	}
	for c, i := range m.Indices {
		group := corners[corners.first(uint32(c))]
		if group.handedness == 0 {
			continue
		}
		v := m.Vertices[i]
		v.setTangentNear(group.sum, group.handedness)
		if had := m.Vertices[i].Tangent; had[3] != 0 && had != v.Tangent {
			wanted := variant{i, v.Tangent}
			if copies[wanted] == 0 {
				copies[wanted] = m.copyVertex(i)
			}
			m.Indices[c] = copies[wanted]
		}
		m.Vertices[m.Indices[c]] = v
	}
	for i := range m.Vertices {
		if v := &m.Vertices[i]; v.Tangent[3] == 0 {
			v.setTangentNear(mgl32.Vec3{}, 1)
		}
	}
}

// setTangentNear sets the tangent from a direction. If that is zero, any along the surface will do.
func (v *Vertex) setTangentNear(direction mgl32.Vec3, handedness float32) {
	const shortest = 1e-4 // below this, rounding decides where it points
	for _, direction := range [...]mgl32.Vec3{geom.Normalize(direction), {1, 0, 0}, {0, 1, 0}} {
		if along := v.alongSurface(direction); along.Len() > shortest {
			v.SetTangent(along, handedness)
			return
		}
	}
}

func (v *Vertex) alongSurface(direction mgl32.Vec3) mgl32.Vec3 {
	return direction.Sub(v.Normal.Mul(v.Normal.Dot(direction)))
}

// tangentCorner is one corner of a triangle, in a group of corners that share a tangent.
type tangentCorner struct {
	sum        mgl32.Vec3 // its part of the group's tangent
	handedness float32    // 0 if the triangle covers no area of the image
	parent     uint32     // an earlier corner of the group, or itself if it is the first
}

// tangentCorners is a union-find forest, with a corner for each of a mesh's indices.
type tangentCorners []tangentCorner

// tangentCorners puts each corner in a group of its own. Its weight is its angle,
// so that the result does not depend on how a surface is cut into triangles.
func (m *Mesh) tangentCorners(normalMap *Map) tangentCorners {
	corners := make(tangentCorners, 0, len(m.Indices))
	for triangle := range slices.Chunk(m.Indices, 3) {
		right, handedness := m.imageRight(triangle, normalMap)
		for k, i := range triangle {
			v := &m.Vertices[i]
			edge1 := geom.Normalize(v.alongSurface(m.Vertices[triangle[(k+1)%3]].Position.Sub(v.Position)))
			edge2 := geom.Normalize(v.alongSurface(m.Vertices[triangle[(k+2)%3]].Position.Sub(v.Position)))
			angle := float32(math.Acos(float64(mgl32.Clamp(edge1.Dot(edge2), -1, 1))))
			corners = append(corners, tangentCorner{geom.Normalize(v.alongSurface(right)).Mul(angle), handedness, uint32(len(corners))})
		}
	}
	return corners
}

// imageRight returns the direction on a triangle in which its image runs right, and
// -1 if the image is mirrored there or else 1. Both are zero if there is no such direction.
func (m *Mesh) imageRight(triangle []uint32, normalMap *Map) (right mgl32.Vec3, handedness float32) {
	a, b, c := &m.Vertices[triangle[0]], &m.Vertices[triangle[1]], &m.Vertices[triangle[2]]
	edge1, edge2 := b.Position.Sub(a.Position), c.Position.Sub(a.Position)
	origin := normalMap.Coordinates(a)
	uv1, uv2 := normalMap.Coordinates(b).Sub(origin), normalMap.Coordinates(c).Sub(origin)

	// Solve edge = du × right - dv × up for both edges. Of the determinant only the sign matters.
	determinant := float64(uv2[0])*float64(uv1[1]) - float64(uv1[0])*float64(uv2[1])
	if determinant == 0 || a.Position == b.Position || b.Position == c.Position || c.Position == a.Position {
		return mgl32.Vec3{}, 0
	}
	handedness = float32(math.Copysign(1, determinant))
	return geom.Normalize(edge2.Mul(uv1[1]).Sub(edge1.Mul(uv2[1]))).Mul(handedness), handedness
}

// weldedIndices returns the mesh's indices, with one number for all vertices that a normal map cannot tell apart.
func (m *Mesh) weldedIndices(normalMap *Map) []uint32 {
	type point struct {
		position, normal mgl32.Vec3
		uv               mgl32.Vec2
	}
	firsts, welded := make(map[point]uint32, len(m.Vertices)), make([]uint32, len(m.Vertices))
	for i := range m.Vertices {
		v := &m.Vertices[i]
		p := point{v.Position, v.Normal, normalMap.Coordinates(v)}
		first, ok := firsts[p]
		if !ok {
			first, firsts[p] = uint32(i), uint32(i)
		}
		welded[i] = first
	}
	indices := make([]uint32, len(m.Indices))
	for c, i := range m.Indices {
		indices[c] = welded[i]
	}
	return indices
}

// joinAcrossEdges merges the groups of each two corners that lie side by side at a vertex and have one handedness.
func (corners tangentCorners) joinAcrossEdges(indices []uint32, vertices int) {
	// The corners at each vertex form a linked list.
	const end = math.MaxUint32
	heads, links := slices.Repeat([]uint32{end}, vertices), make([]uint32, len(indices))
	for c, i := range indices {
		links[c], heads[i] = heads[i], uint32(c)
	}
	neighbor := func(c, step uint32) uint32 { return indices[c-c%3+(c+step)%3] }
	leaving := slices.Repeat([]uint32{end}, vertices) // the corner whose triangle goes on to each vertex
	for _, head := range heads {
		for c := head; c != end; c = links[c] {
			leaving[neighbor(c, 1)] = c
		}
		for c := head; c != end; c = links[c] {
			other := leaving[neighbor(c, 2)] // it may be left from another vertex
			if other != end && indices[other] == indices[c] && corners[other].handedness == corners[c].handedness {
				a, b := corners.first(c), corners.first(other)
				corners[max(a, b)].parent = min(a, b)
			}
		}
	}
}

// first returns the first corner in the group of c, and shortens the way there.
func (corners tangentCorners) first(c uint32) uint32 {
	for corners[c].parent != c {
		corners[c].parent = corners[corners[c].parent].parent
		c = corners[c].parent
	}
	return c
}

// copyVertex appends a copy of vertex i, with all that animates it, and returns its index.
func (m *Mesh) copyVertex(i uint32) uint32 {
	m.Vertices, m.Influences = appendCopy(m.Vertices, i), appendCopy(m.Influences, i)
	for t, target := range m.Targets {
		m.Targets[t] = MorphTarget{appendCopy(target.Positions, i), appendCopy(target.Normals, i)}
	}
	return uint32(len(m.Vertices) - 1)
}

func appendCopy[T any](list []T, i uint32) []T {
	if list == nil {
		return nil
	}
	return append(list, list[i])
}
