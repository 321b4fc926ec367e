package lamps

import (
	"image"
	"math/bits"
	"slices"
)

// tiles hands out squares of the atlas whose sides are powers of two. It is a buddy allocator
// in two dimensions: a square splits into four, and the four merge again when all are free.
type tiles struct {
	free [16][]image.Point // free[n] has the corners of the free squares of side 2^n.
}

func level(size int) int { return bits.Len(uint(size)) - 1 }

// quarters returns the corners of the four squares of some size that make up a larger one.
func quarters(corner image.Point, size int) [4]image.Point {
	return [4]image.Point{corner, corner.Add(image.Pt(size, 0)), corner.Add(image.Pt(0, size)), corner.Add(image.Pt(size, size))}
}

// take returns the corner of a free square. It splits a larger square only if it must.
func (t *tiles) take(size int) (corner image.Point, ok bool) {
	if level(size) == len(t.free) {
		return corner, false
	}
	free := &t.free[level(size)]
	if len(*free) == 0 {
		parent, ok := t.take(2 * size)
		if !ok {
			return corner, false
		}
		four := quarters(parent, size)
		*free = append(*free, four[:]...)
	}
	corner = (*free)[0]
	*free = slices.Delete(*free, 0, 1)
	return corner, true
}

// give frees a square.
func (t *tiles) give(corner image.Point, size int) {
	free, parent := &t.free[level(size)], corner.Div(2*size).Mul(2*size)
	*free = append(*free, corner)
	four := quarters(parent, size)
	for _, buddy := range four {
		if !slices.Contains(*free, buddy) {
			return
		}
	}
	*free = slices.DeleteFunc(*free, func(p image.Point) bool { return slices.Contains(four[:], p) })
	t.give(parent, 2*size)
}

// takeAll fills corners with squares of one size. If there is not room for all, it takes none.
func (t *tiles) takeAll(corners []image.Point, size int) (ok bool) {
	for i := range corners {
		if corners[i], ok = t.take(size); !ok {
			t.giveAll(corners[:i], size)
			return false
		}
	}
	return true
}

func (t *tiles) giveAll(corners []image.Point, size int) {
	for _, corner := range corners {
		t.give(corner, size)
	}
}
