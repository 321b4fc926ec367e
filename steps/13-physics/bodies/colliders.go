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
	// If Size is zero, the shape is fitted to the meshes of the entity and its descendants. A hull or a mesh is always fitted.
	Size, Center mgl32.Vec3
	Friction     float32 `range:"0,10"`
	Bounce       float32 `range:"0,1"`
}

// RigidBody is the component that lets a Collider move.
type RigidBody struct {
	Motion         physics.Motion `choices:"static,kinematic,dynamic"`
	Mass           float32        `range:"0.001,1e9"` // kilograms
	Velocity, Spin mgl32.Vec3     // The starting values, in metres and radians a second.
	Upright        bool           // Nothing can rotate an upright body.
}

// NewCollider returns a fitted collider with the default friction and bounce.
func NewCollider(shape string) Collider { return Collider{Shape: shape, Friction: 0.8, Bounce: 0.3} }

// fitted reports whether the shape comes from meshes, and not from Size and Center.
func (c *Collider) fitted() bool {
	return c.Size == mgl32.Vec3{} || c.Shape == "hull" || c.Shape == "mesh"
}

// part is one of the meshes that a collider is fitted to.
type part struct {
	mesh     *model.Mesh
	toEntity mgl32.Mat4 // This matrix leads from the mesh's space to that of the collider's entity.
}

// gatherParts appends the meshes of an entity and its descendants to parts.
// It skips a child that has its own collider, unless all is set.
func (p *Physics) gatherParts(parts []part, id entity.ID, toEntity mgl32.Mat4, all bool) []part {
	if renderer := p.renderers.Get(id); renderer != nil && renderer.Mesh.Value != nil {
		parts = append(parts, part{renderer.Mesh.Value.Source, toEntity})
	}
	for child := p.entities.FirstChild(id); child != entity.None; child = p.entities.NextSibling(child) {
		if all || p.colliders.Get(child) == nil {
			parts = p.gatherParts(parts, child, toEntity.Mul4(p.scene.Document.Transform(child).Matrix()), all)
		}
	}
	return parts
}

var errNoMesh = errors.New("it has no mesh to fit: give it one, or make it a box, sphere or capsule with a size")

// sheared reports whether a matrix does more than scale along the axes.
func sheared(scaleShear mgl32.Mat3) bool { return differ(scaleShear, mgl32.Diag3(scaleShear.Diag())) }

// differ reports whether two matrices differ by more than the rounding error that a rotating parent causes.
func differ(a, b mgl32.Mat3) bool {
	const rounding = 1e-4
	for i := range 3 {
		if a.Col(i).Sub(b.Col(i)).Len() > rounding*a.Col(i).Len() {
			return true
		}
	}
	return false
}

// shape returns the collider's shape for Bullet. A body has no scale or shear, so the entity's are baked into the shape.
func (c *Collider) shape(parts []part, scaleShear mgl32.Mat3) (physics.Shape, error) {
	if c.fitted() && len(parts) == 0 {
		return physics.Shape{}, errNoMesh
	}
	var points []mgl32.Vec3
	var indices []uint32
	bounds := geom.EmptyBox() // The bounds are measured before scaling.
	for _, part := range parts {
		for _, index := range part.mesh.Indices {
			indices = append(indices, uint32(len(points))+index)
		}
		for _, vertex := range part.mesh.Vertices {
			point := mgl32.TransformCoordinate(vertex.Position, part.toEntity)
			points, bounds = append(points, scaleShear.Mul3x1(point)), bounds.Extend(point)
		}
	}
	center, extent := c.Center, c.Size
	if c.fitted() {
		center, extent = bounds.Center(), bounds.Size()
	}
	center = scaleShear.Mul3x1(center)
	var size mgl32.Vec3
	for axis := range size {
		const thinnest = 0.01 // A flat mesh still gets a box this many metres thick.
		size[axis] = extent[axis] * scaleShear.Col(axis).Len()
		if c.fitted() {
			size[axis] = max(size[axis], thinnest)
		}
	}
	if c.Shape == "box" && sheared(scaleShear) && min(size[0], size[1], size[2]) > 0 {
		return shearedBox(center, scaleShear.Mul3(mgl32.Diag3(extent))), nil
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

// shearedBox returns the hull of a box whose edges are the columns of a matrix.
func shearedBox(center mgl32.Vec3, edges mgl32.Mat3) physics.Shape {
	corners := make([]mgl32.Vec3, 8)
	for i := range corners {
		corners[i] = center.Add(edges.Mul3x1(mgl32.Vec3{float32(i&1) - 0.5, float32(i>>1&1) - 0.5, float32(i>>2) - 0.5}))
	}
	return physics.Hull(corners)
}

// mismatch returns the reason why a body cannot have the shape that is drawn, or "" if it can.
func (r *recipe) mismatch(parent mgl32.Mat3) string {
	squares := parent.Transpose().Mul3(parent) // For an even scale s, this is s² times the identity.
	uneven := differ(squares, mgl32.Ident3().Mul(squares[0]))
	switch {
	case r.Motion == physics.Dynamic && uneven && (!r.Upright || sheared(r.scaleShear)):
		return "it is dynamic under an unevenly scaled parent, which distorts it as it moves: take it out of that parent"
	case sheared(r.scaleShear) && (r.Shape == "sphere" || r.Shape == "capsule"):
		return "an unevenly scaled parent shears it, and a " + r.Shape + " stays round: use a hull"
	}
	return ""
}
