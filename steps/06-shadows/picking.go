package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Ray returns the world-space ray through a point of the picture, from the near plane to the far plane.
// The point runs from (0, 0) at the top left to (1, 1) at the bottom right.
func (c *Camera) Ray(point mgl32.Vec2, aspect float32) geom.Ray {
	inverse, _ := geom.Inverse(c.Projection(aspect))
	near, far := geom.Unproject(inverse, point.Vec3(1)), geom.Unproject(inverse, point.Vec3(0))
	toWorld, _ := geom.Inverse(c.View()) // Inverting the view and the projection separately keeps more float precision.
	return geom.Ray{Origin: near, Direction: far.Sub(near)}.Transformed(toWorld)
}

// Pick returns the first entity that a ray hits, or None, and the distance to the hit as a fraction of the ray's length.
func (x *Index) Pick(ray geom.Ray) (picked entity.ID, nearest float32) {
	meshRenderers := entity.TableOf[MeshRenderer](x.world)
	nearest = 1
	for id, enter := range x.AlongRay(ray) {
		// The nearest box may not hold the nearest triangle, so continue until a box starts behind the best hit so far.
		if enter > nearest {
			break
		}
		// Transforming one ray into the mesh's space is cheaper than transforming every vertex into world space.
		toLocal, ok := geom.Inverse(x.world.Matrix(id))
		if meshRenderer := meshRenderers.Get(id); ok && meshRenderer != nil {
			if t := hitMesh(ray.Transformed(toLocal), meshRenderer); t < nearest {
				picked, nearest = id, t
			}
		}
	}
	return picked, nearest
}

// hitMesh returns the fraction of the ray at which it hits the mesh's nearest triangle, or 1 for a miss.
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
