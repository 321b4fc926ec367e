package bodies

import (
	"errors"
	"slices"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/physics"
)

// Physics keeps two worlds in step. The scene says what there is, and where static and kinematic
// things are. Bullet says where dynamic things are, and the scene gets a rounded copy to draw.
type Physics struct {
	*physics.World
	Character Character

	scene     *engine.Scene
	entities  *entity.World
	terrain   engine.Ground // nil without a landscape
	colliders *entity.Table[Collider]
	rigids    *entity.Table[RigidBody]
	renderers *entity.Table[engine.MeshRenderer]
	links     *entity.Table[link]
	ground    physics.Ground
	moving    []entity.ID // the entities whose bodies moved in the last step
	revisions [3]uint64   // the revisions of all that could change a collider's parts
	parts     []part      // scratch
}

func newPhysics(s *engine.Scene) *Physics {
	w := s.Entities
	p := &Physics{
		World: physics.NewWorld(), scene: s, entities: w, colliders: entity.TableOf[Collider](w),
		rigids: entity.TableOf[RigidBody](w), renderers: entity.TableOf[engine.MeshRenderer](w), links: entity.TableOf[link](w),
	}
	p.links.OnDrop(func(l *link) {
		l.body.Remove()
		p.ground.Release(&l.claim)
	})
	return p
}

// reset starts a new world, which has forgotten every velocity and contact.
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

// step is one fixed step. The systems of the phase AfterPhysics see exact poses, and its Contacts.
func (p *Physics) step(dt float32) {
	if ready := p.syncIn(); !ready || !p.scene.Playing() {
		dt = 0
	}
	p.Step(float64(dt)) // one call into C, however many bodies have moved
	if dt > 0 {
		p.syncOut()
	}
}

// syncIn tells Bullet what has changed in the scene. It reports false while some of the ground is still loading.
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
	reshaped, importing := revisions != p.revisions, p.scene.Assets.Library.Progress().Total > 0
	p.revisions, ready = revisions, true
	for id, l := range p.links.All() {
		collider := p.colliders.Get(id)
		if collider == nil {
			p.links.Remove(id)
			continue
		}
		p.follow(id, l, collider, reshaped)
		if importing && errors.Is(l.err, errNoMesh) && l.Motion != physics.Dynamic {
			ready = false
		}
	}
	return ready
}

// syncOut copies the poses of the bodies that Bullet has moved. A sleeping body costs nothing here.
func (p *Physics) syncOut() {
	for _, id := range p.moving {
		if l := p.links.Get(id); l != nil {
			l.before = l.now
		}
	}
	for _, move := range p.Moves() {
		l := p.links.Get(move.Owner)
		if l == nil { // a body that was added by hand
			continue
		}
		l.now = move.Pose
		if !l.listed {
			l.listed, p.moving = true, append(p.moving, move.Owner)
		}
		p.keepGround(l)
	}
	p.blendPoses(1)
	p.moving = slices.DeleteFunc(p.moving, func(id entity.ID) bool { // Drop the bodies that have come to rest.
		l := p.links.Get(id)
		if l != nil {
			l.listed = l.before != l.now
		}
		return l == nil || !l.listed
	})
}

// interpolate draws the bodies as they were one step ago, which lies between two poses that we know.
func (p *Physics) interpolate(float32) { p.blendPoses(p.scene.StepFraction()) }

// blendPoses blends each moving body's previous and current pose, and puts its entity there.
func (p *Physics) blendPoses(fraction float32) {
	for _, id := range p.moving {
		l := p.links.Get(id)
		if l == nil || p.entities.Local(id) != l.local { // it has gone, or has been put elsewhere and Bullet is yet to hear
			continue
		}
		l.local = l.before.Towards(l.now, float64(fraction)).Transform(l.scale)
		if p.entities.Parent(id) != entity.None {
			inverse, _ := geom.Inverse(l.parent)
			l.local = geom.Decompose(inverse.Mul4(l.local.Matrix()))
		}
		p.entities.SetLocal(id, l.local)
	}
}
