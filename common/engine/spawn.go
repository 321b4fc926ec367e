package engine

import (
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Component is a value of any type on its way to an entity. Make one with [With].
type Component = func(*entity.World, entity.ID)

// With returns a component that holds value. Read it back with entity.TableOf.
func With[T any](value T) Component {
	return func(w *entity.World, id entity.ID) { entity.TableOf[T](w).Set(id, value) }
}

// WithNew returns a component that calls create for each entity that it is given to. It is
// for a value that holds asset handles, of which each entity must have a use of its own.
func WithNew[T any](create func() T) Component {
	return func(w *entity.World, id entity.ID) { entity.TableOf[T](w).Set(id, create()) }
}

// Named returns a component that names an entity.
func Named(name string) Component { return With(edit.Name(name)) }

// queues hold the entities that are to come and go, so that no system has a table change under its loop.
type queues struct {
	spawns      []spawn
	attachments []spawn // only their id and components count
	removals    []entity.ID
}

type spawn struct {
	id, parent entity.ID
	local      geom.Transform
	components []Component
}

// Spawn queues a new entity, as a child of parent or, for entity.None, as a root.
// The id is good at once as a parent for other spawns, and for Attach and Remove.
func (s *Scene) Spawn(parent entity.ID, local geom.Transform, components ...Component) entity.ID {
	id := s.Entities.Reserve()
	s.spawns = append(s.spawns, spawn{id, parent, local, components})
	return id
}

// Attach queues more components for an entity, which may itself be queued.
func (s *Scene) Attach(id entity.ID, components ...Component) {
	s.attachments = append(s.attachments, spawn{id: id, components: components})
}

// Remove queues an entity, with its descendants, to be destroyed. An id that is already gone, or queued twice, does no harm.
func (s *Scene) Remove(id entity.ID) { s.removals = append(s.removals, id) }

// ApplyQueues does the spawns in order, then the attachments, then the removals. So what is spawned and
// removed together is never seen. [Scene.Update] calls it; no system may, from inside a loop over entities.
func (s *Scene) ApplyQueues() {
	// A component that is attached or dropped may queue more work, so go on until all three are empty.
	for spawned, attached, removed := 0, 0, 0; ; {
		switch {
		case spawned < len(s.spawns):
			s.create(s.spawns[spawned])
			spawned++
		case attached < len(s.attachments):
			s.attachQueued(s.attachments[attached])
			attached++
		case removed < len(s.removals):
			s.Entities.Destroy(s.removals[removed])
			removed++
		default:
			clear(s.spawns) // Let the garbage collector free the queued components.
			clear(s.attachments)
			s.spawns, s.attachments, s.removals = s.spawns[:0], s.attachments[:0], s.removals[:0]
			return
		}
	}
}

// attachQueued gives the components to a short-lived entity if theirs is gone, as create does.
func (s *Scene) attachQueued(next spawn) {
	if !s.Entities.Alive(next.id) {
		next.id, _ = s.Entities.Spawn(entity.None, geom.Identity()) // a root cannot fail
		s.Remove(next.id)
	}
	s.attach(next)
}

// create makes an entity. If its parent is gone it lives for a moment, so that its components release their assets as all others do.
func (s *Scene) create(next spawn) {
	if err := s.Entities.Create(next.id, next.parent, next.local); err != nil {
		_ = s.Entities.Create(next.id, entity.None, next.local)
		s.Remove(next.id)
	}
	s.attach(next)
}

func (s *Scene) attach(next spawn) {
	for _, component := range next.components {
		component(s.Entities, next.id)
	}
}

// Clear removes every entity immediately. Do not call it from a system.
func (s *Scene) Clear() {
	for s.ApplyQueues(); s.Entities.Len() > 0; s.ApplyQueues() { // a dropped component may spawn more
		for root := range s.Entities.Children(entity.None) {
			s.Entities.Destroy(root)
		}
	}
}
