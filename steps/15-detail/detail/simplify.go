package detail

import (
	"math"
	"slices"

	"github.com/cairn/cairn/common/model"
)

var (
	growth       = 1.3
	borderWeight = 4.0
	quadricGain  = 1.0
	carry        = 1.0
	maxContrast  = 1.0
	retry        = 4.0
	tries        = 3
	nTry, nEval  int
)

const maxValence = 32

// simplifier removes points by half-edge collapses: a point moves onto a neighbour, and the triangles
// on the edge between them vanish. A cost is a squared distance.
type simplifier struct {
	topology
	attributes
	points []point
	queue  []uint32 // The queue lists the points that still have triangles.
	limit  float64  // A sweep makes the collapses that cost no more than the limit.
	worst  float64  // This is the highest cost of any collapse so far.
	ring   ring
}

type point struct {
	quadric quadric
	area    float64 // The point stands for this much of the full mesh.
	carried float64
	cost    float64
}

func newSimplifier(m *model.Mesh) *simplifier {
	s := &simplifier{topology: newTopology(m)}
	s.attributes = newAttributes(m, &s.topology)
	s.points = make([]point, len(s.positions))
	for i := range s.triangles {
		s.addPlanes(&s.triangles[i])
	}
	s.queue = make([]uint32, len(s.points))
	for i := range s.queue {
		s.queue[i] = uint32(i)
	}
	return s
}

// addPlanes gives a triangle's plane to its points. A border or a seam also gets a plane that stands
// upright on it, so that its points are free to move along it but not across it.
func (s *simplifier) addPlanes(t *triangle) {
	p := s.positions[t[0].point]
	normal := s.positions[t[1].point].sub(p).cross(s.positions[t[2].point].sub(p))
	area := math.Sqrt(normal.squared()) / 2
	plane := planeQuadric(normal, p, area)
	for k, a := range t {
		s.points[a.point].quadric.add(&plane)
		s.points[a.point].area += area / 3

		b := t[(k+1)%3]
		if seam := s.seam(a, b, area); seam > 0 {
			edge := s.positions[b.point].sub(s.positions[a.point])
			upright := planeQuadric(edge.cross(normal), s.positions[a.point], borderWeight*seam*area)
			s.points[a.point].quadric.add(&upright)
			s.points[b.point].quadric.add(&upright)
		}
	}
}

// seam returns how much the surface changes across the edge from a to b: 0 if the triangle on the
// other side carries on smoothly, and 1 if it looks quite different or the edge is an open border.
func (s *simplifier) seam(a, b corner, area float64) float64 {
	fan := s.fans[b.point]
	if len(fan) > maxValence {
		fan = s.fans[a.point]
	}
	seam := 1.0
	for _, i := range fan[:min(len(fan), maxValence)] {
		otherB, otherA, _ := s.triangles[i].from(b.point)
		if otherB.point == b.point && otherA.point == a.point {
			if jump := s.jump(a.vertex, otherA.vertex, area) + s.jump(b.vertex, otherB.vertex, area); jump < seam {
				seam = jump
			}
			if seam == 0 {
				break
			}
		}
	}
	return seam
}

// reduce collapses edges until at most target triangles are left, or the error is as large as the mesh.
// It sweeps over the points with a rising limit, which orders the collapses nearly as well as a
// priority queue and reads memory in order.
func (s *simplifier) reduce(target int) {
	for s.count > target && s.limit < s.size*s.size {
		cheapest := math.Inf(1)
		for _, u := range s.queue {
			p := &s.points[u]
			if p.cost <= s.limit && s.count > target {
				p.cost = s.tryCollapse(u)
			}
			cheapest = min(cheapest, p.cost)
		}
		s.queue = slices.DeleteFunc(s.queue, func(u uint32) bool { return len(s.fans[u]) == 0 })
		if s.count > target {
			s.limit = max(s.limit*growth, cheapest, s.size*s.size*1e-18)
		}
	}
}

// tryCollapse collapses u if that is within the limit. Otherwise it returns the limit at which to try again.
func (s *simplifier) tryCollapse(u uint32) float64 {
	fan := s.fan(u)
	if len(fan) == 0 || len(fan) > maxValence {
		return s.limit * retry
	}
	nTry++
	s.gather(u, fan)
	best := math.Inf(1)
	for i, n := range s.ring.neighbours {
		if n.cost >= best || i >= tries && best < math.Inf(1) {
			break
		}
		if n.cost > s.limit {
			return n.cost
		}
		nEval++
		local := s.points[u].carried*carry + s.measure(n.point, best)
		cost := max(n.cost, local)
		if cost <= s.limit {
			s.collapse(u, n.point)
			s.worst = max(s.worst, cost)
			s.points[n.point].carried = max(s.points[n.point].carried, local)
			return math.Inf(1)
		}
		if cost < best {
			best = cost
		}
	}
	if best == math.Inf(1) {
		return s.limit * retry
	}
	return best
}

// collapse moves u onto v. The ring must be u's, and last measured for v.
func (s *simplifier) collapse(u, v uint32) {
	for i := range s.ring.wings {
		w := &s.ring.wings[i]
		if w.has(v) {
			s.triangles[w.triangle] = triangle{}
			s.count--
			continue
		}
		moved, _, _ := s.triangles[w.triangle].from(u)
		*moved = corner{v, w.replacement}
		s.fans[v] = append(s.fans[v], w.triangle)
	}
	s.fans[u] = nil
	s.points[v].quadric.add(&s.points[u].quadric)
	s.points[v].area += s.points[u].area
}
