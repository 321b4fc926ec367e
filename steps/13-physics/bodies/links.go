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
	body        *physics.Body // nil if it could not be made
	before, now physics.Pose  // the poses after the last two steps
	listed      bool          // the entity is in Physics.moving

	// These fields record the entity as physics last saw it. A difference means that other code has changed the entity.
	local  geom.Transform
	parent mgl32.Mat4
	scale  mgl32.Vec3 // in the world
	recipe
	parts []part

	err    error         // why it has no body
	misfit string        // why its body is not shaped as it is drawn
	radius float32       // how far the shape reaches from its origin, in metres
	claim  physics.Claim // keeps the landscape around the body solid
}

// recipe is what a body was made from, besides its parts.
type recipe struct {
	Collider
	RigidBody
	stretch mgl32.Mat3 // the entity's scale and shear, in the body's axes
	nested  bool       // the entity is inside a dynamic body
}

// follow brings one body up to date. It makes no call to Bullet if the entity is unchanged.
func (p *Physics) follow(id entity.ID, l *link, collider *Collider, reshaped bool) {
	wanted := recipe{*collider, RigidBody{Motion: physics.Static}, l.stretch, l.nested}
	if rigid := p.rigids.Get(id); rigid != nil {
		wanted.RigidBody = *rigid
	}
	parent := p.entities.Parent(id)
	if p.entities.Local(id) != l.local || p.entities.Matrix(parent) != l.parent {
		p.place(id, l, &wanted)
	} else if !reshaped && wanted == l.recipe {
		return
	}
	if !p.scene.HasEditor() && wanted.Motion == physics.Dynamic {
		edit.Rest(p.entities, id) // Without Play there is no copy of the scene, so keep the starting pose for saving.
	}
	p.parts, wanted.nested = p.parts[:0], p.nested(parent)
	if collider.fitted() {
		p.parts = p.gather(p.parts, id, mgl32.Ident4(), wanted.Motion == physics.Dynamic)
	}
	if wanted != l.recipe || l.body == nil || !slices.Equal(p.parts, l.parts) {
		p.rebuild(id, l, wanted)
	}
}

// place teleports a body to its entity, which other code has moved. Only here do floats overwrite doubles.
func (p *Physics) place(id entity.ID, l *link, wanted *recipe) {
	l.local, l.parent = p.entities.Local(id), p.entities.Matrix(p.entities.Parent(id))
	inWorld, stretch := l.local, mgl32.Diag3(l.local.Scale)
	if p.entities.Parent(id) != entity.None {
		inWorld = geom.Decompose(p.entities.Matrix(id))
		stretch = inWorld.Rotation.Inverse().Mat4().Mul4(p.entities.Matrix(id)).Mat3() // what is left without the rotation
	}
	if differ(stretch, l.stretch) {
		wanted.stretch, l.scale = stretch, inWorld.Scale
	}
	l.now = physics.PoseOf(inWorld)
	l.before = l.now // a jump is not interpolated
	l.body.Place(l.now)
	l.body.SetVelocity(physics.Widen(wanted.Velocity))
	p.keepGround(l)
}

func (p *Physics) nested(above entity.ID) bool {
	for ; above != entity.None; above = p.entities.Parent(above) {
		if rigid := p.rigids.Get(above); rigid != nil && rigid.Motion == physics.Dynamic && p.colliders.Get(above) != nil {
			return true
		}
	}
	return false
}

// rebuild replaces a body, which carries on from where the old one was.
func (p *Physics) rebuild(id entity.ID, l *link, r recipe) {
	shape, err := r.shape(p.parts, r.stretch)
	if r.nested {
		err = errors.New("it is part of a dynamic body, whose collider stands for it")
	}
	desc := physics.BodyDesc{Owner: id, Shape: shape, Motion: r.Motion, Pose: l.now, Friction: float64(r.Friction), Bounce: float64(r.Bounce),
		Mass: float64(r.Mass), Velocity: physics.Widen(r.Velocity), Spin: physics.Widen(r.Spin), Upright: r.Upright}
	if l.before != l.now {
		desc.Velocity = l.body.Velocity()
	}
	l.body.Remove()
	l.body = nil
	if err == nil {
		l.body, err = p.Add(desc)
	}
	// A mesh may be on its way. If it fails to come, the assets will say so.
	waiting := errors.Is(err, errNoMesh) && (p.renderers.Get(id) != nil || p.entities.FirstChild(id) != entity.None || p.scene.Kinds.Model.Has(id))
	name := cmp.Or(p.scene.Document.Name(id), "an entity")
	if err != nil && !waiting && fmt.Sprint(l.err) != err.Error() {
		notice.Warn(fmt.Sprintf("%s is not solid: %v", name, err))
	}
	if misfit := r.misfit(l.parent.Mat3()); err == nil && misfit != l.misfit {
		l.misfit = misfit
		if misfit != "" {
			notice.Warn(fmt.Sprintf("the collider of %s differs from what is drawn: %s", name, misfit))
		}
	}
	l.recipe, l.parts, l.err, l.radius = r, append(l.parts[:0], p.parts...), err, shape.Radius()
	p.keepGround(l)
}

// keepGround makes the landscape solid wherever a dynamic body could reach in the next step.
func (p *Physics) keepGround(l *link) {
	const margin = 1 // metre
	if l.Motion == physics.Dynamic {
		travel := max(float32(l.now.Position.Sub(l.before.Position).Len()), l.Velocity.Len()*engine.FixedStep)
		p.ground.Keep(p.World, &l.claim, physics.Narrow(l.now.Position), l.radius+travel+margin)
	}
}
