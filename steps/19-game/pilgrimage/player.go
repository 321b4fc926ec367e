package pilgrimage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/action"
	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/steps/11-animation/animation"
)

const (
	fallHeight = -14 // Whatever falls below this many metres is put back.
	runPace    = 3   // The clip "run" was made for this many metres a second.
	maxPitch   = 25  // If it looked up by more degrees, the ground would push the camera into the pilgrim.
	bowSeconds = 3   // The pilgrim waves for this long at the goal.
)

// controls are the game's actions. Those without keys are tapped by the menus.
type controls struct {
	actions                         *action.Map
	move                            *action.Vector
	look                            *action.Look
	jump, run, pause                *action.Button
	newGame, resume, restart, leave *action.Button
}

func newControls(a *action.Map) controls {
	return controls{
		actions: a,
		move:    a.Vector("move", action.WASD(), action.LeftStick()),
		look:    a.Look("look", action.Arrows(), action.RightStick()),
		jump:    a.Button("jump", input.KeySpace, input.PadA),
		run:     a.Button("run", input.KeyLeftShift, input.PadX),
		pause:   a.MenuButton("pause", input.KeyEscape, input.PadStart),
		newGame: a.Button("new_game"), resume: a.Button("continue"), restart: a.Button("restart"), leave: a.Button("leave"),
	}
}

// player is the pilgrim in one level. Its size and speeds are in its prefab.
type player struct {
	Pilgrim    entity.ID
	camera     *mechanics.Camera
	checkpoint mgl32.Vec3
}

func (g *Game) spawnPlayer() {
	start := g.levels.Start()
	g.Pilgrim, g.checkpoint = g.scene.Spawn(entity.None, start, g.scene.Prefab("prefabs/pilgrim.prefab")), start.Position
	g.camera = g.world.Follow(g.Pilgrim)
	g.camera.Yaw, g.camera.Pitch, g.camera.Distance, g.camera.Height = g.levels.StartYaw(), -11, 5.2, 1.6
}

// steer passes the actions on to the camera and the character, and brings the pilgrim back after a fall.
func (g *Game) steer(float32) {
	switch {
	case g.Pilgrim == entity.None:
	case g.world.Position(g.Pilgrim).Y() < fallHeight:
		g.Falls++
		g.world.Teleport(g.Pilgrim, g.checkpoint)
		g.cue(g.checkpoint, whoosh, sparkle)
	case g.sinceGoal > 0:
		g.camera.Turn(0.4, 0) // The camera circles the pilgrim.
		g.world.Steer(g.Pilgrim, g.camera.Direction(mgl32.Vec2{0, -0.01}), false, false)
	default:
		g.camera.Turn(g.look.Turn())
		g.camera.Pitch = min(g.camera.Pitch, maxPitch)
		g.world.Steer(g.Pilgrim, g.camera.Direction(g.move.Value()), g.run.Held(), g.jump.Pressed())
	}
}

// animate chooses a clip from what the character is doing. The animator fades from one to the next.
func (g *Game) animate(float32) {
	clip, pace := anim.Play("idle"), g.world.Pace(g.Pilgrim)
	switch inAir, rise := !g.world.Grounded(g.Pilgrim), g.world.Velocity(g.Pilgrim).Y(); {
	case inAir && rise > 0:
		clip.Clip, clip.Loop = "jump", false
	case inAir && rise < 0:
		clip.Clip = "fall"
	case g.sinceGoal > 0:
		clip.Clip = "wave"
	case pace > 0.3:
		clip.Clip, clip.Speed = "run", pace/runPace
	}
	clip.Fade = 0.15
	if g.world.Jumped(g.Pilgrim) {
		g.cue(g.world.Position(g.Pilgrim), hop, scuff)
	}
	for id, animator := range entity.TableOf[animation.Animator](g.scene.Entities).All() {
		if g.Pilgrim != entity.None && g.scene.Entities.Parent(id) == g.Pilgrim {
			animator.Playback = clip
		}
	}
}
