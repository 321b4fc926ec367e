package playground

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/notice"
)

// reach is how far ahead of the camera new things appear, in metres.
const reach = 3

// addKeys adds the systems. They run after the UI phase, in which the editor may take the dropped files.
func (p *playground) addKeys() {
	census := &Census{world: p.Entities, wanted: p.LessonKeys}
	engine.Provide(p.Scene, census)
	spawn, flashlight := p.spawnKeys(), p.flashlightKey()
	p.AddSystem(engine.Update, func(dt float32) {
		if p.LessonKeys() {
			spawn(dt)
			flashlight(dt)
		}
	})
	if !p.Primary && len(p.Windows()) > 0 { // The census speaks for the first scene only.
		return
	}
	p.OnStart(func() { census.follower = p.Entities.Follow().IgnoreMoves() })
	p.AddSystem(engine.BeforeDraw, census.count)
}

// spawnKeys returns the system by which C adds a crate, L adds a light, a drop adds a file, X removes the newest, and K hides the sky.
func (p *playground) spawnKeys() engine.System {
	var spawned []entity.ID
	return func(float32) {
		doc, in := p.Document, p.Input
		ahead := geom.At(p.Camera.Position.Add(p.Camera.Forward().Mul(reach)))
		if in.Pressed(input.KeyC) {
			spawned = append(spawned, p.addCrate(ahead))
		}
		if in.Pressed(input.KeyL) {
			spawned = append(spawned, p.addWisp(ahead, wisps[len(spawned)%len(wisps)].Color))
		}
		for _, path := range asset.WithoutSideFiles(in.Dropped) {
			if !edit.IsScene(path) {
				if id := p.Place(asset.Ref{File: p.Assets.Library.Resolve(path)}, entity.None, ahead.Position); id != entity.None {
					spawned = append(spawned, id)
				}
				continue
			}
			doc.Stop()
			if err := doc.Open(path); err != nil {
				notice.Error(err)
			}
		}
		if last := len(spawned) - 1; last >= 0 && in.Pressed(input.KeyX) {
			doc.Delete(spawned[last])
			spawned = spawned[:last]
		}
		if in.Pressed(input.KeyK) {
			backdrop := p.Backdrop
			backdrop.ShowSky = !backdrop.ShowSky
			p.Kinds.Backdrop.Set(backdrop)
		}
	}
}

func (p *playground) addCrate(at geom.Transform) entity.ID {
	crate := engine.ModelData{File: p.Assets.Library.Resolve("builtin:crate.obj"), Style: engine.DefaultStyle()}
	values := []edit.Value{p.Kinds.Model.With(crate)}
	if p.has("collider") {
		values = append(values, p.saved("collider", "{}"), p.saved("rigid_body", "{}"))
	}
	return p.Document.Create(entity.None, "Crate", at, values...)
}

func (p *playground) addWisp(at geom.Transform, color mgl32.Vec3) entity.ID {
	doc := p.Document
	doc.Begin("Add light")
	defer doc.End()
	light := doc.Create(entity.None, "Wisp", at, p.Kinds.Point.With(wispLight(color)))
	place, style := marker(color)
	doc.Create(light, "Marker", place, p.Kinds.Model.With(engine.ModelData{File: p.Assets.Library.Resolve(engine.SphereFile), Style: style}))
	doc.Select(light)
	return light
}

// flashlightKey returns the system by which F lights a spot light that follows the camera.
func (p *playground) flashlightKey() engine.System {
	torch := entity.None
	return func(float32) {
		held := geom.Facing(p.Camera.Position, p.Camera.Forward())
		p.Entities.SetLocal(torch, held) // this does nothing while there is none
		switch {
		case !p.Input.Pressed(input.KeyF):
		case torch == entity.None:
			torch = p.Spawn(entity.None, held, engine.With(flashlight), engine.With(edit.Transient{}))
		default:
			p.Remove(torch)
			torch = entity.None
		}
	}
}

// Census prints how many entities came and went in a frame. engine.Find returns a pointer to it.
type Census struct {
	Muted bool

	world    *entity.World
	follower *entity.Follower
	wanted   func() bool // It is false during a game, whose entities come and go all the time.
	started  bool
}

// count hears of changes only, so a million entities that stand still cost it nothing.
func (c *Census) count(float32) {
	var appeared, gone int
	for change := range c.follower.Changes() {
		switch change.Kind {
		case entity.Appeared:
			appeared++
		case entity.Gone:
			gone++
		}
	}
	if c.started && !c.Muted && c.wanted() && appeared+gone > 0 {
		fmt.Printf("entities: %d appeared, %d went, %d in all\n", appeared, gone, c.world.Len())
	}
	c.started = true
}
