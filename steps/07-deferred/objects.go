package main

import (
	"sync/atomic"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/parallel"
	"github.com/cairn/cairn/common/profile"
)

// Objects keeps one instance for each entity that has a Look, by hearing what changes.
type Objects struct {
	*Batches

	world     *entity.World
	looks     *entity.Table[Look]
	follower  *entity.Follower
	instances []InstanceID // by an entity's index
	waiting   []entity.ID  // for an instance, if they still have a look

	moved   []entity.ID
	moving  *parallel.Job
	flipped atomic.Bool // some of moved have changed their winding

	selected entity.ID
	glowing  map[entity.ID]bool // it and its descendants
	revision uint64             // of the hierarchy, when they were found
}

// NewObjects follows a world in which nothing has a look yet.
func NewObjects(world *entity.World) *Objects {
	o := &Objects{Batches: NewBatches(), world: world, looks: entity.TableOf[Look](world), follower: world.Follow()}
	const share = 2048 // entities that one core moves at a time
	o.moving = parallel.NewJob("move instances", share, o.move)
	o.looks.OnChange(o.remake)
	return o
}

// Update catches up with the world. What has not changed costs nothing.
func (o *Objects) Update(selected entity.ID) {
	defer profile.Begin("objects").End()
	o.moved = o.moved[:0]
	for change := range o.follower.Changes() {
		if change.Kind == entity.Moved {
			o.moved = append(o.moved, change.ID)
		}
	}
	o.moving.Run(len(o.moved))
	if o.flipped.Swap(false) {
		for _, id := range o.moved {
			if !o.follow(id) {
				o.remake(id)
			}
		}
	}
	o.highlight(selected)
	for _, id := range o.waiting {
		if look := o.looks.Get(id); look != nil && o.instances[id.Index()] == 0 {
			o.add(id, look)
		}
	}
	o.waiting = nil
	o.Settle()
}

func (o *Objects) move(from, to int) {
	for _, id := range o.moved[from:to] {
		if !o.follow(id) {
			o.flipped.Store(true)
		}
	}
}

// follow moves an entity's instance, if it has one, and reports whether all is well.
func (o *Objects) follow(id entity.ID) bool {
	if id.Index() >= len(o.instances) || o.instances[id.Index()] == 0 {
		return true
	}
	model := o.world.Matrix(id)
	return o.Move(o.instances[id.Index()], &model)
}

// remake destroys a living entity's instance, to be made again by the next Update.
func (o *Objects) remake(id entity.ID) {
	if missing := id.Index() + 1 - len(o.instances); missing > 0 {
		o.instances = append(o.instances, make([]InstanceID, missing)...)
	}
	if instance := &o.instances[id.Index()]; *instance != 0 {
		o.Remove(*instance)
		*instance = 0
	}
	o.waiting = append(o.waiting, id)
}

func (o *Objects) add(id entity.ID, look *Look) {
	model, glow := o.world.Matrix(id), look.Glow.Vec4(0)
	if look.Pulse {
		glow[3] = 1
	}
	if o.glowing[id] {
		glow = glow.Add(selectionGlow.Vec4(0))
	}
	key := BatchKey{Mesh: look.Mesh, Material: look.Material, Casts: look.CastsShadow}
	o.instances[id.Index()] = o.Add(key, &model, look.Tint, glow)
}

// highlight remakes the instances that have come into the selection or left it.
func (o *Objects) highlight(selected entity.ID) {
	if selected == o.selected && (selected == entity.None || o.revision == o.world.Revision()) {
		return
	}
	before := o.glowing
	o.selected, o.revision, o.glowing = selected, o.world.Revision(), map[entity.ID]bool{}
	for id := range o.world.Subtree(selected) {
		if o.glowing[id] = true; !before[id] {
			o.remake(id)
		}
	}
	for id := range before {
		if !o.glowing[id] && o.world.Alive(id) {
			o.remake(id)
		}
	}
}
