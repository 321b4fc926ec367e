package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/sky"
)

// Scene holds the entities and the settings of the world. Spawns and removals are queued, and
// applied while no system is running, so no component table changes while a system loops over it.
type Scene struct {
	Entities   *entity.World
	Sky        sky.Settings
	ShowSky    bool
	ClearColor mgl32.Vec3 // ClearColor is the background while ShowSky is false.

	spawns   []spawn
	removals []entity.ID
}

type spawn struct {
	id, parent entity.ID
	local      geom.Transform
	components []Component
}

// Component is a function that attaches a value of any type to an entity. Make one with With.
type Component = func(*entity.World, entity.ID)

// With returns a component that holds value.
func With[T any](value T) Component {
	return func(w *entity.World, id entity.ID) { entity.TableOf[T](w).Set(id, value) }
}

// Spawn queues a new entity for the next ApplyQueues. The returned id can be used at once,
// as the parent of another spawn or in Remove.
func (s *Scene) Spawn(parent entity.ID, local geom.Transform, components ...Component) entity.ID {
	id := s.Entities.Reserve()
	s.spawns = append(s.spawns, spawn{id, parent, local, components})
	return id
}

// Remove queues an entity and its descendants for removal by the next ApplyQueues.
// It is safe to queue an id twice, or to queue an entity that no longer exists.
func (s *Scene) Remove(id entity.ID) { s.removals = append(s.removals, id) }

// ApplyQueues performs the spawns in order, then the removals. So no system ever sees an entity
// that was both spawned and removed since the last call, or a new child of a removed parent.
func (s *Scene) ApplyQueues() {
	for _, next := range s.spawns {
		if err := s.Entities.Create(next.id, next.parent, next.local); err != nil {
			// The parent no longer exists. Create the entity anyway and remove it below, so that its
			// components are cleaned up in the usual way.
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
	clear(s.spawns) // Let the garbage collector free the queued components.
	s.spawns, s.removals = s.spawns[:0], s.removals[:0]
}

// Clear removes every entity immediately. Do not call it from a system.
func (s *Scene) Clear() {
	s.ApplyQueues()
	for root := range s.Entities.Children(entity.None) {
		s.Entities.Destroy(root)
	}
}
