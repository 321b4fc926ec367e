package bodies

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/physics"
)

// link is the component that ties an entity to its body. It is never saved.
type link struct {
	body              *physics.Body // body is nil if the body could not be made.
	previous, current physics.Pose  // These are the poses after the last two steps.

	// These fields record the entity as physics last saw it. A difference means that other code has changed the entity.
	local  geom.Transform
	scale  mgl32.Vec3 // This is the scale in the world.
	parent mgl32.Mat4
	recipe
	parts []part

	err      error         // err says why there is no body.
	mismatch string        // mismatch says why the body differs from what is drawn.
	radius   float32       // The shape reaches this many metres from its origin.
	claim    physics.Claim // The claim keeps the landscape round the body solid.
}

// recipe holds everything that a body is made from, except its parts. If the recipe changes, the body is rebuilt.
type recipe struct {
	Collider
	RigidBody
	scaleShear mgl32.Mat3 // The entity's world matrix, without its rotation and translation.
	nested     bool       // nested is true if an ancestor is a dynamic body.
}

// syncBody brings one body up to date with its entity. It makes no call to Bullet if the entity is unchanged.
func (p *Physics) syncBody(id entity.ID, l *link, collider *Collider, meshesMayDiffer bool) {
	wanted := recipe{*collider, RigidBody{Motion: physics.Static}, l.scaleShear, l.nested}
	if rigid := p.rigidBodies.Get(id); rigid != nil {
		wanted.RigidBody = *rigid
	}
	if p.moved(id, l) {
		p.teleport(id, l, &wanted)
	} else if !meshesMayDiffer && wanted == l.recipe {
		return
	}
	if !p.scene.HasEditor() && wanted.Motion == physics.Dynamic {
		edit.Rest(p.entities, id) // Without Play there is no copy of the scene, so keep the starting pose for saving.
	}
	p.parts, wanted.nested = p.parts[:0], p.inDynamicBody(p.entities.Parent(id))
	if collider.fitted() {
		p.parts = p.gatherParts(p.parts, id, mgl32.Ident4(), wanted.Motion == physics.Dynamic)
	}
	if wanted != l.recipe || l.body == nil || !slices.Equal(p.parts, l.parts) {
		p.rebuild(id, l, wanted)
	}
}

// moved reports whether other code has moved an entity, or its parent, since physics last saw it.
func (p *Physics) moved(id entity.ID, l *link) bool {
	return !p.entities.IsAt(id, &l.local) || !p.entities.IsUnder(id, &l.parent)
}

// teleport moves a body to its entity, which other code has moved. Only here do the scene's floats overwrite Bullet's doubles.
func (p *Physics) teleport(id entity.ID, l *link, wanted *recipe) {
	l.local, l.parent = p.entities.Local(id), p.entities.Matrix(p.entities.Parent(id))
	inWorld, scaleShear := l.local, mgl32.Diag3(l.local.Scale)
	if p.entities.Parent(id) != entity.None {
		inWorld = geom.Decompose(p.entities.Matrix(id))
		scaleShear = inWorld.Rotation.Inverse().Mat4().Mul4(p.entities.Matrix(id)).Mat3() // Undo the rotation.
	}
	if differ(scaleShear, l.scaleShear) {
		wanted.scaleShear, l.scale = scaleShear, inWorld.Scale
	}
	l.current = physics.PoseOf(inWorld)
	l.previous = l.current // A teleport is not interpolated.
	l.body.Place(l.current)
	l.body.SetVelocity(physics.Widen(wanted.Velocity))
	p.claimGround(l)
}

// inDynamicBody reports whether an entity, or any of its ancestors, is a dynamic body.
func (p *Physics) inDynamicBody(id entity.ID) bool {
	for ; id != entity.None; id = p.entities.Parent(id) {
		if rigid := p.rigidBodies.Get(id); rigid != nil && rigid.Motion == physics.Dynamic && p.colliders.Get(id) != nil {
			return true
		}
	}
	return false
}

// rebuild replaces a link's body with one that is made from r. A moving body keeps its pose and velocity.
func (p *Physics) rebuild(id entity.ID, l *link, r recipe) {
	shape, err := r.shape(p.parts, r.scaleShear)
	if r.nested {
		err = errors.New("it is part of a dynamic body, whose collider stands for it")
	}
	desc := physics.BodyDesc{Owner: id, Shape: shape, Motion: r.Motion, Pose: l.current, Friction: float64(r.Friction), Bounce: float64(r.Bounce),
		Mass: float64(r.Mass), Velocity: physics.Widen(r.Velocity), Spin: physics.Widen(r.Spin), Upright: r.Upright}
	if l.previous != l.current {
		desc.Velocity = l.body.Velocity()
	}
	l.body.Remove()
	l.body = nil
	if err == nil {
		l.body, err = p.Add(desc)
	}
	// Do not warn about a mesh that may still be loading. If the load fails, the asset library reports that.
	waiting := errors.Is(err, errNoMesh) && (p.renderers.Get(id) != nil || p.entities.FirstChild(id) != entity.None || p.scene.Kinds.Model.Has(id))
	name := cmp.Or(p.scene.Document.Name(id), "an entity")
	if err != nil && !waiting && fmt.Sprint(l.err) != err.Error() {
		notice.Warn(fmt.Sprintf("%s is not solid: %v", name, err))
	}
	if mismatch := r.mismatch(l.parent.Mat3()); err == nil && mismatch != l.mismatch {
		l.mismatch = mismatch
		if mismatch != "" {
			notice.Warn(fmt.Sprintf("the collider of %s differs from what is drawn: %s", name, mismatch))
		}
	}
	l.recipe, l.parts, l.err, l.radius = r, append(l.parts[:0], p.parts...), err, shape.Radius()
	p.claimGround(l)
}

// claimGround makes the landscape solid wherever a dynamic body could reach in the next step.
func (p *Physics) claimGround(l *link) {
	const margin = 1 // metre
	if l.Motion == physics.Dynamic {
		travel := max(float32(l.current.Position.Sub(l.previous.Position).Len()), l.Velocity.Len()*engine.FixedStep)
		p.ground.Keep(p.World, &l.claim, physics.Narrow(l.current.Position), l.radius+travel+margin)
	}
}
