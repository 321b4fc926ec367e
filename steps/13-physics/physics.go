package main

import (
	"errors"
	"slices"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/physics"
	"github.com/cairn/cairn/common/profile"
)

// Physics keeps two worlds in step. The scene says what there is, and where static and kinematic
// things are. Bullet says where dynamic things are, and the scene gets a rounded copy to draw.
type Physics struct {
	*physics.World
	Always bool // there is no editor to press Play in

	app       *App
	scene     *entity.World
	colliders *entity.Table[Collider]
	rigids    *entity.Table[RigidBody]
	looks     *entity.Table[Look]
	links     *entity.Table[link]
	ground    physics.Ground
	moving    []entity.ID // in the last step
	revisions [3]uint64   // of all that could change a collider's parts
	parts     []part      // scratch
}

// NewPhysics returns a simulation that follows an application's scene.
func NewPhysics(app *App) *Physics {
	w := app.Scene.Entities
	p := &Physics{World: physics.NewWorld(), app: app, scene: w, colliders: entity.TableOf[Collider](w),
		rigids: entity.TableOf[RigidBody](w), looks: entity.TableOf[Look](w), links: entity.TableOf[link](w)}
	p.links.OnDrop(func(l *link) {
		l.body.Remove()
		p.ground.Release(&l.claim)
	})
	app.Document.OnStop(func() { // a new world forgets every velocity and contact
		p.Close()
		for id := range p.links.All() {
			p.links.Remove(id)
		}
		p.World, p.moving = physics.NewWorld(), nil
	})
	return p
}

// Body returns an entity's body, or nil, which does nothing. Keep the ID: a body may be made anew.
func (p *Physics) Body(id entity.ID) *physics.Body {
	if l := p.links.Get(id); l != nil {
		return l.body
	}
	return nil
}

// Running reports whether things are to fall.
func (p *Physics) Running() bool { return p.Always || p.app.Document.PlayState() != edit.Stopped }

// physicsSystem is one fixed step. Systems after it see exact poses, and its Contacts.
func physicsSystem(app *App, dt float32) {
	defer profile.Begin("physics").End()
	p := app.Physics
	if ready := p.syncIn(); !ready || !p.Running() {
		dt = 0
	}
	p.Step(float64(dt)) // one call into C, however many bodies have moved
	if dt > 0 {
		p.syncOut()
	}
}

// syncIn tells Bullet what has changed in the scene. It reports false while some of the ground is still loading.
func (p *Physics) syncIn() (ready bool) {
	p.scene.Update()
	if !offFlag["voxels"] {
		p.ground.Follow(p.World, p.app.Landscape.Solids(&p.app.Scene.Voxels))
	}
	for id := range p.colliders.All() {
		if p.links.Get(id) == nil {
			p.links.Set(id, link{})
		}
	}
	revisions := [...]uint64{p.scene.Revision(), p.app.Document.Revision(), p.app.Assets.Meshes.Builds}
	reshaped, importing := revisions != p.revisions, p.app.Assets.Library.Progress().Total > 0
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

// syncOut takes in what Bullet has moved. A body that sleeps costs nothing here.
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
	p.show(1)
	p.moving = slices.DeleteFunc(p.moving, func(id entity.ID) bool { // those that have come to rest
		l := p.links.Get(id)
		if l != nil {
			l.listed = l.before != l.now
		}
		return l == nil || !l.listed
	})
}

// interpolationSystem draws the bodies as they were one step ago, which lies between two poses that we know.
func interpolationSystem(app *App, _ float32) { app.Physics.show(app.owed / fixedStep) }

// show puts each moving entity some share of the way from its body's last pose but one to its last.
func (p *Physics) show(share float32) {
	for _, id := range p.moving {
		l := p.links.Get(id)
		if l == nil || p.scene.Local(id) != l.local { // it has gone, or has been put elsewhere and Bullet is yet to hear
			continue
		}
		l.local = l.before.Towards(l.now, float64(share)).Transform(l.scale)
		if p.scene.Parent(id) != entity.None {
			inverse, _ := geom.Inverse(l.parent)
			l.local = geom.Decompose(inverse.Mul4(l.local.Matrix()))
		}
		p.scene.SetLocal(id, l.local)
	}
}
