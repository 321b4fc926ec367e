package voxel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/internal/suballoc"
)

// A picture that is less than SmallPicture pixels high needs no more than SmallDistance blocks of landscape.
const (
	SmallPicture  = 360
	SmallDistance = 256
)

// Viewer streams a landscape round the camera of one view. The first view that is not secondary streams the scene's world itself.
// Every other streams a copy, with a smaller pool. So no view changes what another shows, and none keeps work for one that has paused.
type Viewer struct {
	*World // This is the world whose chunks the view draws.

	original  *World
	secondary bool
	reach     Range // The copy's Range was last set to this.
}

// NewViewer returns a viewer of the world. Close it before the world.
func (w *World) NewViewer(secondary bool) *Viewer {
	return &Viewer{World: w, original: w, secondary: secondary}
}

// Follow is [World.Update] for a view whose picture is some pixels high. Draw the view after each call.
func (v *Viewer) Follow(settings *Settings, eye mgl32.Vec3, height uint32, wait bool) {
	original := v.original
	if original.viewer == nil && !v.secondary {
		v.switchTo(original)
		original.viewer = v
	}
	if original.viewer != v {
		reach, bytes := original.Range, original.PoolBytes()/4
		if v.secondary && height < SmallPicture {
			small := RangeOf(SmallDistance, 0)
			reach, bytes = Range{Near: min(reach.Near, small.Near), Fine: min(reach.Fine, small.Fine), Far: min(reach.Far, small.Far)}, bytes/16
		}
		if v.World == original || v.PoolBytes() != bytes {
			v.switchTo(original.copyWithPool(bytes))
		}
		if reach != v.reach { // Otherwise the copy keeps the distance that a full pool has left it.
			v.Range, v.reach = reach, reach
		}
		original.track(settings) // Digging asks the original, even while its own view is not drawn.
		v.blocks = original.blocks
	}
	v.Update(settings, eye, wait)
}

// copyWithPool returns a world with the same blocks and no chunks.
func (w *World) copyWithPool(bytes uint64) *World {
	config := w.config
	config.PoolBytes = bytes
	return &World{
		config: config, blocks: w.blocks, warned: w.warned, unwatch: func() {},
		tree: quadtree{roots: map[tile]*root{}, pool: pool{spans: suballoc.New(bytes)}},
	}
}

// switchTo ends the viewer's copy, if it has one. The next world reports the copy's chunks as changes, since they vanish.
func (v *Viewer) switchTo(next *World) {
	if v.World != v.original {
		v.tree.clear()
		next.tree.changes = append(next.tree.changes, v.tree.changes...)
		v.World.Close()
	}
	v.World, v.reach = next, Range{}
}

// Close ends the viewer. The pool's buffer goes with its view, so the next viewer of the original streams every chunk again.
func (v *Viewer) Close() {
	if v.World != v.original {
		v.World.Close()
	} else if v.viewer == v {
		v.tree.clear()
		v.viewer = nil
	}
}
