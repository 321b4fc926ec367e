package detail

import "github.com/cairn/cairn/common/model"

// workingMesh is the copy of a mesh that the simplifier changes.
type workingMesh struct {
	topology
	attributes
	planes   []planes // Each point has its own.
	fullArea float64  // The full area is that of all the triangles, before any collapse.
}

func newWorkingMesh(source *model.Mesh) workingMesh {
	m := workingMesh{topology: newTopology(source)}
	m.attributes, m.planes = newAttributes(source, &m.topology), make([]planes, len(m.positions))
	for i := range m.triangles {
		m.addPlanes(&m.triangles[i])
	}
	return m
}

// planes remembers the part of the full mesh that a point stands for. Seams have a quadric of their
// own, because the mean would otherwise lose their few planes among the many of the surface.
type planes struct{ surface, seams quadric }

func (p *planes) add(other *planes) {
	p.surface.add(&other.surface)
	p.seams.add(&other.seams)
}

// at returns the mean squared distance from a position to the surface, plus that to the seams.
func (p *planes) at(position vector) float64 { return p.surface.at(position) + p.seams.at(position) }

// addPlanes gives a triangle's plane to its points. A seam or a border also gets a plane that stands
// upright on it, so that its points can move along it but not across it.
func (m *workingMesh) addPlanes(t *triangle) {
	p := m.positions[t[0].point]
	normal := m.positions[t[1].point].sub(p).cross(m.positions[t[2].point].sub(p))
	area := normal.length() / 2
	m.fullArea += area
	plane := planeQuadric(normal, p, area)
	for k, a := range t {
		m.planes[a.point].surface.add(&plane)

		b := t[(k+1)%3]
		if contrast := m.contrastAcross(a, b, area); contrast > 0 {
			edge := m.positions[b.point].sub(m.positions[a.point])
			upright := planeQuadric(edge.cross(normal), m.positions[a.point], contrast*contrast*edge.length())
			upright.weight /= contrast // One factor of contrast stays in the mean, so a faint seam is cheap to move.
			m.planes[a.point].seams.add(&upright)
			m.planes[b.point].seams.add(&upright)
		}
	}
}

// contrastAcross returns how much the surface changes across the edge from a to b. It is 0 if the next
// triangle carries on smoothly, and 1 if that looks nothing alike or the edge is an open border.
func (m *workingMesh) contrastAcross(a, b corner, area float64) float64 {
	fan := m.fans[b.point]
	if len(fan) > maxValence { // The next triangle is in the fans of both ends, so a huge fan can be avoided.
		fan = m.fans[a.point]
	}
	contrast := 1.0
	for i := 0; i < min(len(fan), maxValence) && contrast > 0; i++ {
		// The next triangle has the same edge, from b to a.
		if otherB, otherA, _ := m.triangles[fan[i]].from(b.point); otherB.point == b.point && otherA.point == a.point {
			contrast = saturate(m.jump(a.vertex, otherA.vertex, area)+m.jump(b.vertex, otherB.vertex, area), contrast)
		}
	}
	return contrast
}

// saturate is min, except that it gives limit when x is not a number, as on a patch of no area.
func saturate(x, limit float64) float64 {
	if x < limit {
		return x
	}
	return limit
}
