// Package vertexcache orders triangles for the GPU's post-transform vertex cache. The GPU keeps the last few
// results of the vertex shader, so a vertex is shaded less often if its triangles are drawn close together.
//
// The method is Tipsify (Sander, Nehab and Barczak, 2007). It draws all the triangles round one vertex, as
// a fan, and then moves to a neighbour that is still in the cache.
package vertexcache

import "math"

// Version goes up whenever the order changes, since orders are cached on disk.
const Version = 1

// size is how many vertices the modelled cache holds, first in, first out. GPUs differ,
// and an order for a small cache also suits a larger one, while the reverse does not hold.
const size = 16

const none = math.MaxUint32

// Optimizer orders lists of triangles that share one array of vertices, such as a mesh's levels of detail.
// A list takes time in proportion to its own length, however many vertices there are.
type Optimizer struct {
	vertices []vertex
	misses   int // The number of cache misses so far serves as a clock.
}

type vertex struct {
	live    uint32 // live counts the vertex's triangles that are still to be drawn.
	corner  uint32 // corner is the first place in the index list that names the vertex.
	entered int    // entered is the time at which the vertex last entered the cache.
}

// New returns an optimizer for indices that are less than vertexCount.
func New(vertexCount int) *Optimizer { return &Optimizer{vertices: make([]vertex, vertexCount)} }

// Optimize returns the same triangles in a better order, or indices itself if it finds none. It never changes indices.
func (o *Optimizer) Optimize(indices []uint32) []uint32 {
	if ordered := o.tipsify(indices); o.countMisses(ordered) < o.countMisses(indices) {
		return ordered
	}
	return indices
}

func (o *Optimizer) countMisses(indices []uint32) int {
	o.flush()
	before := o.misses
	for _, index := range indices {
		o.use(&o.vertices[index])
	}
	return o.misses - before
}

// flush empties the cache, by making every vertex too old for it.
func (o *Optimizer) flush() { o.misses += size }

// age returns how many vertices have entered the cache after v.
func (o *Optimizer) age(v *vertex) int { return o.misses - v.entered }

func (o *Optimizer) use(v *vertex) {
	if o.age(v) >= size {
		o.misses++
		v.entered = o.misses
	}
}

// tipsify makes at most one fan for each vertex, and looks at each corner a fixed number of times.
func (o *Optimizer) tipsify(indices []uint32) []uint32 {
	o.flush()
	nextCorner, drawn := o.linkCorners(indices), make([]bool, len(indices)/3)
	ordered, recent := make([]uint32, 0, len(indices)), make([]uint32, 0, len(indices))
	var fan []uint32
	for unvisited := indices; len(ordered) < len(indices); {
		centre := o.bestNeighbour(fan)
		// At a dead end, go back to the latest vertex that has triangles left, or else on to another piece of the mesh.
		for centre == nil || centre.live == 0 {
			if last := len(recent) - 1; last >= 0 {
				centre, recent = &o.vertices[recent[last]], recent[:last]
			} else {
				centre, unvisited = &o.vertices[unvisited[0]], unvisited[1:]
			}
		}
		start := len(ordered)
		for corner := centre.corner; corner != none; corner = nextCorner[corner] {
			if triangle := corner / 3; !drawn[triangle] {
				drawn[triangle] = true
				ordered = append(ordered, indices[3*triangle:][:3]...)
			}
		}
		fan = ordered[start:]
		for _, index := range fan {
			o.vertices[index].live--
			o.use(&o.vertices[index])
		}
		recent = append(recent, fan...)
	}
	return ordered
}

// linkCorners chains the corners of each vertex into a list, and returns each corner's successor.
func (o *Optimizer) linkCorners(indices []uint32) []uint32 {
	next := make([]uint32, len(indices))
	for corner := len(indices) - 1; corner >= 0; corner-- {
		v := &o.vertices[indices[corner]]
		if v.live == 0 { // The vertex may still have its list from an earlier call.
			v.corner = none
		}
		next[corner], v.corner = v.corner, uint32(corner)
		v.live++
	}
	return next
}

// bestNeighbour chooses the next centre among the vertices of a fan. The oldest is the best, since it is
// about to leave the cache, provided that it stays for its whole fan. A triangle adds at most two vertices.
func (o *Optimizer) bestNeighbour(fan []uint32) (best *vertex) {
	highest := -1
	for _, index := range fan {
		v, priority := &o.vertices[index], 0
		if o.age(v)+2*int(v.live) < size {
			priority = 1 + o.age(v)
		}
		if v.live > 0 && priority > highest {
			best, highest = v, priority
		}
	}
	return best
}
