package engine

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/octree"
	"github.com/cairn/cairn/common/render"
)

// Index is a spatial index: an octree of the world-space bounding boxes of all entities that have a mesh.
// Drawing does not need the index, so it is updated only before a query.
type Index struct {
	tree       octree.Tree
	world      *entity.World
	assets     *Assets
	renderers  *entity.Table[MeshRenderer]
	follower   *entity.Follower
	meshBuilds uint64
}

func newIndex(world *entity.World, assets *Assets) *Index {
	x := &Index{world: world, assets: assets, renderers: entity.TableOf[MeshRenderer](world), follower: world.Follow()}
	x.renderers.OnChange(x.follower.Recheck)
	entity.TableOf[Deformation](world).OnChange(x.follower.Recheck)
	return x
}

// Tree returns the octree, up to date. What has not changed since the last call costs nothing.
func (x *Index) Tree() *octree.Tree {
	x.world.Update()
	for change := range x.follower.Changes() {
		x.place(change.ID)
	}
	if x.meshBuilds != x.assets.Meshes.Builds { // A mesh has been loaded or reloaded, so any box may have changed.
		x.meshBuilds = x.assets.Meshes.Builds
		for id := range x.renderers.All() {
			x.place(id)
		}
	}
	return &x.tree
}

func (x *Index) place(id entity.ID) {
	if box, ok := x.Bounds(id); ok {
		x.tree.Set(id, box)
	} else {
		x.tree.Remove(id)
	}
}

// Bounds returns an entity's box in the world, if it has a mesh that is loaded.
func (x *Index) Bounds(id entity.ID) (geom.Box, bool) {
	r := x.renderers.Get(id)
	if r == nil || r.Mesh.Value == nil {
		return geom.Box{}, false
	}
	return render.BoundsOf(r.Mesh.Value, deformerOf(x.world, id)).Transformed(x.world.Matrix(id)), true
}

// Pick returns the first entity whose triangles a ray hits, or entity.None, and where along the ray, from 0 to 1.
func (x *Index) Pick(ray geom.Ray) (picked entity.ID, nearest float32) {
	nearest = 1
	for id, enter := range x.Tree().AlongRay(ray) {
		// The nearest box may not hold the nearest triangle, so continue until a box starts behind the best hit so far.
		if enter > nearest {
			break
		}
		if t := x.hit(id, ray); t < nearest {
			picked, nearest = id, t
		}
	}
	return picked, nearest
}

// hit returns where a ray meets the nearest triangle that an entity draws, or 1.
func (x *Index) hit(id entity.ID, ray geom.Ray) (nearest float32) {
	nearest = 1
	r := x.renderers.Get(id)
	toLocal, invertible := geom.Inverse(x.world.Matrix(id))
	if !invertible || r == nil || r.Mesh.Value == nil || r.Material.Value == nil {
		return nearest
	}
	ray = ray.Transformed(toLocal) // cheaper than moving every vertex out of the mesh's space

	source := r.Mesh.Value.Source
	at := func(i uint32) mgl32.Vec3 { return source.Vertices[i].Position }
	if deformer := deformerOf(x.world, id); deformer != nil {
		if posed := deformer.Positions(id); posed != nil {
			at = func(i uint32) mgl32.Vec3 { return posed[i] }
		}
	}
	for i := source.Indices; len(i) > 0; i = i[3:] {
		if t, hit := ray.HitTriangle(at(i[0]), at(i[1]), at(i[2]), r.Material.Value.DoubleSided); hit {
			nearest = min(nearest, t)
		}
	}
	return nearest
}
