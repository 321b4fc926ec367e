package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/sky"
)

// Scene is everything that there is to see. Entities come and go through two queues,
// which are applied while no system is running, so no table changes under a loop.
type Scene struct {
	Entities   *entity.World
	Sky        sky.Settings
	ShowSky    bool
	ClearColor mgl32.Vec3 // what is behind everything when the sky is not shown

	spawns   []spawn
	removals []entity.ID
}

type spawn struct {
	id, parent entity.ID
	local      geom.Transform
	components []Component
}

// Component is a value of any type on its way to an entity. Make one with With.
type Component = func(*entity.World, entity.ID)

// With returns a component that holds value.
func With[T any](value T) Component {
	return func(w *entity.World, id entity.ID) { entity.TableOf[T](w).Set(id, value) }
}

// Spawn queues a new entity for the next ApplyQueues. The id is good at once as a
// parent for other spawns, and for Remove.
func (s *Scene) Spawn(parent entity.ID, local geom.Transform, components ...Component) entity.ID {
	id := s.Entities.Reserve()
	s.spawns = append(s.spawns, spawn{id, parent, local, components})
	return id
}

// Remove queues an entity, with its descendants, to go at the next ApplyQueues.
// An id that is already gone, or queued twice, does no harm.
func (s *Scene) Remove(id entity.ID) { s.removals = append(s.removals, id) }

// ApplyQueues does the spawns in order, then the removals. So what is spawned
// and removed between two calls is never seen, nor is a new child of a removed parent.
func (s *Scene) ApplyQueues() {
	for _, next := range s.spawns {
		if err := s.Entities.Create(next.id, next.parent, next.local); err != nil {
			// Its parent is gone. It lives for a moment, so that its components end as all others do.
			_ = s.Entities.Create(next.id, entity.None, next.local)
			s.Remove(next.id)
		}
		for _, attach := range next.components {
			attach(s.Entities, next.id)
		}
	}
	for _, id := range s.removals {
		s.Entities.Destroy(id)
	}
	clear(s.spawns) // let go of the components
	s.spawns, s.removals = s.spawns[:0], s.removals[:0]
}

// Clear removes every entity at once. It is for use between frames.
func (s *Scene) Clear() {
	s.ApplyQueues()
	for root := range s.Entities.Children(entity.None) {
		s.Entities.Destroy(root)
	}
}
