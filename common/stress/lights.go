package stress

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Light is a point light.
type Light struct {
	Position mgl32.Vec3
	Color    mgl32.Vec3 // linear; its brightest channel is 1
	Range    float32    // metres
}

// Lights returns count lights of many colours, spread evenly through a box. The
// more there are the shorter their range, so that about six reach any point.
func Lights(count int, area geom.Box) iter.Seq[Light] {
	size := area.Size()
	reach := lightRange(count, size)
	return func(yield func(Light) bool) {
		for i := 1; i <= count; i++ {
			offset := mgl32.Vec3{size.X() * halton(i, 2), size.Y() * halton(i, 5), size.Z() * halton(i, 3)}
			if !yield(Light{area.Min.Add(offset), hue(halton(i, 7)), reach}) {
				return
			}
		}
	}
}

// lightRange returns the radius of a ball that takes its share of a box. A ball
// that is thicker than the box covers only a disc of it, or a stretch of a line.
func lightRange(count int, size mgl32.Vec3) float32 {
	const overlap, shortest = 6, 0.01 // lights at a point; metres
	slices.Sort(size[:])
	short, middle, long := float64(size[0]), float64(size[1]), float64(size[2])
	share := overlap / float64(max(count, 1))
	ball := math.Cbrt(share * long * middle * short / (math.Pi * 4 / 3))
	disc := math.Sqrt(share * long * middle / math.Pi)
	stretch := share * long / 2
	return float32(max(ball, disc, stretch, shortest))
}

// halton mirrors the digits of index about the point. With a different prime
// base for each axis, that fills a space evenly at any count.
func halton(index, base int) float32 {
	sum, place := 0.0, 1.0
	for ; index > 0; index /= base {
		place /= float64(base)
		sum += place * float64(index%base)
	}
	return float32(sum)
}

// hue returns the pure colour that lies so many turns round the wheel from red.
func hue(turns float32) mgl32.Vec3 {
	channel := func(peak float64) float32 {
		away := math.Abs(math.Remainder(float64(turns)-peak, 1))
		return mgl32.Clamp(float32(2-6*away), 0, 1)
	}
	return mgl32.Vec3{channel(0), channel(1.0 / 3), channel(2.0 / 3)}
}
