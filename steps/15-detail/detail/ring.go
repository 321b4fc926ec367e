package detail

import "math"

const (
	// A quadric gives the mean distance to its planes, and the largest distance is about twice the mean.
	// A cost is a squared distance, so the factor of 2 is squared too.
	quadricWeight = 2 * 2
	// On a flat surface every collapse is free. A tiny cost for length takes short edges first, which keeps the triangles even.
	lengthWeight = 1e-8
)

// ring is the one-ring of the point u that may collapse. Its positions are relative to u.
type ring struct {
	wings    []wing
	room     [maxValence]wing // The wings are stored here.
	origin   vector
	normal   vector // The normal is the sum of the wings' normals.
	area     float64
	lostArea float64 // The lost area is what the collapse would erode.
}

// wing is one triangle of a ring.
type wing struct {
	triangle         uint32
	u, a, b          corner
	toA, toB, normal vector
	estimate         float64 // The quadrics estimate the cost of moving u onto a.
	newVertex        uint32  // The new vertex takes the place of u's after the collapse.
}

func (w *wing) touches(point uint32) bool { return w.a.point == point || w.b.point == point }

// gather fills the ring with the triangles round u.
func (s *simplifier) gather(u uint32) {
	r := &s.ring
	r.wings, r.origin, r.normal, r.area = r.room[:len(s.fans[u])], s.positions[u], vector{}, 0
	for k, i := range s.fans[u] {
		w := &r.wings[k]
		first, a, b := s.triangles[i].from(u)
		w.triangle, w.u, w.a, w.b = i, *first, *a, *b
		w.toA, w.toB = s.positions[a.point].sub(r.origin), s.positions[b.point].sub(r.origin)
		w.normal = w.toA.cross(w.toB)
		w.estimate = quadricWeight*s.planes[u].at(s.positions[a.point]) + lengthWeight*w.toA.squared()
		r.normal, r.area = r.normal.add(w.normal), r.area+w.normal.length()/2
	}
}

// takeCheapest returns the neighbour with the lowest estimate, of those that it has not returned yet.
func (r *ring) takeCheapest() (point uint32, estimate float64) {
	best := &r.wings[0]
	for i := range r.wings {
		if r.wings[i].estimate < best.estimate {
			best = &r.wings[i]
		}
	}
	estimate, best.estimate = best.estimate, math.Inf(1)
	return best.a.point, estimate
}

const (
	// The distance from u to the new surface leaves out the earlier collapses. This factor allows for them.
	distanceWeight = 2
	// A triangle counts as flipped if its normal turns by more than 75 degrees, whose cosine is this.
	minCosine = 0.25
	// A collapse erodes the surface if it leaves less than this fraction of the ring's area.
	// Smoothing a bump also loses area, but not so much.
	erosion = 0.8
)

// measure compares u with the triangles that would be left if it moved onto v, for what quadrics miss:
// the attributes, and the tip of a needle, whose planes all pass close to its base.
// It returns two squared errors. Both are infinite if a triangle would flip, or if appearance would exceed bound.
func (s *simplifier) measure(v uint32, bound float64) (shape, appearance float64) {
	r := &s.ring
	toV := s.positions[v].sub(r.origin)
	distance, covered, newArea := toV.squared(), false, 0.0
	for i := range r.wings {
		w := &r.wings[i]
		if w.touches(v) {
			continue
		}
		// A wing of no area has no normal to compare with, so a little of the ring's normal is added to each wing's.
		before, after := w.normal.add(r.normal.scale(1e-4)), w.toA.sub(toV).cross(w.toB.sub(toV))
		squared := after.squared()
		if turn := after.dot(before); turn <= 0 || turn*turn < minCosine*minCosine*squared*before.squared() {
			return math.Inf(1), math.Inf(1)
		}

		// These are the barycentric coordinates of u in the new triangle (v, a, b).
		weightA, weightB := after.dot(w.toB.cross(toV))/squared, after.dot(toV.cross(w.toA))/squared
		if weightA >= 0 && weightB >= 0 {
			height := after.dot(toV)
			distance, covered = min(distance, height*height/squared), true
		}

		// A patch that looks wholly wrong costs its area, so it is accepted once it covers only a pixel.
		area := math.Sqrt(squared) / 2
		w.newVertex = s.vertexAt(v, w.u.vertex)
		difference := s.difference(w.u.vertex, w.newVertex, w.a.vertex, w.b.vertex, float32(weightA), float32(weightB), r.area)
		appearance, newArea = appearance+area*saturate(difference, 1), newArea+area
		if appearance > bound {
			return math.Inf(1), math.Inf(1)
		}
	}
	// If no triangle covers u, the outline has retreated, and the nearest place is on one of the new edges.
	for i := 0; i < len(r.wings) && !covered; i++ {
		if w := &r.wings[i]; !w.touches(v) {
			distance = min(distance, squaredDistanceToSegment(toV, w.toA), squaredDistanceToSegment(toV, w.toB))
		}
	}
	r.lostArea = 0
	if newArea < erosion*r.area {
		r.lostArea = r.area - newArea
	}
	return distanceWeight * distance, appearance + r.lostArea
}

// vertexAt returns the vertex at point v that takes over from one of u's. Each vanishing triangle pairs a
// vertex of u with one of v, and the best match wins. So each side of a seam keeps its own UVs and normals.
func (s *simplifier) vertexAt(v, vertex uint32) (match uint32) {
	least := math.Inf(1)
	for i := 0; i < len(s.ring.wings) && least > 0; i++ {
		if w := &s.ring.wings[i]; w.touches(v) {
			if jump := saturate(s.jump(vertex, w.u.vertex, s.ring.area), math.MaxFloat64); jump < least {
				least, match = jump, w.a.vertex
				if w.b.point == v {
					match = w.b.vertex
				}
			}
		}
	}
	return match
}
