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
// cross(normal, tangent) × w points up the image. A vertex on the line where
// the image is mirrored becomes two, one for each side.
func (m *Mesh) GenerateTangents(normalMap Map) {
	type frame struct {
		sum        mgl32.Vec3
		handedness float32 // 0 until a triangle decides it
		twin       uint32  // the copy with the other handedness; 0 for none
	}
	frames := make([]frame, len(m.Vertices))
	for triangle := range slices.Chunk(m.Indices, 3) {
		right, up := m.imageAxes(triangle, &normalMap)
		if right == (mgl32.Vec3{}) {
			continue
		}
		for corner, i := range triangle {
			handedness := float32(1)
			if m.Vertices[i].Normal.Cross(right).Dot(up) < 0 {
				handedness = -1
			}
			if frames[i].handedness == -handedness {
				if frames[i].twin == 0 {
					frames[i].twin = m.copyVertex(i)
					frames = append(frames, frame{})
				}
				i = frames[i].twin
				triangle[corner] = i
			}
			frames[i].sum, frames[i].handedness = frames[i].sum.Add(right), handedness
		}
	}
	for i, f := range frames {
		v := &m.Vertices[i]
		// Where the coordinates give no direction, any along the surface will do.
		for _, direction := range [...]mgl32.Vec3{f.sum, {1, 0, 0}, {0, 1, 0}} {
			const shortest = 1e-4 // below this, rounding decides where it points
			if along := direction.Sub(v.Normal.Mul(v.Normal.Dot(direction))); along.Len() > shortest {
				v.SetTangent(along, f.handedness)
				break
			}
		}
	}
}

// imageAxes returns the directions on a triangle in which its image runs right
// and up. They are zero if the triangle covers no area of the image.
func (m *Mesh) imageAxes(triangle []uint32, normalMap *Map) (right, up mgl32.Vec3) {
	a, b, c := &m.Vertices[triangle[0]], &m.Vertices[triangle[1]], &m.Vertices[triangle[2]]
	edge1, edge2 := b.Position.Sub(a.Position), c.Position.Sub(a.Position)
	origin := normalMap.Coordinates(a)
	uv1, uv2 := normalMap.Coordinates(b).Sub(origin), normalMap.Coordinates(c).Sub(origin)

	// Solve edge = du × right - dv × up for both edges. Of the determinant only the sign matters.
	determinant := uv1[0]*uv2[1] - uv2[0]*uv1[1]
	if determinant == 0 {
		return right, up
	}
	if determinant < 0 {
		edge1, edge2 = edge1.Mul(-1), edge2.Mul(-1)
	}
	return geom.Normalize(edge1.Mul(uv2[1]).Sub(edge2.Mul(uv1[1]))), geom.Normalize(edge1.Mul(uv2[0]).Sub(edge2.Mul(uv1[0])))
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
