package mechanics

import (
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Characters, kinematic bodies and triggers move in fixed steps, perhaps because an ancestor does. Like dynamic bodies, they
// are drawn between their last two poses. Their exact transforms are put back before the next step, so no rule sees a blend.

type smoother struct {
	tracks  *entity.Table[track]
	step    uint64
	blended bool // A frame has been drawn since the last step.
}

// track is the component that holds an entity's local transform after each of the last two steps.
type track struct {
	previous, current geom.Transform
	shown             geom.Transform // The entity was given this transform. Where it now differs, other code has moved it.
	step              uint64
}

// record notes the transforms at the end of a step.
func (w *World) record() {
	w.step++
	if w.stepped {
		for id := range w.simulation().KinematicOwners {
			w.recordWithAncestors(id)
		}
		for id := range w.walkers.All() {
			w.recordWithAncestors(id)
		}
		for id := range w.triggers.All() {
			if w.body(id).Mass() == 0 {
				w.recordWithAncestors(id)
			}
		}
	}
	for id, t := range w.tracks.All() {
		if t.step != w.step {
			w.tracks.Remove(id)
		}
	}
}

// recordWithAncestors stops at a dynamic body, which has its own interpolation.
func (w *World) recordWithAncestors(id entity.ID) {
	for ; id != entity.None && w.bodies.Body(id).Mass() == 0; id = w.entities.Parent(id) {
		local := w.entities.Local(id)
		switch t := w.tracks.Get(id); {
		case t == nil:
			w.tracks.Set(id, track{local, local, local, w.step})
		case t.step == w.step:
			return
		default:
			*t = track{t.current, local, local, w.step}
		}
	}
}

// settle puts back the exact transforms, except where a system has already set new ones.
func (w *World) settle() {
	if !w.blended {
		return
	}
	w.blended = false
	w.bodies.Settle()
	for id, t := range w.tracks.All() {
		if t.shown == t.current {
			continue
		}
		local := w.entities.Local(id)
		if local.Position == t.shown.Position {
			local.Position = t.current.Position
		}
		if local.Rotation == t.shown.Rotation {
			local.Rotation = t.current.Rotation
		}
		t.shown = t.current
		w.entities.SetLocal(id, local)
	}
}

// adoptMoves accepts the moves that were made outside the phase Fixed, such as the gizmo's. They are not interpolated.
func (w *World) adoptMoves(float32) {
	for id, t := range w.tracks.All() {
		local := w.entities.Local(id)
		if local.Position != t.shown.Position {
			t.previous.Position, t.current.Position = local.Position, local.Position
		}
		if local.Rotation != t.shown.Rotation {
			t.previous.Rotation, t.current.Rotation = local.Rotation, local.Rotation
		}
		t.shown, t.previous.Scale, t.current.Scale = local, local.Scale, local.Scale
	}
}

// interpolate runs once a frame, after the fixed steps.
func (w *World) interpolate(float32) {
	w.adoptMoves(0)
	w.blended = true
	fraction := w.scene.StepFraction()
	for id, t := range w.tracks.All() {
		if t.previous.Position != t.current.Position {
			t.shown.Position = t.previous.Position.Add(t.current.Position.Sub(t.previous.Position).Mul(fraction))
		}
		if t.previous.Rotation != t.current.Rotation {
			t.shown.Rotation = geom.Slerp(t.previous.Rotation, t.current.Rotation, fraction)
		}
		if t.previous != t.current {
			w.entities.SetLocal(id, t.shown)
		}
	}
}
