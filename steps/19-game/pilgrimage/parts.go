package pilgrimage

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
)

// Chapter is what a level says of itself. It is saved among the scene's settings.
type Chapter struct {
	Title string
	Music asset.ID `edit:"sound"`
}

// Gem is picked up when the pilgrim enters the trigger on the same entity. The next four components also need a trigger.
type Gem struct{ Points int }

// Spring throws the pilgrim up, at some metres a second.
type Spring struct{ Speed float32 }

// Sign shows a text.
type Sign struct{ Text string }

// Checkpoint is where the pilgrim comes back after a fall.
type Checkpoint struct{}

// Goal ends the level.
type Goal struct{}

// Platform is the component that takes a kinematic body out and back, for ever.
type Platform struct {
	Travel  mgl32.Vec3 // This offset, in metres, leads to the far end.
	Seconds float32    `range:"0.1,600"` // One way takes this long.
	Rest    float32    `range:"0,600"`   // It waits this many seconds at each end.
}

// Door is the component that slides an entity away while something is in a trigger.
type Door struct {
	Trigger entity.ID
	Travel  mgl32.Vec3 // This offset, in metres, leads to where it is open.
	Seconds float32    `range:"0.1,600"` // Opening takes this long.
	Stay    float32    `range:"0,600"`   // It stays open for this many seconds after the trigger is left.

	open, until float32 // It is open by this fraction, and goes on opening until this time.
}

// Returning is the component that puts a body back where it began, if it falls off the level.
type Returning struct{}

// registerParts has the components saved, and shown in the editor.
func (g *Game) registerParts() {
	d := g.scene.Document
	edit.Register(d, "gem", Gem{Points: 10})
	edit.Register(d, "spring", Spring{Speed: 12})
	edit.Register(d, "sign", Sign{})
	edit.Register(d, "checkpoint", Checkpoint{})
	edit.Register(d, "goal", Goal{})
	edit.Register(d, "platform", Platform{Travel: mgl32.Vec3{0, 0, -8}, Seconds: 3, Rest: 1.5})
	edit.Register(d, "door", Door{Travel: mgl32.Vec3{0, -5, 0}, Seconds: 1})
	edit.Register(d, "returning", Returning{})
	g.chapter = engine.Settings(g.scene, "chapter", Chapter{})
}

// table returns the components of one type.
func table[T any](g *Game) *entity.Table[T] { return entity.TableOf[T](g.scene.Entities) }

// crossZones acts on each trigger that the pilgrim has just entered.
func (g *Game) crossZones(dt float32) {
	for _, c := range g.world.Crossings() {
		if !c.Entered || c.Entity != g.Pilgrim {
			continue
		}
		at := g.world.Position(c.Trigger)
		if gem := table[Gem](g).Get(c.Trigger); gem != nil {
			g.Score += gem.Points
			g.scene.Remove(c.Trigger)
			g.cue(at, chime, sparkle)
		}
		if spring := table[Spring](g).Get(c.Trigger); spring != nil {
			g.world.SetVelocity(g.Pilgrim, mgl32.Vec3{0, spring.Speed, 0})
			g.cue(at, boing, dust)
		}
		if table[Checkpoint](g).Get(c.Trigger) != nil {
			g.checkpoint = at
		}
		if table[Goal](g).Get(c.Trigger) != nil && g.sinceGoal == 0 {
			g.sinceGoal = dt
			g.cue(g.world.Position(g.Pilgrim), fanfare, sparkle)
		}
	}
}

// movePlatforms uses the level's clock, so that a level runs the same whenever it begins.
func (g *Game) movePlatforms(float32) {
	for id, p := range table[Platform](g).All() {
		leg := max(p.Seconds+p.Rest, engine.FixedStep)
		t := float32(math.Mod(float64(g.levels.Time()), float64(2*leg)))
		out, back := (t-p.Rest)/p.Seconds, (t-leg-p.Rest)/p.Seconds
		g.slide(id, p.Travel.Mul(ease(out)-ease(back)))
	}
}

func (g *Game) moveDoors(dt float32) {
	now := g.levels.Time()
	for id, door := range table[Door](g).All() {
		if len(g.world.Inside(door.Trigger)) > 0 {
			door.until = now + door.Stay + dt/2
		}
		change, before := dt/max(door.Seconds, dt), door.open
		if now >= door.until {
			change = -change
		}
		door.open = mgl32.Clamp(door.open+change, 0, 1)
		if door.open != before && (before == 0 || before == 1) {
			g.cue(g.world.Position(id), grind, dust)
		}
		g.slide(id, door.Travel.Mul(ease(door.open)))
	}
}

// slide puts an entity at an offset from where the level has it. Whatever stands on the entity is carried along.
func (g *Game) slide(id entity.ID, offset mgl32.Vec3) {
	local := edit.Rest(g.scene.Entities, id)
	local.Position = local.Position.Add(offset)
	g.scene.Entities.SetLocal(id, local)
}

// ease goes from 0 to 1 as t does, and starts and stops gently.
func ease(t float32) float32 {
	t = min(1, max(0, t))
	return t * t * (3 - 2*t)
}

func (g *Game) returnFallen(float32) {
	for id := range table[Returning](g).All() {
		if home := edit.Rest(g.scene.Entities, id); g.world.Position(id).Y() < fallHeight {
			g.scene.Entities.SetLocal(id, home)
		}
	}
}

// signText returns the text of the sign that the pilgrim stands at, or "".
func (g *Game) signText() string {
	for id, sign := range table[Sign](g).All() {
		if slices.Contains(g.world.Inside(id), g.Pilgrim) {
			return sign.Text
		}
	}
	return ""
}
