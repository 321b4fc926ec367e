package main

import (
	"testing"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

func TestQueues(t *testing.T) {
	type mark int
	world := entity.NewWorld()
	scene, marks := &Scene{Entities: world}, entity.TableOf[mark](world)

	parent := scene.Spawn(entity.None, geom.Identity(), With(mark(7)))
	child := scene.Spawn(parent, geom.Identity())
	if world.Len() != 0 {
		t.Fatal("Spawn made its entity at once. It should wait for ApplyQueues.")
	}
	scene.ApplyQueues()
	if got := marks.Get(parent); got == nil || *got != 7 || world.Parent(child) != parent {
		t.Fatal("After ApplyQueues, a spawned entity should have its components, and its child should be under it.")
	}
	if scene.ApplyQueues(); world.Len() != 2 {
		t.Fatalf("A second ApplyQueues, with nothing queued, took the scene from 2 entities to %d.", world.Len())
	}

	scene.Remove(parent)
	scene.Remove(parent)
	if !world.Alive(parent) {
		t.Fatal("Remove took its entity out at once, which changes the tables under any loop that is running.")
	}
	scene.Spawn(child, geom.Identity())
	if scene.ApplyQueues(); world.Len() != 0 {
		t.Fatalf("A removed parent should take its descendants with it, new ones too. Entities left: %d.", world.Len())
	}

	scene.Remove(scene.Spawn(entity.None, geom.Identity()))
	if scene.ApplyQueues(); world.Len() != 0 {
		t.Fatal("An entity that was spawned and removed before one ApplyQueues is still there.")
	}
	scene.Spawn(parent, geom.Identity())
	if scene.ApplyQueues(); world.Len() != 0 {
		t.Fatal("An entity that was spawned under a parent that is gone should be gone too.")
	}
}
