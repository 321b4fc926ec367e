// Package picturediff finds where two renders differ, says so in words, and
// draws them beside their difference.
package picturediff

import (
	"cmp"
	"image"
	"math"
	"slices"
)

const (
	// blockSize is the side, in pixels, of the squares that are compared. Single
	// pixels flip at edges with the order of draws and the rounding of a matrix.
	blockSize = 4
	// DefaultLevels is about the least difference, of 255, that can be seen side by side.
	DefaultLevels = 6
	channels      = 3
)

// Difference is how one picture departs from another of the same size.
type Difference struct {
	Share   float64  // of the picture that differs, from 0 to 1
	Regions []Region // largest first

	size image.Point
}

// Region is a patch of touching blocks that differ.
type Region struct {
	Bounds image.Rectangle // in pixels
	Blocks int

	shift [channels]float64 // summed over the blocks, as is unsigned
	total float64
}

// Compare finds the blocks whose mean colours are more than levels apart in some channel.
func Compare(got, want *image.NRGBA, levels float64) Difference {
	shifts := map[image.Point][channels]float64{}
	size, count := want.Rect.Size(), 0
	var order []image.Point
	for y := 0; y < size.Y; y += blockSize {
		for x := 0; x < size.X; x += blockSize {
			at := image.Pt(x, y)
			if shift := meanShift(got, want, block(at).Intersect(want.Rect)); largest(shift) > levels {
				shifts[at], order = shift, append(order, at)
			}
			count++
		}
	}
	d := Difference{Share: float64(len(shifts)) / float64(count), size: size}
	for _, at := range order {
		if region := takeRegion(shifts, at); region.Blocks > 0 {
			region.Bounds = region.Bounds.Intersect(want.Rect)
			d.Regions = append(d.Regions, region)
		}
	}
	slices.SortStableFunc(d.Regions, func(a, b Region) int { return cmp.Compare(b.Blocks, a.Blocks) })
	return d
}

func block(at image.Point) image.Rectangle {
	return image.Rect(at.X, at.Y, at.X+blockSize, at.Y+blockSize)
}

func meanShift(got, want *image.NRGBA, area image.Rectangle) (shift [channels]float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			a, b := got.Pix[got.PixOffset(x, y):], want.Pix[want.PixOffset(x, y):]
			for i := range shift {
				shift[i] += float64(a[i]) - float64(b[i])
			}
		}
	}
	for i := range shift {
		shift[i] /= float64(area.Dx() * area.Dy())
	}
	return shift
}

func largest(shift [channels]float64) float64 {
	return max(math.Abs(shift[0]), math.Abs(shift[1]), math.Abs(shift[2]))
}

// takeRegion removes from shifts the block at start and all that touch it, corners included.
func takeRegion(shifts map[image.Point][channels]float64, start image.Point) (region Region) {
	for pending := []image.Point{start}; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		shift, differs := shifts[at]
		if !differs {
			continue
		}
		delete(shifts, at)
		region.Bounds, region.Blocks, region.total = region.Bounds.Union(block(at)), region.Blocks+1, region.total+largest(shift)
		for i := range shift {
			region.shift[i] += shift[i]
		}
		for i := range 3 * 3 {
			pending = append(pending, at.Add(image.Pt(i%3-1, i/3-1).Mul(blockSize)))
		}
	}
	return region
}

// Mean returns the mean absolute difference, of 255, between the colours of two pictures of one size. It goes pixel by pixel.
func Mean(a, b *image.NRGBA) float64 {
	sum := 0.0
	for y := a.Rect.Min.Y; y < a.Rect.Max.Y; y++ {
		for x := a.Rect.Min.X; x < a.Rect.Max.X; x++ {
			for _, shift := range meanShift(a, b, image.Rect(x, y, x+1, y+1)) {
				sum += math.Abs(shift)
			}
		}
	}
	return sum / float64(channels*a.Rect.Dx()*a.Rect.Dy())
}
