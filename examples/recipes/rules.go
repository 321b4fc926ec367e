package main

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/action"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/jukebox"
	"github.com/cairn/cairn/common/mechanics"
)

// recipes are the parts of the game. Their rules run in this order.
var recipes = []func(*game){
	addPlayer, addPickups, addDoors, addPlatforms, addExits, addRespawning,
	addPauseMenu, addSaving, addMusic, addFootsteps, addGates, addKicking,
}

func addPlayer(g *game) {
	move := g.actions.Vector("move", action.WASD(), action.LeftStick())
	look := g.actions.Look("look", action.Arrows(), action.RightStick()) // The mouse turns it too.
	jump := g.actions.Button("jump", input.KeySpace, input.PadA)
	run := g.actions.Button("run", input.KeyLeftShift, input.PadX)
	g.levels.OnPlay(func() {
		g.player = g.scene.Spawn(entity.None, g.levels.Start(), g.scene.Prefab("prefabs/player.prefab"))
		g.camera = g.world.Follow(g.player)
	})
	g.levels.OnBegin(func() { g.camera.Yaw = g.levels.StartYaw() })
	g.scene.AddRule(engine.Fixed, func(float32) {
		g.camera.Turn(look.Turn())
		g.world.Steer(g.player, g.camera.Direction(move.Value()), run.Held(), jump.Pressed())
	})
}

// Pickup is the component of a trigger that the player collects.
type Pickup struct{ Points int }

func addPickups(g *game) {
	edit.Register(g.scene.Document, "pickup", Pickup{Points: 10})
	g.levels.OnPlay(func() { g.score = 0 })
	g.scene.AddRule(engine.Fixed, func(float32) {
		for id, pickup := range entity.TableOf[Pickup](g.scene.Entities).All() {
			if slices.Contains(g.world.Entered(id), g.player) {
				g.score += pickup.Points
				g.scene.Remove(id)
				jukebox.Play(g.scene, "builtin:chime.wav")
			}
		}
	})
	g.scene.AddRule(engine.Update, func(float32) { g.ui.Row(hud.TopLeft).Panel().Textf("Score %d", g.score) })
}

// Door is the component of a kinematic body that slides away while something is in a trigger.
type Door struct {
	Zone    entity.ID
	Travel  mgl32.Vec3 // This offset, in metres, leads to where the door is open.
	Seconds float32    `range:"0.1,60"`
	open    float32    // This fraction is unexported, so it is not saved.
}

func addDoors(g *game) {
	edit.Register(g.scene.Document, "door", Door{Travel: mgl32.Vec3{0, 3, 0}, Seconds: 0.5})
	g.scene.AddRule(engine.Fixed, func(dt float32) {
		for id, door := range entity.TableOf[Door](g.scene.Entities).All() {
			if len(g.world.Inside(door.Zone)) > 0 {
				door.open = min(door.open+dt/door.Seconds, 1)
			} else {
				door.open = max(door.open-dt/door.Seconds, 0)
			}
			g.slide(id, door.Travel.Mul(door.open))
		}
	})
}

// slide puts an entity at an offset from where the level has it.
func (g *game) slide(id entity.ID, offset mgl32.Vec3) {
	local := edit.Rest(g.scene.Entities, id)
	local.Position = local.Position.Add(offset)
	g.scene.Entities.SetLocal(id, local)
}

// Platform is the component of a kinematic body that goes out and back for ever.
type Platform struct {
	Travel  mgl32.Vec3 // This offset, in metres, leads to the far end.
	Seconds float32    `range:"0.1,60"` // One way takes this long.
}

func addPlatforms(g *game) {
	edit.Register(g.scene.Document, "platform", Platform{Travel: mgl32.Vec3{0, 0, -6}, Seconds: 4})
	g.scene.AddRule(engine.Fixed, func(float32) {
		for id, platform := range entity.TableOf[Platform](g.scene.Entities).All() {
			fraction := (1 - geom.Cos(math.Pi*g.levels.Time()/platform.Seconds)) / 2
			g.slide(id, platform.Travel.Mul(fraction))
		}
	})
}

// Exit is the component of a trigger that leads to the level Next. If Next is empty, it wins the game.
type Exit struct{ Next string }

func addExits(g *game) {
	edit.Register(g.scene.Document, "exit", Exit{})
	g.levels.OnBegin(func() { g.won = false })
	g.scene.AddRule(engine.Fixed, func(float32) {
		for id, exit := range entity.TableOf[Exit](g.scene.Entities).All() {
			if reached := slices.Contains(g.world.Entered(id), g.player); reached && exit.Next != "" {
				g.levels.Load(exit.Next, g.player)
			} else if reached {
				g.won = true
			}
		}
	})
	g.scene.AddRule(engine.Update, func(float32) {
		if g.won {
			g.ui.Column(hud.Center).Title("You win")
		}
	})
}

func addRespawning(g *game) {
	g.scene.AddRule(engine.Fixed, func(float32) {
		if g.world.Position(g.player).Y() < -10 {
			g.world.Teleport(g.player, g.levels.Start().Position)
		}
	})
}

// Gate is the component of a hinged body that swings open while something is in a trigger.
type Gate struct{ Zone entity.ID }

func addGates(g *game) {
	edit.Register(g.scene.Document, "gate", Gate{})
	g.scene.AddRule(engine.Fixed, func(float32) {
		for id, gate := range entity.TableOf[Gate](g.scene.Entities).All() {
			g.world.Joint(id).Speed = -90 // The unit is degrees a second, and the joint's limits stop it.
			if len(g.world.Inside(gate.Zone)) > 0 {
				g.world.Joint(id).Speed = 90
			}
		}
	})
}

func addKicking(g *game) {
	kick := g.actions.Button("kick", input.KeyE, input.PadY)
	g.scene.AddRule(engine.Fixed, func(float32) {
		if !kick.Pressed() {
			return
		}
		from, ahead := g.world.Position(g.player).Add(mgl32.Vec3{0, 0.6, 0}), g.camera.Direction(mgl32.Vec2{0, 1})
		if hit, ok := g.world.Ray(from, from.Add(ahead.Mul(2)), mechanics.Filter{Ignore: g.player}); ok {
			g.world.SetVelocity(hit.Entity, ahead.Mul(3).Add(mgl32.Vec3{0, 4, 0}))
		}
	})
}
