package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Ray returns all that lies under a point of the picture, from the near plane to
// the far one. The point runs from (0, 0) at the top left to (1, 1).
func (c *Camera) Ray(point mgl32.Vec2, aspect float32) geom.Ray {
	inverse, _ := geom.Inverse(c.Projection(aspect))
	near, far := geom.Unproject(inverse, point.Vec3(1)), geom.Unproject(inverse, point.Vec3(0))
	toWorld, _ := geom.Inverse(c.View()) // apart from the projection, which keeps more digits
	return geom.Ray{Origin: near, Direction: far.Sub(near)}.Transformed(toWorld)
}

// Pick returns the first entity that a ray hits, or None, and where along the ray.
func (x *Index) Pick(ray geom.Ray) (picked entity.ID, nearest float32) {
	meshRenderers := entity.TableOf[MeshRenderer](x.world)
	nearest = 1
	for id, enter := range x.AlongRay(ray) {
		// The nearest box need not hold the nearest triangle, so go on
		// until the boxes themselves begin behind the best hit.
		if enter > nearest {
			break
		}
		// Moving one ray into the mesh's space is cheaper than moving every vertex out of it.
		toLocal, ok := geom.Inverse(x.world.Matrix(id))
		if meshRenderer := meshRenderers.Get(id); ok && meshRenderer != nil {
			if t := hitMesh(ray.Transformed(toLocal), meshRenderer); t < nearest {
				picked, nearest = id, t
			}
		}
	}
	return picked, nearest
}

// hitMesh returns the t of the nearest triangle that is drawn, or 1.
func hitMesh(ray geom.Ray, meshRenderer *MeshRenderer) (nearest float32) {
	nearest = 1
	if meshRenderer.Mesh.Value == nil || meshRenderer.Material.Value == nil {
		return nearest
	}
	vertices, twoSided := meshRenderer.Mesh.Value.Source.Vertices, meshRenderer.Material.Value.DoubleSided
	for i := meshRenderer.Mesh.Value.Source.Indices; len(i) > 0; i = i[3:] {
		if t, hit := ray.HitTriangle(vertices[i[0]].Position, vertices[i[1]].Position, vertices[i[2]].Position, twoSided); hit {
			nearest = min(nearest, t)
		}
	}
	return nearest
}
