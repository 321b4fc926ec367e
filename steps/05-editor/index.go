package main

import (
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/octree"
)

// Index is a spatial index: an octree of the world-space bounding boxes of all entities that have a mesh.
type Index struct {
	octree.Tree

	world      *entity.World
	follower   *entity.Follower
	meshBuilds uint64
}

// NewIndex returns an index that tracks the changes to a world.
func NewIndex(world *entity.World) *Index {
	x := &Index{world: world, follower: world.Follow()}
	entity.TableOf[MeshRenderer](world).OnChange(x.follower.Recheck)
	return x
}

// Update brings the octree up to date. It visits only the entities that have changed, unless a mesh has loaded.
func (x *Index) Update(assets *Assets) {
	for change := range x.follower.Changes() {
		x.place(change.ID)
	}
	if x.meshBuilds != assets.Meshes.Builds { // A mesh has been loaded or reloaded, so any box may have changed.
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
