package bodies

import (
	"errors"
	"slices"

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
	terrain     engine.Ground // terrain is nil if there is no landscape.
	colliders   *entity.Table[Collider]
	rigidBodies *entity.Table[RigidBody]
	renderers   *entity.Table[engine.MeshRenderer]
	links       *entity.Table[link]
	ground      physics.Ground
	moving      []entity.ID // These entities' bodies moved in the last step.
	revisions   [3]uint64   // If any of these counters changes, a collider's meshes may have changed.
	parts       []part      // This slice is reused, to avoid allocation.
}

func newPhysics(s *engine.Scene) *Physics {
	w := s.Entities
	p := &Physics{
		World: physics.NewWorld(), scene: s, entities: w, colliders: entity.TableOf[Collider](w),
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
	p.World, p.moving = physics.NewWorld(), nil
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
	if ready := p.syncIn(); !ready || !p.scene.Playing() {
		dt = 0
	}
	p.Step(float64(dt)) // This is one call into C, however many bodies have moved.
	if dt > 0 {
		p.syncOut()
	}
}

// syncIn tells Bullet what has changed in the scene. It returns false while a static or kinematic collider's mesh is loading.
func (p *Physics) syncIn() (ready bool) {
	p.entities.Update()
	if p.terrain != nil {
		p.ground.Follow(p.World, p.terrain())
	}
	for id := range p.colliders.All() {
		if p.links.Get(id) == nil {
			p.links.Set(id, link{})
		}
	}
	revisions := [...]uint64{p.entities.Revision(), p.scene.Document.Revision(), p.scene.Assets.Meshes.Builds}
	meshesMayDiffer, importing := revisions != p.revisions, p.scene.Assets.Library.Progress().Total > 0
	p.revisions, ready = revisions, true
	for id, l := range p.links.All() {
		collider := p.colliders.Get(id)
		if collider == nil {
			p.links.Remove(id)
			continue
		}
		p.syncBody(id, l, collider, meshesMayDiffer)
		loading := importing && errors.Is(l.err, errNoMesh) || collider.fitted() && p.scene.Uploading(id)
		if loading && l.Motion != physics.Dynamic {
			ready = false
		}
	}
	return ready
}

// syncOut copies the poses of the bodies that Bullet has moved. A sleeping body costs nothing here.
func (p *Physics) syncOut() {
	for _, id := range p.moving {
		if l := p.links.Get(id); l != nil {
			l.previous = l.current
		}
	}
	for _, move := range p.Moves() {
		l := p.links.Get(move.Owner)
		if l == nil { // The body was made with World.Add, and has no link.
			continue
		}
		l.current = move.Pose
		if !l.listed {
			l.listed, p.moving = true, append(p.moving, move.Owner)
		}
		p.claimGround(l)
	}
	p.blendPoses(1)
	p.moving = slices.DeleteFunc(p.moving, func(id entity.ID) bool { // Drop the bodies that have come to rest.
		l := p.links.Get(id)
		if l != nil {
			l.listed = l.previous != l.current
		}
		return l == nil || !l.listed
	})
}

// interpolate runs once a frame. It puts the entities where their bodies were exactly one step ago.
func (p *Physics) interpolate(float32) { p.blendPoses(p.scene.StepFraction()) }

// blendPoses blends each moving body's previous and current pose, and puts its entity there.
func (p *Physics) blendPoses(fraction float32) {
	for _, id := range p.moving {
		l := p.links.Get(id)
		if l == nil || p.entities.Local(id) != l.local { // The entity is gone, or other code has moved it since the last step.
			continue
		}
		l.local = l.previous.Towards(l.current, float64(fraction)).Transform(l.scale)
		if p.entities.Parent(id) != entity.None {
			inverse, _ := geom.Inverse(l.parent)
			l.local = geom.Decompose(inverse.Mul4(l.local.Matrix()))
		}
		p.entities.SetLocal(id, l.local)
	}
}
