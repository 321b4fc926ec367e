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
	looks := entity.TableOf[Look](x.world)
	nearest = 1
	for id, enter := range x.AlongRay(ray) {
		// The nearest box need not hold the nearest triangle, so go on
		// until the boxes themselves begin behind the best hit.
		if enter > nearest {
			break
		}
		// Moving one ray into the mesh's space is cheaper than moving every vertex out of it.
		toLocal, ok := geom.Inverse(x.world.Matrix(id))
		if look := looks.Get(id); ok && look != nil {
			if t := hitLook(ray.Transformed(toLocal), look, x.Posed(id)); t < nearest {
				picked, nearest = id, t
			}
		}
	}
	return picked, nearest
}

// hitLook returns the t of the nearest triangle that is drawn, or 1.
func hitLook(ray geom.Ray, look *Look, posed []mgl32.Vec3) (nearest float32) {
	nearest = 1
	if look.Mesh.Value == nil || look.Material.Value == nil {
		return nearest
	}
	vertices, twoSided := look.Mesh.Value.Source.Vertices, look.Material.Value.DoubleSided
	at := func(i uint32) mgl32.Vec3 {
		if posed != nil {
			return posed[i]
		}
		return vertices[i].Position
	}
	for i := look.Mesh.Value.Source.Indices; len(i) > 0; i = i[3:] {
		if t, hit := ray.HitTriangle(at(i[0]), at(i[1]), at(i[2]), twoSided); hit {
			nearest = min(nearest, t)
		}
	}
	return nearest
}
