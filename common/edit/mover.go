package edit

import (
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/restpose"
)

// Mover is [entity.Mover] for an animation: each entity keeps its authored transform, as with [Rest].
// It visits only the entities that are new or have been edited, so a frame costs no more than without.
func Mover[T any](w *entity.World, name string, move func(value *T, local *geom.Transform)) func() {
	table := entity.TableOf[T](w)
	var pending []entity.ID // These may lack a rest pose.
	for id := range table.All() {
		pending = append(pending, id)
	}
	table.OnChange(func(id entity.ID) { pending = append(pending, id) })
	rests := entity.TableOf[restpose.Pose](w)
	rests.OnChange(func(id entity.ID) {
		if rests.Get(id) != nil && table.Get(id) != nil { // An edit is about to remove the rest pose.
			pending = append(pending, id)
		}
	})
	moveAll := entity.Mover(table, name, move)
	return func() {
		for _, id := range pending {
			if table.Get(id) != nil {
				Rest(w, id)
			}
		}
		pending = pending[:0]
		moveAll()
	}
}
