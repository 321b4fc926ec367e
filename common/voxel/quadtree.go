package voxel

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/profile"
)

// node is a column's place in a quadtree. It is drawn itself, or its children are.
type node struct {
	column
	root     *root
	children []*node // four, or one if they are near, or none

	loaded bool // it has chunks, though perhaps from before an edit
	fresh  bool
	ticket uint64 // of the job that is building it, or 0
	chunks []Chunk
	piece  piece

	// The two slices start out here. A visit spends its time waiting for memory.
	childRoom [4]*node
	chunkRoom [3]Chunk
}

// root is the top of one tree, with the chunks that its latest visit listed.
type root struct {
	top    *node
	listed []Chunk
	due    bool // something in it has changed, or is still to be asked for
}

// turns is the number of plans that it takes to visit every root after the eye has moved.
// To visit them all at once would take longer than all the rest of a frame.
const turns = 4

// wish is a node that should be built.
type wish struct {
	node     *node
	distance int // squared
}

// quadtree decides which columns should exist, and which of those that do to draw.
type quadtree struct {
	pool       pool
	roots      map[tile]*root
	spare      []*node
	spareRoots []*root
	around     []tile // offsets from the eye's root, nearest first

	eye             Position
	reach           Range
	turn, turnsOwed int
	table           []Chunk
	wishes          []wish
	changes         []geom.Box // where chunks have been shown or hidden
}

const (
	rootWidth = Size << topLevel
	// hilltops is the height above which the eye counts as further from everything.
	hilltops = 96
)

// distance returns the square of that from the eye to a column's nearest point. Along any
// line of sight it only grows, so sight passes from fine columns to coarse and never back.
func (q *quadtree) distance(c column) int {
	dx, dz := max(c.x-q.eye[0], q.eye[0]-c.x-c.width(), 0), max(c.z-q.eye[2], q.eye[2]-c.z-c.width(), 0)
	return dx*dx + dz*dz
}

func (q *quadtree) shouldSplit(n *node, distance int) bool {
	within, above := q.reach.Near, max(q.eye[1]-hilltops, 0)
	if n.level > 0 {
		within = q.reach.Fine << (n.level - 1)
	}
	return n.level > nearLevel && distance+above*above < within*within
}

// plan lists the chunks to draw from near to far, frees what is no longer needed, and wishes
// for what is missing. With whole, it takes all the turns that are owed at once.
func (q *quadtree) plan(reach Range, whole bool) {
	defer profile.Begin("plan").End()
	for _, left := range q.wishes {
		left.node.root.due = true
	}
	whole = whole && q.turnsOwed > 0 || reach != q.reach
	q.reach, q.table, q.wishes = reach, q.table[:0], q.wishes[:0]
	for at, r := range q.roots {
		if q.distance(r.top.column) >= reach.Far*reach.Far {
			q.uproot(at)
		}
	}
	home := tile{floorDiv(q.eye[0], rootWidth), floorDiv(q.eye[2], rootWidth)}
	for _, offset := range q.offsets(reach.Far/rootWidth + 1) {
		at := tile{home[0] + offset[0], home[1] + offset[1]}
		c := column{at[0] * rootWidth, at[1] * rootWidth, topLevel}
		if q.distance(c) >= reach.Far*reach.Far || !(Position{c.x, 0, c.z}).Editable() {
			continue
		}
		r := q.rootAt(at, c)
		if r.due || whole || q.turnsOwed > 0 && (at[0]+2*at[1]+q.turn)%turns == 0 {
			r.due, r.listed = false, r.listed[:0]
			q.visit(r.top, true)
		}
		q.table = append(q.table, r.listed...)
	}
	if q.turn, q.turnsOwed = q.turn+1, max(q.turnsOwed-1, 0); whole {
		q.turnsOwed = 0
	}
	slices.SortFunc(q.wishes, func(a, b wish) int { return cmp.Compare(a.distance, b.distance) })
}

func (q *quadtree) rootAt(at tile, c column) *root {
	r := q.roots[at]
	if r == nil {
		r = reuse(&q.spareRoots)
		r.top, r.due, q.roots[at] = q.newNode(c, r), true, r
	}
	return r
}

func (q *quadtree) uproot(at tile) {
	q.release(q.roots[at].top)
	q.spareRoots = append(q.spareRoots, q.roots[at])
	delete(q.roots, at)
}

// reuse takes a value from a list of spare ones, or makes one.
func reuse[T any](spare *[]*T) *T {
	last := len(*spare) - 1
	if last < 0 {
		return new(T)
	}
	value := (*spare)[last]
	*spare = (*spare)[:last]
	return value
}

func (q *quadtree) offsets(radius int) []tile {
	if side := 2*radius + 1; len(q.around) != side*side {
		q.around = q.around[:0]
		for i := range side * side {
			q.around = append(q.around, tile{i/side - radius, i%side - radius})
		}
		slices.SortStableFunc(q.around, func(a, b tile) int { return cmp.Compare(a[0]*a[0]+a[1]*a[1], b[0]*b[0]+b[1]*b[1]) })
	}
	return q.around
}

// visit lists a node's chunks or its descendants', and reports whether they cover all its ground.
// What is there stays until all that replaces it has come, so a change of detail leaves no hole.
// Under a node that is not wanted any more, nothing new is asked for.
func (q *quadtree) visit(n *node, wanted bool) (covered bool) {
	distance := q.distance(n.column)
	if distance >= q.reach.Far*q.reach.Far {
		q.prune(n)
		q.unload(n)
		return true
	}
	split := wanted && q.shouldSplit(n, distance)
	if split {
		q.branch(n)
	} else if wanted && !n.fresh && n.ticket == 0 {
		q.wishFor(n, distance)
	}
	if !split && n.loaded {
		q.prune(n)
	}
	start := len(n.root.listed)
	covered = len(n.children) > 0
	for i := range n.children {
		covered = q.visit(n.children[i^q.nearestChild(n)], split) && covered
	}
	switch {
	case covered && split:
		q.unload(n)
	case !covered && n.loaded:
		n.root.listed, covered = append(n.root.listed[:start], n.chunks...), true
	}
	return covered
}

func (q *quadtree) wishFor(n *node, distance int) {
	if len(q.wishes) < 4*maxJobs {
		q.wishes = append(q.wishes, wish{n, distance})
	} else {
		n.root.due = true // it can wait, since it is further off
	}
}

func (q *quadtree) nearestChild(n *node) (index int) {
	if n.level > 0 && q.eye[0] >= n.x+n.width()/2 {
		index |= 1
	}
	if n.level > 0 && q.eye[2] >= n.z+n.width()/2 {
		index |= 2
	}
	return index
}

func (q *quadtree) branch(n *node) {
	count, half := 4, n.width()/2
	if n.level == 0 {
		count = 1
	}
	for i := len(n.children); i < count; i++ {
		n.children = append(n.children, q.newNode(column{n.x + i%2*half, n.z + i/2*half, n.level - 1}, n.root))
	}
}

func (q *quadtree) newNode(c column, r *root) *node {
	n := reuse(&q.spare)
	if n.column, n.root = c, r; n.chunks == nil {
		n.children, n.chunks = n.childRoom[:0], n.chunkRoom[:0]
	}
	return n
}

func (q *quadtree) unload(n *node) {
	if !n.loaded && n.ticket == 0 {
		return
	}
	q.noteChange(n)
	q.pool.free(n.piece)
	n.loaded, n.fresh, n.ticket, n.chunks, n.piece = false, false, 0, n.chunks[:0], piece{}
}

// noteChange is called when a node gains or loses its chunks. A loaded node hides its descendants, so they change too.
func (q *quadtree) noteChange(n *node) {
	for _, chunk := range n.chunks {
		q.changes = append(q.changes, geom.Box{Min: chunk.Origin, Max: chunk.Origin.Add(mgl32.Vec3{Size, Size, Size}.Mul(chunk.Scale))})
	}
	for _, child := range n.children {
		q.noteChange(child)
	}
}

func (q *quadtree) prune(n *node) {
	for _, child := range n.children {
		q.release(child)
	}
	n.children = n.children[:0]
}

func (q *quadtree) release(n *node) {
	q.prune(n)
	q.unload(n)
	q.spare = append(q.spare, n)
}

func (q *quadtree) clear() {
	for at := range q.roots {
		q.uproot(at)
	}
	q.table, q.wishes = q.table[:0], q.wishes[:0]
}

// load gives a node its geometry, unless the pool has no room.
func (q *quadtree) load(n *node, b *built) bool {
	room, ok := q.pool.put(b.words)
	if n.ticket, n.root.due = 0, true; !ok {
		return false
	}
	q.unload(n)
	n.loaded, n.fresh, n.chunks, n.piece = true, true, append(n.chunks, b.chunks...), room
	for i := range n.chunks {
		n.chunks[i].First += uint32(room.Offset / wordBytes)
	}
	q.noteChange(n)
	return true
}

// outdate has every column built again that holds a block or borders on it.
func (q *quadtree) outdate(at Position) {
	const border = 1 << topLevel
	if max(at[0], at[2]) > 2*extent || min(at[0], at[2]) < -2*extent { // a file may say anything, and the sums below would overflow
		return
	}
	for x := floorDiv(at[0]-border, rootWidth); x*rootWidth <= at[0]+border; x++ {
		for z := floorDiv(at[2]-border, rootWidth); z*rootWidth <= at[2]+border; z++ {
			if r := q.roots[tile{x, z}]; r != nil {
				r.due = true
				r.top.outdate(at)
			}
		}
	}
}

func (n *node) outdate(at Position) {
	if x, z := at[0]-n.x, at[2]-n.z; min(x, z) >= -n.scale() && max(x, z) < n.width()+n.scale() {
		n.fresh, n.ticket = false, 0
		for _, child := range n.children {
			child.outdate(at)
		}
	}
}
