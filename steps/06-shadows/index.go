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
	meshBuilds uint64
}

// NewIndex returns an index that follows a world.
func NewIndex(world *entity.World) *Index {
	x := &Index{world: world, follower: world.Follow()}
	entity.TableOf[MeshRenderer](world).OnChange(x.follower.Recheck)
	return x
}

// Update catches up with the world. What has not changed costs nothing.
func (x *Index) Update(assets *Assets) {
	for change := range x.follower.Changes() {
		x.place(change.ID)
	}
	if x.meshBuilds != assets.Meshes.Builds { // a mesh may have arrived, or changed its shape
		x.meshBuilds = assets.Meshes.Builds
		for id := range entity.TableOf[MeshRenderer](x.world).All() {
			x.place(id)
		}
	}
}

func (x *Index) place(id entity.ID) {
	meshRenderer := entity.TableOf[MeshRenderer](x.world).Get(id)
	if meshRenderer == nil || meshRenderer.Mesh.Value == nil {
		x.Remove(id)
		return
	}
	x.Set(id, meshRenderer.Mesh.Value.Bounds.Transformed(x.world.Matrix(id)))
}
