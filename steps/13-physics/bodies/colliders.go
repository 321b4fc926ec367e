package bodies

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/physics"
)

// Collider is the component that makes an entity solid. With no RigidBody, it is static.
type Collider struct {
	Shape string `choices:"box,sphere,capsule,hull,mesh"`
	// Without a size, the shape fits the meshes of the entity and its parts. A hull or a mesh always does.
	Size, Center mgl32.Vec3
	Friction     float32 `range:"0,10"`
	Bounce       float32 `range:"0,1"`
}

// RigidBody is the component that lets a Collider move.
type RigidBody struct {
	Motion         physics.Motion `choices:"static,kinematic,dynamic"`
	Mass           float32        `range:"0.001,1e9"` // kilograms
	Velocity, Spin mgl32.Vec3     // at the start: metres and radians a second
	Upright        bool           // nothing can turn it
}

// NewCollider returns a collider of an ordinary material, which fits its entity.
func NewCollider(shape string) Collider { return Collider{Shape: shape, Friction: 0.8, Bounce: 0.3} }

func (c *Collider) fitted() bool {
	return c.Size == mgl32.Vec3{} || c.Shape == "hull" || c.Shape == "mesh"
}

// part is a mesh that a collider fits, and its place in the collider's entity.
type part struct {
	mesh  *model.Mesh
	place mgl32.Mat4
}

// gather appends the meshes of an entity and its descendants. It skips a child that has its own collider, unless all is set.
func (p *Physics) gather(parts []part, id entity.ID, place mgl32.Mat4, all bool) []part {
	if renderer := p.renderers.Get(id); renderer != nil && renderer.Mesh.Value != nil {
		parts = append(parts, part{renderer.Mesh.Value.Source, place})
	}
	for child := p.entities.FirstChild(id); child != entity.None; child = p.entities.NextSibling(child) {
		if all || p.colliders.Get(child) == nil {
			parts = p.gather(parts, child, place.Mul4(p.scene.Document.Transform(child).Matrix()), all)
		}
	}
	return parts
}

var errNoMesh = errors.New("it has no mesh to fit: give it one, or make it a box, sphere or capsule with a size")

// shape returns the collider's shape for Bullet. A body has no scale, so the entity's scale is baked into the shape.
func (c *Collider) shape(parts []part, scale mgl32.Vec3) (physics.Shape, error) {
	if c.fitted() && len(parts) == 0 {
		return physics.Shape{}, errNoMesh
	}
	var points []mgl32.Vec3
	var indices []uint32
	scaling, bounds := mgl32.Diag4(scale.Vec4(1)), geom.EmptyBox()
	for _, part := range parts {
		for _, index := range part.mesh.Indices {
			indices = append(indices, uint32(len(points))+index)
		}
		place := scaling.Mul4(part.place)
		for _, vertex := range part.mesh.Vertices {
			points = append(points, mgl32.TransformCoordinate(vertex.Position, place))
			bounds = bounds.Extend(points[len(points)-1])
		}
	}
	center, size := bounds.Center(), bounds.Size()
	for axis := range size {
		const thinnest = 0.01 // metres, for a box round a flat mesh
		if size[axis] = max(size[axis], thinnest); !c.fitted() {
			center[axis], size[axis] = c.Center[axis]*scale[axis], c.Size[axis]*mgl32.Abs(scale[axis])
		}
	}
	switch c.Shape {
	case "box":
		return physics.Box(center, size), nil
	case "sphere":
		return physics.Sphere(center, max(size[0], size[1], size[2])/2), nil
	case "capsule":
		return physics.Capsule(center, max(size[0], size[2])/2, size[1]), nil
	case "hull":
		return physics.Hull(points), nil
	case "mesh":
		return physics.Mesh(points, indices), nil
	}
	return physics.Shape{}, fmt.Errorf("its shape is %q, and must be box, sphere, capsule, hull or mesh", c.Shape)
}
