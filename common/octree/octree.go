// Package octree finds the entities whose boxes are in a frustum or along a ray,
// without looking at the rest.
//
// It is a loose octree. Each node is a cube that is split into eight, and an
// item goes by its centre into the smallest cube that is at least its own size.
// So it may poke out by half a cube, and a search tests the box around what a
// node holds instead. In return no item straddles a boundary, and most moves stay in one node.
package octree

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

const (
	rootHalf     = 1 << 17 // metres. What lies further out stays in the root, and is always tested
	smallestHalf = 0.25    // metres; so many items in one place do not split a node for ever
	leafItems    = 48      // a leaf with more is split
)

// Tree holds one box for each of some entities. The zero value is empty. It must
// not be changed during a search.
type Tree struct {
	root   node
	places []place // by entity index
	queue  queue
}

type item struct {
	box geom.Box
	id  entity.ID
}

type place struct {
	node *node // nil if the entity is not in the tree
	slot int
}

type node struct {
	center   mgl32.Vec3
	half     float32
	bounds   geom.Box // around all that has been here or below since it was last empty
	items    []item
	count    int // of items here and below
	split    bool
	parent   *node
	children [8]*node
}

// Len returns the number of boxes.
func (t *Tree) Len() int { return t.root.count }

// Set adds an entity's box, or moves it.
func (t *Tree) Set(id entity.ID, box geom.Box) {
	t.root.half = rootHalf
	if missing := id.Index() + 1 - len(t.places); missing > 0 {
		t.places = append(t.places, make([]place, missing)...)
	}
	old := t.places[id.Index()]
	if n := old.node; n != nil && (n.parent == nil || fits(&box, n.center, n.half)) && n.childFor(&box) < 0 {
		n.items[old.slot] = item{box, id}
		for ; n != nil && n.bounds.Union(box) != n.bounds; n = n.parent {
			n.bounds = n.bounds.Union(box)
		}
		return
	}
	t.take(old)
	t.insert(&t.root, item{box, id})
}

// Remove takes out an entity's box, if it has one.
func (t *Tree) Remove(id entity.ID) {
	if _, ok := t.Box(id); ok {
		t.take(t.places[id.Index()])
	}
}

// Box returns an entity's box, if it has one.
func (t *Tree) Box(id entity.ID) (geom.Box, bool) {
	if id.Index() < len(t.places) {
		if p := t.places[id.Index()]; p.node != nil && p.node.items[p.slot].id == id {
			return p.node.items[p.slot].box, true
		}
	}
	return geom.EmptyBox(), false
}

// fits reports whether a box belongs in a cube. A box with a NaN fits none.
func fits(box *geom.Box, center mgl32.Vec3, half float32) bool {
	for i := range 3 {
		middle, size := (box.Min[i]+box.Max[i])/2, box.Max[i]-box.Min[i]
		if inside := mgl32.Abs(middle-center[i]) <= half && size <= 2*half; !inside {
			return false
		}
	}
	return true
}

// childFor returns the octant that a box should go down into, or -1.
func (n *node) childFor(box *geom.Box) int {
	if !n.split {
		return -1
	}
	octant := 0
	for i := range 3 {
		if (box.Min[i]+box.Max[i])/2 > n.center[i] {
			octant |= 1 << i
		}
	}
	if !fits(box, n.childCenter(octant), n.half/2) {
		return -1
	}
	return octant
}

func (n *node) childCenter(octant int) mgl32.Vec3 {
	center := n.center
	for i := range 3 {
		center[i] += n.half * (float32(octant>>i&1) - 0.5)
	}
	return center
}

func (t *Tree) insert(n *node, it item) {
	n.admit(it.box)
	for octant := n.childFor(&it.box); octant >= 0; octant = n.childFor(&it.box) {
		if n.children[octant] == nil {
			n.children[octant] = &node{center: n.childCenter(octant), half: n.half / 2, parent: n}
		}
		n = n.children[octant]
		n.admit(it.box)
	}
	t.places[it.id.Index()] = place{n, len(n.items)}
	n.items = append(n.items, it)

	if !n.split && len(n.items) > leafItems && n.half > smallestHalf {
		items := n.items
		n.split, n.items, n.count = true, nil, 0
		for _, it := range items {
			t.insert(n, it)
		}
	}
}

func (n *node) admit(box geom.Box) {
	if n.count++; n.count == 1 {
		n.bounds = box
	}
	n.bounds = n.bounds.Union(box)
}

// take removes the item at a place. An empty node is kept while its parent has
// other items, so that something moving to and fro does not make it again and again.
func (t *Tree) take(p place) {
	n := p.node
	if n == nil {
		return
	}
	last := len(n.items) - 1
	t.places[n.items[last].id.Index()].slot = p.slot
	t.places[n.items[p.slot].id.Index()] = place{}
	n.items[p.slot] = n.items[last]
	n.items = n.items[:last]
	for ; n != nil; n = n.parent {
		if n.count--; n.count == 0 {
			n.split, n.children = false, [8]*node{}
		}
	}
}
