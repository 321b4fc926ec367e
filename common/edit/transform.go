package edit

import (
	"math"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/restpose"
)

// Rest returns the authored transform of id, for a system that animates it to
// start from. The first call takes it from the entity's local transform. From
// then on it is what is edited and saved, wherever the system has put the entity.
func Rest(w *entity.World, id entity.ID) geom.Transform {
	rests := entity.TableOf[restpose.Pose](w)
	if pose := rests.Get(id); pose != nil {
		return geom.Transform(*pose)
	}
	rests.Set(id, restpose.Pose(w.Local(id)))
	return w.Local(id)
}

// Transform returns the authored transform of id, relative to its parent.
func (d *Document) Transform(id entity.ID) geom.Transform {
	if pose := d.rests.Get(id); pose != nil {
		return geom.Transform(*pose)
	}
	return d.world.Local(id)
}

// SetTransform places id relative to its parent, normalising the rotation. It
// reports false, and does nothing, if a number is not finite or the rotation is zero.
func (d *Document) SetTransform(id entity.ID, local geom.Transform) bool {
	local, ok := tidy(local)
	if ok {
		d.edit(id, func() {
			if local != d.Transform(id) {
				d.commitTransform(id, local)
			}
		})
	}
	return ok
}

func (d *Document) commitTransform(id entity.ID, local geom.Transform) {
	d.commitValue("Transform", target{d.watch(id), transformPart{}}, &transformChange{d.keys.of(id), local})
}

type transformPart struct{}

type transformChange struct {
	key   key
	local geom.Transform
}

func (c *transformChange) swap(d *Document) {
	id := d.keys.find(c.key)
	old := d.Transform(id)
	restpose.Place(d.world, id, c.local)
	c.local = old
}

// tidy normalises a transform's rotation, and reports whether the result is usable.
func tidy(t geom.Transform) (geom.Transform, bool) {
	// A rotation this close to length 1 is left alone, or every load would change its last digits.
	const tolerance = 1e-5

	rotation := t.Rotation.V.Vec4(t.Rotation.W)
	var squares, others float64 // in which no float32 overflows
	for _, f := range rotation {
		squares += float64(f) * float64(f)
	}
	for i := range t.Position {
		others += float64(t.Position[i]) + float64(t.Scale[i])
	}
	if sum := squares + others; squares == 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return t, false
	}
	if length := math.Sqrt(squares); math.Abs(length-1) > tolerance {
		for i, f := range rotation {
			rotation[i] = float32(float64(f) / length)
		}
		t.Rotation.V, t.Rotation.W = rotation.Vec3(), rotation.W()
	}
	return t, true
}
