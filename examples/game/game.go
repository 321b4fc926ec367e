package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/physics"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

// The rules. Change a number and play again.
const (
	throwSpeed, throwLift = 17, 1.2 // metres a second, ahead and up
	stoneSize, stoneMass  = 0.2, 5  // metres and kilograms
	stoneSeconds          = 10      // how long a thrown stone stays
	toppleDistance        = 0.18    // metres that a target must move to score
	softestImpact         = 8       // newton seconds; a gentler contact makes no dust and no sound
)

// Target is a component that scores when its entity is knocked out of place. It is saved
// with the level, and the editor's inspector shows its fields as their tags direct.
type Target struct {
	PointsPerMetre int `range:"0,1000"` // of the distance from the player
}

// standing is a target that has not fallen yet. It is not registered, so it is never saved.
type standing struct {
	start  mgl32.Vec3
	marker entity.ID // the particles over it
}

// game is the state of the game in one scene. A round lasts from the document's Play to its
// Stop, which puts the level back as it was and removes all that the round has spawned.
type game struct {
	*engine.Scene
	physics *bodies.Physics
	hud     *hud.HUD
	editor  engine.Editor // nil if there is none

	playing                               bool
	score, best, targets, toppled, throws int
}

// gameFeature registers the game's component and systems.
func gameFeature() engine.Feature {
	return engine.Feature{Name: "game", Install: func(s *engine.Scene) error {
		g := &game{Scene: s}
		g.physics, _ = engine.Find[*bodies.Physics](s)
		g.hud, _ = engine.Find[*hud.HUD](s)
		if g.physics == nil || g.hud == nil {
			return errors.New("the game must come after the features bodies and hud")
		}
		edit.Register(s.Document, "target", Target{PointsPerMetre: 10})
		g.preload()

		s.AddSystem(engine.Input, g.readInput)
		s.AddSystem(engine.AfterPhysics, g.scoreTargets, g.playImpacts, g.removeExpired)
		s.AddSystem(engine.Update, g.drawHUD)
		s.Counter("score", func() int { return g.score })
		s.Document.OnStop(g.endRound)
		s.OnStart(func() { g.editor, _ = engine.Find[engine.Editor](s) })
		return nil
	}}
}

// readInput runs once a frame. The editor's Play button starts a round, as Enter does.
func (g *game) readInput(float32) {
	switch {
	case !g.playing && g.Document.PlayState() == edit.Playing:
		g.startRound()
	case g.Input.Pressed(input.KeyEnter) || !g.playing && g.editor == nil:
		g.Document.RequestStop(g.Document.Play) // The editor asks first if the level was edited during the round.
	case g.Input.Pressed(input.KeyEscape) && g.editor != nil:
		g.Document.RequestStop(nil)
	case g.Input.Pressed(input.MouseLeft) && g.aiming():
		g.throw()
	}
	g.Controller.AlwaysLook = g.aiming()
}

// aiming reports whether the game has the mouse. It does not while H shows the editor.
func (g *game) aiming() bool { return g.playing && (g.editor == nil || g.editor.Hidden()) }

func (g *game) startRound() {
	g.playing, g.score, g.targets, g.toppled, g.throws = true, 0, 0, 0, 0
	g.Entities.Update()
	for id := range entity.TableOf[Target](g.Entities).All() {
		start := g.position(id)
		marker := g.Spawn(entity.None, geom.At(start), particles.Play(g.Scene, g.file(markerEffect)))
		g.Attach(id, engine.With(standing{start, marker}))
		g.targets++
	}
	g.placePlayer()
	g.hideEditor(true)
}

func (g *game) endRound() {
	g.playing = false
	table := entity.TableOf[standing](g.Entities)
	for id := range table.All() {
		table.Remove(id)
	}
	g.hideEditor(false)
}

func (g *game) hideEditor(hidden bool) {
	if g.editor != nil {
		g.editor.SetHidden(hidden)
	}
}

// placePlayer puts the camera on foot, at the entity named Player if the level has one.
func (g *game) placePlayer() {
	for id, name := range entity.TableOf[edit.Name](g.Entities).All() {
		if *name == "Player" {
			back := g.Entities.Matrix(id).Col(2)
			yaw := float32(math.Atan2(float64(-back.X()), float64(back.Z())))
			g.Camera.Position, g.Camera.Yaw, g.Camera.Pitch = g.position(id), mgl32.RadToDeg(yaw), 0
		}
	}
	g.physics.Walk()
}

// position returns where an entity was in the world at the latest Entities.Update.
func (g *game) position(id entity.ID) mgl32.Vec3 { return g.Entities.Matrix(id).Col(3).Vec3() }

// throw lets a stone go from just ahead of the player's body.
func (g *game) throw() {
	forward := g.Camera.Forward()
	place := geom.At(g.Camera.Position.Add(forward.Mul(bodies.BodyRadius + 2*stoneSize)))
	place.Scale = place.Scale.Mul(stoneSize)
	g.Spawn(entity.None, place, g.Model(g.file(stoneModel)), g.expireAfter(stoneSeconds),
		engine.With(bodies.NewCollider("hull")),
		engine.With(bodies.RigidBody{
			Motion: physics.Dynamic, Mass: stoneMass,
			Velocity: forward.Mul(throwSpeed).Add(geom.Up().Mul(throwLift)),
			Spin:     g.Camera.Right().Mul(-12),
		}))
	g.playAt(place.Position, "", throwSound, audio.PlayOptions{Volume: 1, Everywhere: true})
	g.throws++
}

// scoreTargets runs in each fixed step, so the score does not depend on the frame rate.
func (g *game) scoreTargets(float32) {
	g.Entities.Update()
	table := entity.TableOf[standing](g.Entities)
	for id, target := range entity.TableOf[Target](g.Entities).All() {
		s := table.Get(id)
		if s == nil || g.position(id).Sub(s.start).Len() < toppleDistance {
			continue
		}
		metres := max(int(s.start.Sub(g.Camera.Position).Len()), 1)
		g.score += target.PointsPerMetre * metres
		g.toppled++
		sound := scoreSound
		if g.won() {
			g.best, sound = max(g.best, g.score), winSound
		}
		g.playAt(s.start, scoreEffect, sound, audio.PlayOptions{Volume: 1, Everywhere: true})
		g.Remove(s.marker)
		table.Remove(id)
	}
}

func (g *game) won() bool { return g.targets > 0 && g.toppled == g.targets }

// playImpacts raises dust where the step's hardest contact was. The player's own contacts do not count.
func (g *game) playImpacts(float32) {
	var hardest physics.Contact
	player := g.physics.Character.ID
	for _, contact := range g.physics.Contacts() {
		if contact.Impulse > hardest.Impulse && contact.A != player && contact.B != player {
			hardest = contact
		}
	}
	if g.throws > 0 && hardest.Impulse > softestImpact { // Before the first throw, the level is only settling.
		options := audio.DefaultOptions()
		options.Volume = min(0.2+float32(hardest.Impulse)/50, 1)
		g.playAt(physics.Narrow(hardest.Position), impactEffect, impactSound, options)
	}
}

// drawHUD says what to show over the picture in this frame.
func (g *game) drawHUD(float32) {
	if !g.playing {
		g.hud.Label(hud.Label{Text: "Enter plays, and Esc comes back", Anchor: mgl32.Vec2{0.5, 0.86}})
		return
	}
	score := fmt.Sprintf("Score %d     Cairns %d of %d     Throws %d     Best %d", g.score, g.toppled, g.targets, g.throws, g.best)
	g.hud.Label(hud.Label{Text: score, Anchor: mgl32.Vec2{0.5, 0.04}, Size: 22})
	if g.won() {
		g.hud.Label(hud.Label{Text: "All down! Enter plays again", Anchor: mgl32.Vec2{0.5, 0.24}, Size: 44})
	}
	if g.aiming() {
		const hint = "Click throws: the further, the more points  ·  W A S D walk  ·  Space jumps  ·  Enter restarts"
		g.hud.Label(hud.Label{Text: hint, Anchor: mgl32.Vec2{0.5, 0.96}, Size: 17})
		g.hud.Crosshair()
	}
}
