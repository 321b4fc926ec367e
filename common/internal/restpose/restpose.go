// Package restpose keeps the authored transform of an entity that a system is animating.
package restpose

import (
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Pose is the component that holds it.
type Pose geom.Transform

// Place sets the authored transform. A system that animates id takes it up at its next call of edit.Rest.
func Place(w *entity.World, id entity.ID, local geom.Transform) {
	entity.TableOf[Pose](w).Remove(id)
	w.SetLocal(id, local)
}
