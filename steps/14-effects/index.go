package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/octree"
)

// Index knows where every visible thing is: an octree of their boxes in the world.
// Drawing no longer needs it, so it catches up only when somebody asks it something.
type Index struct {
	octree.Tree
	Posed func(entity.ID) []mgl32.Vec3 // where a mesh's vertices are, if they have moved

	world      *entity.World
	follower   *entity.Follower
	meshBuilds uint64
}

// NewIndex returns an index that follows a world.
func NewIndex(world *entity.World) *Index {
	x := &Index{world: world, follower: world.Follow()}
	entity.TableOf[Look](world).OnChange(x.follower.Recheck)
	entity.TableOf[Skin](world).OnChange(x.follower.Recheck)
	return x
}

// Update catches up with the world. What has not changed costs nothing.
func (x *Index) Update(assets *Assets) {
	for change := range x.follower.Changes() {
		x.place(change.ID)
	}
	if x.meshBuilds != assets.Meshes.Builds { // a mesh may have arrived, or changed its shape
		x.meshBuilds = assets.Meshes.Builds
		for id := range entity.TableOf[Look](x.world).All() {
			x.place(id)
		}
	}
}

func (x *Index) place(id entity.ID) {
	if box, ok := x.Measure(id); ok {
		x.Set(id, box)
	} else {
		x.Remove(id)
	}
}

// Measure returns an entity's box as it is now, if it has a mesh.
func (x *Index) Measure(id entity.ID) (geom.Box, bool) {
	look := entity.TableOf[Look](x.world).Get(id)
	if look == nil || look.Mesh.Value == nil {
		return geom.Box{}, false
	}
	return boundsOf(look.Mesh.Value, partAt(x.world, id)).Transformed(x.world.Matrix(id)), true
}

// boundsOf returns a box around a mesh, which for a part of a rig holds all its poses.
func boundsOf(m *mesh.Mesh, part *anim.Part) geom.Box {
	if part != nil {
		return part.Bounds
	}
	return m.Bounds
}
