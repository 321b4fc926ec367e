package mechanics

import (
	"cmp"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/physics"
)

// Layer is the component that puts an entity's collider or character in a collision layer. Without one, a collider is in
// "default" and a character in "character". Two things collide only if each one's layer is in the other's mask.
//
// A mask, here and wherever one is asked for, lists names, as in "character, crate". A minus
// leaves a layer out, so "-ghost" is every layer but that one. The empty mask is every layer.
type Layer struct {
	Name string // Any name will do, and needs no declaration.
	Mask string
}

// filtered is the component of an entity whose body may have another filter than the default.
type filtered struct {
	character entity.ID // The entity is this character, or is under it.
	said      warned
}

// applyLayers gives each body its filter. The colliders under a character are put in its group, or it would run into them.
func (w *World) applyLayers() {
	for id := range w.layers.All() {
		if w.filtered.Get(id) == nil {
			w.filtered.Set(id, filtered{})
		}
	}
	for character := range w.walkers.All() {
		for id := range w.entities.Subtree(character) {
			if f := w.filtered.Get(id); f != nil {
				f.character = character
			} else if w.body(id) != nil {
				w.filtered.Set(id, filtered{character: character})
			}
		}
	}
	for id, f := range w.filtered.All() {
		filter, err := w.filterOf(id, f.character)
		w.report(&f.said, "layer", id, err)
		w.bodies.Body(id).SetFilter(filter)
		if c := w.walkers.Get(id); c != nil {
			c.filter = filter
			c.body.SetFilter(filter)
		}
		if f.character == entity.None && w.layers.Get(id) == nil {
			w.filtered.Remove(id)
		} else {
			f.character = entity.None
		}
	}
}

func (w *World) filterOf(id, character entity.ID) (physics.Filter, error) {
	var layer Layer
	if own := cmp.Or(w.layers.Get(id), w.layers.Get(character)); own != nil {
		layer = *own
	}
	if character != entity.None {
		layer.Name = cmp.Or(layer.Name, "character")
	}
	bit, nameErr := w.simulation().Layer(layer.Name)
	mask, maskErr := w.simulation().Mask(layer.Mask)
	if err := cmp.Or(nameErr, maskErr); err != nil {
		return physics.Filter{Group: character}, err
	}
	return physics.Filter{Layer: bit, Excluded: ^mask, Group: character}, nil
}
