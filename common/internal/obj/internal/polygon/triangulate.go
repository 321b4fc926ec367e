package polygon

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// stepsPerCorner bounds the search for ears, so that time stays linear in the
// size of the file however tangled a face is.
const stepsPerCorner = 1024

// Triangulator cuts faces into triangles by ear clipping: an ear is a convex
// corner whose triangle holds no other corner, and cutting it off leaves a
// smaller polygon. The zero value is ready, and reuses its memory.
type Triangulator struct {
	ring      []corner
	blockers  grid
	queue     []int32 // corners that may be ears
	left      int     // corners not yet cut off
	steps     int     // what remains of the search's allowance
	triangles []int32
}

// corner is a link in the ring that remains of a face.
type corner struct {
	at             mgl64.Vec2
	previous, next int32
	queued         int32 // how often it is in the queue
	cut            bool
}

// Triangulate returns the n-2 triangles of a face of n >= 3 corners, as places
// in face, valid until the next call. The face may be concave, and may reach a
// hole through a cut. It reports false if it gave up on a tangled face, whose
// triangles then overlap.
func (t *Triangulator) Triangulate(positions []mgl32.Vec3, face []int32) ([]int32, bool) {
	t.triangles = t.triangles[:0]
	if len(face) == 3 {
		t.triangles = append(t.triangles, 0, 1, 2)
		return t.triangles, true
	}
	t.flatten(positions, face)
	start, ok := int32(0), true
	if !t.convex() {
		start, ok = t.clipEars()
	}
	for i := t.ring[start].next; t.ring[i].next != start; i = t.ring[i].next {
		t.triangles = append(t.triangles, start, i, t.ring[i].next)
	}
	return t.triangles, ok
}

// flatten fills the ring with the face as seen along the axis nearest to its
// normal, from the side where it runs counter-clockwise.
func (t *Triangulator) flatten(positions []mgl32.Vec3, face []int32) {
	normal := areaVector(positions, face)
	axis := 0
	for i := range normal {
		if math.Abs(normal[i]) > math.Abs(normal[axis]) {
			axis = i
		}
	}
	x, y := (axis+1)%3, (axis+2)%3
	if normal[axis] < 0 {
		x, y = y, x
	}
	t.ring = t.ring[:0]
	for i, index := range face {
		t.ring = append(t.ring, corner{
			at:       mgl64.Vec2{float64(positions[index][x]), float64(positions[index][y])},
			previous: int32(i - 1),
			next:     int32(i + 1),
		})
	}
	last := int32(len(face) - 1)
	t.ring[0].previous, t.ring[last].next = last, 0
}

func (t *Triangulator) convex() bool {
	for i := range t.ring {
		if turn(t.triangle(int32(i))) <= 0 {
			return false
		}
	}
	return true
}

// clipEars cuts until a triangle is left or the allowance is spent, and returns
// a corner that is still in the ring.
func (t *Triangulator) clipEars() (start int32, finished bool) {
	t.left, t.steps = len(t.ring), len(t.ring)*stepsPerCorner

	// If any corner lies in a triangle then one that is not convex does.
	t.blockers.reset(t.ring)
	for i := range int32(len(t.ring)) {
		if turn(t.triangle(i)) <= 0 {
			t.blockers.add(i, t.ring[i].at)
		}
	}
	for t.left > 3 && t.steps > 0 {
		before := t.left
		start = t.clipRound(start)
		if t.left == before { // no ear, so the outline crosses itself or has no area
			start = t.cut(t.thinnest(start))
		}
	}
	return start, t.left == 3
}

// clipRound tries every corner, and again each one whose neighbour was cut off.
// Those go to the back of the queue, which keeps triangles small and well shaped.
func (t *Triangulator) clipRound(start int32) int32 {
	t.queue = t.queue[:0]
	for i := start; len(t.queue) < t.left; i = t.ring[i].next {
		t.enqueue(i)
	}
	for head := 0; head < len(t.queue) && t.left > 3 && t.steps > 0; head++ {
		i := t.queue[head]
		t.ring[i].queued--
		if t.ring[i].queued == 0 && t.isEar(i) {
			start = t.cut(i)
			t.enqueue(t.ring[i].previous)
			t.enqueue(t.ring[i].next)
		}
	}
	return start
}

func (t *Triangulator) enqueue(i int32) {
	t.ring[i].queued++
	t.queue = append(t.queue, i)
}

func (t *Triangulator) isEar(i int32) bool {
	t.steps--
	a, b, c := t.triangle(i)
	if area := turn(a, b, c); area <= 0 {
		// A repeated point, or the tip of a spike with no width, covers nothing.
		return area == 0 && b.Sub(a).Dot(c.Sub(b)) <= 0
	}
	for first := range t.blockers.under(a, b, c) {
		t.steps--
		for j := first; j != none; j = t.blockers.next[j] {
			t.steps--
			if !t.ring[j].cut && blocks(t.ring[j].at, a, b, c) {
				return false
			}
		}
	}
	return true
}

// blocks reports whether p lies in or on a triangle. Its own corners do not
// count: a cut to a hole passes through each of its ends twice.
func blocks(p, a, b, c mgl64.Vec2) bool {
	return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c
}

// thinnest returns the corner whose loss changes the area least.
func (t *Triangulator) thinnest(start int32) int32 {
	best, least := start, math.Abs(turn(t.triangle(start)))
	for i := t.ring[start].next; i != start; i = t.ring[i].next {
		if area := math.Abs(turn(t.triangle(i))); area < least {
			best, least = i, area
		}
	}
	return best
}

// cut turns corner i into a triangle, and returns the corner after it.
func (t *Triangulator) cut(i int32) int32 {
	c := &t.ring[i]
	t.triangles = append(t.triangles, c.previous, i, c.next)
	t.ring[c.previous].next, t.ring[c.next].previous = c.next, c.previous
	c.cut = true
	t.left--
	return c.next
}

func (t *Triangulator) triangle(i int32) (a, b, c mgl64.Vec2) {
	return t.ring[t.ring[i].previous].at, t.ring[i].at, t.ring[t.ring[i].next].at
}

// turn returns twice the area of a triangle, negative if it runs clockwise. The
// conversions forbid a fused multiply-add, which would make zero inexact.
func turn(a, b, c mgl64.Vec2) float64 {
	return float64((b[0]-a[0])*(c[1]-a[1])) - float64((b[1]-a[1])*(c[0]-a[0]))
}
