package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/profile"
)

// Objects keeps one instance for each entity that has a MeshRenderer. The world notifies it of each change.
type Objects struct {
	*Batches

	world         *entity.World
	meshRenderers *entity.Table[MeshRenderer]
	instances     []InstanceID // instances is indexed by entity.ID.Index.
	waiting       []entity.ID  // These entities need a new instance, if they still have a MeshRenderer.
	moveAll       func()

	selected entity.ID
	glowing  map[entity.ID]bool // glowing holds the selected entity and its descendants.
	revision uint64             // glowing was filled at this revision of the hierarchy.
}

// NewObjects starts to track a world, which must not have any MeshRenderer yet.
func NewObjects(world *entity.World) *Objects {
	o := &Objects{Batches: NewBatches(), world: world, meshRenderers: entity.TableOf[MeshRenderer](world)}
	o.moveAll = world.WatchMoves("move instances", o.move, o.remake)
	o.meshRenderers.OnChange(o.remake)
	return o
}

// Update brings the instances up to date. It visits only the entities that have changed.
func (o *Objects) Update(selected entity.ID) {
	defer profile.Begin("objects").End()
	o.moveAll()
	o.highlight(selected)
	for _, id := range o.waiting {
		if meshRenderer := o.meshRenderers.Get(id); meshRenderer != nil && o.instances[id.Index()] == 0 {
			o.add(id, meshRenderer)
		}
	}
	o.waiting = nil
	o.Refresh()
}

// move copies an entity's matrix to its instance, and is called on all cores at once.
// It returns false if the instance has started or stopped being mirrored, and the world then calls remake.
func (o *Objects) move(index int, model *mgl32.Mat4) bool {
	return index >= len(o.instances) || o.instances[index] == 0 || o.Move(o.instances[index], model)
}

// remake destroys an entity's instance, and queues the entity to get a new one in the next Update.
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

func (o *Objects) add(id entity.ID, meshRenderer *MeshRenderer) {
	model, glow := o.world.Matrix(id), meshRenderer.Glow.Vec4(0)
	if meshRenderer.Pulse {
		glow[3] = 1
	}
	if o.glowing[id] {
		glow = glow.Add(selectionGlow.Vec4(0))
	}
	key := BatchKey{Mesh: meshRenderer.Mesh, Material: meshRenderer.Material, CastsShadow: meshRenderer.CastsShadow}
	o.instances[id.Index()] = o.Add(key, &model, meshRenderer.Tint, glow)
}

// highlight remakes the instances that have entered or left the selection, so that their glow changes.
func (o *Objects) highlight(selected entity.ID) {
	if selected == o.selected && (selected == entity.None || o.revision == o.world.Revision()) {
		return
	}
	before := o.glowing
	o.selected, o.revision, o.glowing = selected, o.world.Revision(), map[entity.ID]bool{}
	for id := range o.world.Subtree(selected) {
		o.glowing[id] = true
		if !before[id] {
			o.remake(id)
		}
	}
	for id := range before {
		if !o.glowing[id] && o.world.Alive(id) {
			o.remake(id)
		}
	}
}
