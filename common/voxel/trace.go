package voxel

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/geom"
)

// Block returns what is at a position, as of the latest Update. It is generated
// on the spot, since no chunk keeps its blocks once it is meshed.
func (w *World) Block(at Position) block.ID {
	if w.source == nil || at[1] < bottom || at[1] >= top {
		return block.Air
	}
	w.source.fill(&w.probe, at[0], at[2], 1, 1, 1)
	return w.probe.cells[at[1]-bottom]
}

// Hit is where a ray meets a block.
type Hit struct {
	Block, Before Position // Before is where the ray was last
	Point         mgl32.Vec3
}

// Trace returns the first block within some metres along a ray that differs from
// the one it starts in and is not air. So it works under water too.
func (w *World) Trace(ray geom.Ray, reach float32) (Hit, bool) {
	ray.Direction = geom.Normalize(ray.Direction)
	at := blockAt(ray.Origin)
	medium := w.Block(at)
	for w.source != nil {
		// Step over whichever of the block's three far sides the ray reaches first.
		next, first := at, float32(math.Inf(1))
		for axis, pace := range ray.Direction {
			step, side := 1, at.Corner()[axis]+1
			if pace < 0 {
				step, side = -1, side-1
			}
			if t := (side - ray.Origin[axis]) / pace; pace != 0 && t < first {
				next, first = at, t
				next[axis] += step
			}
		}
		if first > reach || !(Position{next[0], 0, next[2]}).Editable() || next[1] < -extent || next[1] > extent {
			break
		}
		id := w.Block(next)
		if id != medium && id != block.Air {
			return Hit{Block: next, Before: at, Point: ray.At(first)}, true
		}
		at, medium = next, id
	}
	return Hit{}, false
}
