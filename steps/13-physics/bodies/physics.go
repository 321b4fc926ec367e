package bodies

import (
	"errors"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/physics"
)

// Physics keeps the scene and Bullet in agreement. The scene decides which bodies exist, and where the static
// and kinematic ones are. Bullet decides where dynamic bodies are, and the scene gets a rounded copy to draw.
type Physics struct {
	*physics.World
	Character Character

	scene       *engine.Scene
	entities    *entity.World
	follower    *entity.Follower // The follower reports the entities that have moved.
	terrain     engine.Ground    // terrain is nil if there is no landscape.
	colliders   *entity.Table[Collider]
	rigidBodies *entity.Table[RigidBody]
	renderers   *entity.Table[engine.MeshRenderer]
	links       *entity.Table[link]
	ground      physics.Ground
	moving      []entity.ID // These entities' bodies moved in the last step.
	revisions   [5]uint64   // The first three counters change when a collider's meshes may have, and the others when a component has.
	ready       bool        // ready is false while the mesh of a static or kinematic collider is loading.
	parts       []part      // This slice is reused, to avoid allocation.
}

func newPhysics(s *engine.Scene) *Physics {
	w := s.Entities
	p := &Physics{
		World: physics.NewWorld(), scene: s, entities: w, follower: w.Follow(), colliders: entity.TableOf[Collider](w),
		rigidBodies: entity.TableOf[RigidBody](w), renderers: entity.TableOf[engine.MeshRenderer](w), links: entity.TableOf[link](w),
	}
	p.links.OnDrop(func(l *link) {
		l.body.Remove()
		p.ground.Release(&l.claim)
	})
	return p
}

// reset replaces the Bullet world with an empty one, so that no velocity or contact outlasts Stop.
func (p *Physics) reset() {
	p.Close()
	for id := range p.links.All() {
		p.links.Remove(id)
	}
	p.World, p.moving, p.ready = physics.NewWorld(), nil, false
}

// Body returns an entity's body, or nil, whose methods do nothing. Store the ID and not the body, which may be rebuilt.
func (p *Physics) Body(id entity.ID) *physics.Body {
	if l := p.links.Get(id); l != nil {
		return l.body
	}
	return nil
}

// step runs one fixed step. The systems of the phase AfterPhysics then see exact poses, and this step's contacts.
func (p *Physics) step(dt float32) {
	if p.syncIn(); !p.ready || !p.scene.Playing() {
		dt = 0
	}
	p.Step(float64(dt)) // This is one call into C, however many bodies have moved.
	if dt > 0 {
		p.syncOut()
	}
}

// syncIn tells Bullet what has changed in the scene. In a quiet step, only transforms can have changed.
func (p *Physics) syncIn() {
	p.entities.Update()
	if p.terrain != nil {
		p.ground.Follow(p.World, p.terrain())
	}
	revisions := [...]uint64{p.entities.Revision(), p.scene.Document.Revision(), p.scene.Assets.Meshes.Builds, p.colliders.Changes(), p.rigidBodies.Changes()}
	importing := p.scene.Assets.Library.Progress().Total > 0
	meshesMayDiffer, quiet := [3]uint64(revisions[:]) != [3]uint64(p.revisions[:]), revisions == p.revisions && p.ready && !importing
	p.revisions, p.ready = revisions, true
	for change := range p.follower.Changes() {
		if l := p.links.Get(change.ID); quiet && l != nil && p.moved(change.ID, l) {
			p.syncBody(change.ID, l, p.colliders.Get(change.ID), false)
		}
	}
	if quiet {
		return
	}
	for id := range p.colliders.All() {
		if p.links.Get(id) == nil {
			p.links.Set(id, link{})
		}
	}
	for id, l := range p.links.All() {
		collider := p.colliders.Get(id)
		if collider == nil {
			p.links.Remove(id)
			continue
		}
		p.syncBody(id, l, collider, meshesMayDiffer)
		loading := importing && errors.Is(l.err, errNoMesh) || collider.fitted() && p.scene.Uploading(id)
		if loading && l.Motion != physics.Dynamic {
			p.ready = false
		}
	}
}

// syncOut copies the poses of the bodies that Bullet has moved. A sleeping body costs nothing here.
func (p *Physics) syncOut() {
	moves := p.Moves()
	for i, id := range p.moving {
		if l := p.links.Get(id); l != nil && (i >= len(moves) || moves[i].Owner != id) { // The body may have fallen asleep.
			l.previous = l.current
			p.blendPose(id, l, 1)
		}
	}
	p.moving = p.moving[:0]
	for i := range moves {
		id := moves[i].Owner
		if l := p.links.Get(id); l != nil { // A body that was made with World.Add has no link.
			l.previous, l.current, p.moving = l.current, moves[i].Pose, append(p.moving, id)
			p.blendPose(id, l, 1)
			p.claimGround(l)
		}
	}
}

// interpolate runs once a frame. It puts the entities where their bodies were exactly one step ago.
func (p *Physics) interpolate(float32) { p.blendPoses(p.scene.StepFraction()) }

// blendPoses calls blendPose for each moving body.
func (p *Physics) blendPoses(fraction float32) {
	for _, id := range p.moving {
		if l := p.links.Get(id); l != nil {
			p.blendPose(id, l, fraction)
		}
	}
}

// blendPose blends a body's previous and current pose, and puts its entity there, unless other code has moved it since the last step.
func (p *Physics) blendPose(id entity.ID, l *link, fraction float32) {
	if !p.entities.IsAt(id, &l.local) {
		return
	}
	physics.Blend(&l.local, &l.previous, &l.current, fraction)
	l.local.Scale = l.scale
	if p.entities.Parent(id) != entity.None {
		inverse, _ := geom.Inverse(l.parent)
		l.local = geom.Decompose(inverse.Mul4(l.local.Matrix()))
	}
	p.entities.SetLocal(id, l.local)
}
