package detail

import (
	"math"

	"github.com/cairn/cairn/common/model"
)

const (
	// The limit on the cost grows by this factor after each sweep.
	limitGrowth = 1.3
	// A point that cannot move is tried again when the limit has grown by this factor.
	retryGrowth = 4
)

// simplifier removes points by half-edge collapses: a point moves onto a neighbour, and the triangles
// on the edge between them vanish. Costs and errors are squared lengths.
type simplifier struct {
	workingMesh
	queue []candidate // The queue lists the points that still have triangles.
	ring  ring

	limit    float64 // A sweep makes the collapses that cost no more than the limit.
	worst    float64 // The worst error is the largest of any collapse so far.
	lostArea float64 // The lost area is what erosion has taken so far.
}

// candidate is a point, and the limit at which it is worth trying to collapse.
type candidate struct {
	point uint32
	cost  float64
}

func newSimplifier(m *model.Mesh) *simplifier {
	s := &simplifier{workingMesh: newWorkingMesh(m)}
	s.queue = make([]candidate, len(s.positions))
	for i := range s.queue {
		s.queue[i].point = uint32(i)
	}
	return s
}

// reduce collapses edges until at most target triangles are left, or the error is as large as the mesh.
// It sweeps over the points with a rising limit. That takes the cheapest collapses first, nearly as a
// priority queue would, and reads memory in order.
func (s *simplifier) reduce(target int) {
	for s.count > target && s.limit < s.size*s.size {
		waiting, cheapest := s.queue[:0], math.Inf(1)
		for _, c := range s.queue {
			if c.cost <= s.limit && s.count > target {
				c.cost = s.tryCollapse(c.point)
				if len(s.fans[c.point]) == 0 {
					continue
				}
			}
			waiting, cheapest = append(waiting, c), saturate(c.cost, cheapest)
		}
		s.queue = waiting
		if s.count > target {
			// The limit starts at 0, which no factor would raise, so the last term gives it a tiny first value.
			s.limit = max(s.limit*limitGrowth, cheapest, 1e-18*s.size*s.size)
		}
	}
}

const (
	// A point tries this many of its neighbours, or more if those would all flip a triangle.
	maxTries = 3
	// Shape is multiplied by this in a collapse's cost, so collapses that change the outline come later.
	shapePriority = 3
	// Appearance is multiplied by this in a level's error. With a smaller factor, the pixels of a field of bumpy
	// boulders differ from those at full detail by more than 1 in 255, on average.
	appearanceWeight = 1.8
)

// tryCollapse collapses u if that is within the limit. If not, it returns the limit at which to try again.
func (s *simplifier) tryCollapse(u uint32) float64 {
	if valence := len(s.fan(u)); valence == 0 || valence > maxValence {
		return s.limit * retryGrowth
	}
	s.gather(u)
	best := math.Inf(1)
	for try := range s.ring.wings {
		// The quadrics are quick, so they choose which neighbours are worth measuring.
		v, estimate := s.ring.takeCheapest()
		if estimate >= best || try >= maxTries && !math.IsInf(best, 1) {
			break
		}
		if estimate > s.limit {
			return estimate
		}
		shape, appearance := s.measure(v, best)
		cost := max(estimate, shapePriority*shape, appearance)
		if cost <= s.limit {
			s.collapse(u, v)
			s.worst = max(s.worst, estimate, shape, appearanceWeight*appearance)
			return cost
		}
		best = saturate(cost, best)
	}
	if math.IsInf(best, 1) {
		return s.limit * retryGrowth
	}
	return best
}

// collapse moves u onto v, as measure has just planned it.
func (s *simplifier) collapse(u, v uint32) {
	r := &s.ring
	for i := range r.wings {
		w := &r.wings[i]
		if w.touches(v) {
			s.triangles[w.triangle] = triangle{}
			s.count--
			continue
		}
		moved, _, _ := s.triangles[w.triangle].from(u)
		*moved = corner{v, w.newVertex}
		s.fans[v] = append(s.fans[v], w.triangle)
	}
	s.fans[u] = nil
	s.planes[v].add(&s.planes[u])
	s.lostArea += r.lostArea
}
