package main

import (
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/octree"
)

// Index knows where every visible thing is: an octree of their boxes in the world.
type Index struct {
	octree.Tree

	world      *entity.World
	follower   *entity.Follower
	restyled   []entity.ID // whose Look was set or removed
	meshBuilds uint64
}

// NewIndex returns an index that follows a world.
func NewIndex(world *entity.World) *Index {
	x := &Index{world: world, follower: world.Follow()}
	entity.TableOf[Look](world).OnChange(func(id entity.ID) { x.restyled = append(x.restyled, id) })
	return x
}

// Update catches up with the world. What has not changed costs nothing.
func (x *Index) Update(assets *Assets) {
	looks := entity.TableOf[Look](x.world)
	for change := range x.follower.Changes() {
		x.place(change.ID, looks.Get(change.ID))
	}
	for _, id := range x.restyled {
		x.place(id, looks.Get(id))
	}
	x.restyled = x.restyled[:0]
	if x.meshBuilds != assets.Meshes.Builds { // a mesh may have arrived, or changed its shape
		x.meshBuilds = assets.Meshes.Builds
		for id, look := range looks.All() {
			x.place(id, look)
		}
	}
}

func (x *Index) place(id entity.ID, look *Look) {
	if look == nil || look.Mesh.Value == nil {
		x.Remove(id)
		return
	}
	x.Set(id, look.Mesh.Value.Bounds.Transformed(x.world.Matrix(id)))
}
