package octree

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// InFrustum yields the entities whose boxes the frustum touches.
func (t *Tree) InFrustum(f *geom.Frustum) iter.Seq[entity.ID] {
	return func(yield func(entity.ID) bool) { t.root.inFrustum(f[:], yield) }
}

// inFrustum hands down only the planes that cut through a node. Most nodes are
// cut by one or none, and with none there is nothing left to test.
func (n *node) inFrustum(planes []geom.Plane, yield func(entity.ID) bool) bool {
items:
	for i := range n.items {
		it := &n.items[i]
		for p := range planes {
			if planes[p].Excludes(&it.box) {
				continue items
			}
		}
		if !yield(it.id) {
			return false
		}
	}
	if !n.split {
		return true
	}
	var room geom.Frustum
children:
	for _, child := range n.children {
		if child == nil || child.count == 0 {
			continue
		}
		cutting := 0
		for p := range planes {
			if planes[p].Excludes(&child.bounds) {
				continue children
			}
			if !planes[p].Holds(&child.bounds) {
				room[cutting] = planes[p]
				cutting++
			}
		}
		if !child.inFrustum(room[:cutting], yield) {
			return false
		}
	}
	return true
}

// AlongRay yields the entities whose boxes the ray hits, each with the t at which
// it enters, nearest first. It does only the work for those that are asked for.
func (t *Tree) AlongRay(ray geom.Ray) iter.Seq2[entity.ID, float32] {
	return func(yield func(entity.ID, float32) bool) {
		// Nothing in a node is nearer than the node, so whatever is nearest in the queue is next.
		waiting := t.queue[:0]
		waiting.push(candidate{node: &t.root})
		t.queue = nil // a search within this one gets its own
		defer func() { t.queue = waiting }()
		for len(waiting) > 0 {
			next := waiting.pop()
			if next.node == nil {
				if !yield(next.id, next.t) {
					return
				}
				continue
			}
			for _, it := range next.node.items {
				if enter, hit := ray.HitBox(it.box); hit {
					waiting.push(candidate{t: enter, id: it.id})
				}
			}
			for _, child := range next.node.children {
				if child == nil || child.count == 0 {
					continue
				}
				if enter, hit := ray.HitBox(child.bounds); hit {
					waiting.push(candidate{t: enter, node: child})
				}
			}
		}
	}
}

// Cells yields the cube of each node that holds items of its own.
func (t *Tree) Cells() iter.Seq[geom.Box] {
	return func(yield func(geom.Box) bool) { t.root.cells(yield) }
}

func (n *node) cells(yield func(geom.Box) bool) bool {
	reach := mgl32.Vec3{n.half, n.half, n.half}
	if len(n.items) > 0 && !yield(geom.Box{Min: n.center.Sub(reach), Max: n.center.Add(reach)}) {
		return false
	}
	for _, child := range n.children {
		if child != nil && !child.cells(yield) {
			return false
		}
	}
	return true
}

// candidate is a node or an item that a ray enters at t.
type candidate struct {
	t    float32
	node *node
	id   entity.ID
}

// queue is a binary heap by t. container/heap would box each element.
type queue []candidate

func (q *queue) push(c candidate) {
	*q = append(*q, c)
	for heap, i := *q, len(*q)-1; i > 0 && heap[i].t < heap[(i-1)/2].t; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (q *queue) pop() candidate {
	heap, last := *q, len(*q)-1
	first := heap[0]
	heap[0], *q = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].t < heap[child].t {
			child++
		}
		if heap[i].t <= heap[child].t {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return first
}
