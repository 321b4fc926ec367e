package detail

import (
	"math"
	"slices"
)

// ring is the one-ring of the point that may collapse: its triangles and its neighbours. Positions in
// it are relative to that point.
type ring struct {
	centre     vector
	wings      []wing
	neighbours []neighbour // The cheapest come first.
	area       float64
	normal     vector
}

type wing struct {
	triangle    uint32
	u, a, b     corner
	toA, toB    vector
	normal      vector
	replacement uint32
}

func (w *wing) has(point uint32) bool { return w.a.point == point || w.b.point == point }

type neighbour struct {
	point uint32
	cost  float64
}

func (s *simplifier) gather(u uint32, fan []uint32) {
	r := &s.ring
	r.centre, r.area, r.normal = s.positions[u], 0, vector{}
	r.wings, r.neighbours = slices.Grow(r.wings[:0], len(fan))[:len(fan)], r.neighbours[:0]
	for k, i := range fan {
		w := &r.wings[k]
		first, a, b := s.triangles[i].from(u)
		w.triangle, w.u, w.a, w.b = i, *first, *a, *b
		w.toA, w.toB = s.positions[a.point].sub(r.centre), s.positions[b.point].sub(r.centre)
		w.normal = w.toA.cross(w.toB)
		r.normal = r.normal.add(w.normal)
		r.area += math.Sqrt(w.normal.squared()) / 2
		s.addNeighbour(u, a.point)
		s.addNeighbour(u, b.point)
	}
}

func (s *simplifier) addNeighbour(u, v uint32) {
	r := &s.ring
	for _, n := range r.neighbours {
		if n.point == v {
			return
		}
	}
	cost := quadricGain*s.points[u].quadric.at(s.positions[v]) + 1e-8*s.positions[v].sub(r.centre).squared()
	i := len(r.neighbours)
	r.neighbours = append(r.neighbours, neighbour{})
	for ; i > 0 && r.neighbours[i-1].cost > cost; i-- {
		r.neighbours[i] = r.neighbours[i-1]
	}
	r.neighbours[i] = neighbour{v, cost}
}

// measure returns the cost of moving the ring's centre onto v, or infinity if a triangle would flip.
func (s *simplifier) measure(v uint32, best float64) float64 {
	r := &s.ring
	toV := s.positions[v].sub(r.centre)
	distance, appearance, covered := toV.squared(), 0.0, false
	var sides [][2]uint32
	for i := range r.wings {
		if w := &r.wings[i]; w.a.point == v {
			sides = append(sides, [2]uint32{w.u.vertex, w.a.vertex})
		} else if w.b.point == v {
			sides = append(sides, [2]uint32{w.u.vertex, w.b.vertex})
		}
	}
	for i := range r.wings {
		w := &r.wings[i]
		if w.has(v) {
			continue
		}
		normal := w.toA.sub(toV).cross(w.toB.sub(toV))
		squared := normal.squared()
		before := w.normal.add(r.normal.scale(1e-4))
		if turn := normal.dot(before); turn <= 0 || turn*turn < 0.0625*squared*before.squared() {
			return math.Inf(1)
		}
		weightV, weightA := normal.dot(w.normal)/squared, normal.dot(w.toB.cross(toV))/squared
		weightB := 1 - weightV - weightA
		if weightA >= 0 && weightB >= 0 {
			height := normal.dot(toV)
			distance, covered = min(distance, height*height/squared), true
		}
		w.replacement = sides[0][1]
		if w.u.vertex != sides[0][0] {
			least := math.Inf(1)
			for _, side := range sides {
				if jump := s.jump(w.u.vertex, side[0], r.area); jump < least {
					least, w.replacement = jump, side[1]
				}
			}
		}
		contrast := s.contrast(w.u.vertex, w.replacement, w.a.vertex, w.b.vertex, float32(weightA), float32(weightB), r.area)
		if !(contrast < maxContrast) {
			contrast = maxContrast
		}
		appearance += contrast * math.Sqrt(squared) / 2
		if appearance > best {
			return appearance
		}
	}
	if !covered {
		for _, n := range r.neighbours {
			distance = min(distance, squaredDistanceToSegment(toV, s.positions[n.point].sub(r.centre)))
		}
	}
	return max(distance, appearance)
}
