// Package animevent tells a game when an animation passes a named moment, so that a footstep can sound.
// The scene needs the animation feature. The manual's page is docs/effects.md.
//
//	s.Attach(hero, animevent.At("step", "walk", 0, 0.4))
//	animevent.On(s, "step", func(id entity.ID) { ... })
package animevent

import (
	"cmp"
	"slices"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
)

// List is the component that holds the events of the animator on the same entity. It is saved as "animation_events".
type List struct {
	Events []anim.Event `edit:"list"`
}

// At returns a component that adds an event of some name, at each of some times in a clip. The entity keeps its other events.
func At(name, clip string, seconds ...float32) engine.Component {
	return func(w *entity.World, id entity.ID) {
		var events []anim.Event
		lists := entity.TableOf[List](w)
		if old := lists.Get(id); old != nil {
			events = slices.Clone(old.Events)
		}
		for _, time := range seconds {
			if event := (anim.Event{Name: name, Clip: clip, Time: time}); !slices.Contains(events, event) {
				events = append(events, event)
			}
		}
		lists.Set(id, List{events})
	}
}

// On has handle called with the animated entity, each time that any animator passes an event of some name.
// Events fire in the phase Fixed, before the game's own systems, and only while the game is playing.
func On(s *engine.Scene, name string, handle func(id entity.ID)) {
	d := dispatcherOf(s)
	d.handlers[name] = append(d.handlers[name], handle)
}

// Position returns where an entity's clip is at a time on the scene's clock.
type Position func(id entity.ID, clock float64) anim.Position

// Install is for the animation feature.
func Install(s *engine.Scene, position Position) {
	d := dispatcherOf(s)
	d.position = position
	edit.Register(s.Document, "animation_events", List{})
	s.AddSystem(engine.Fixed, d.step)
}

// progress is the component that has the cursor of an animator's clip. It is never saved.
type progress struct {
	cursor anim.Cursor
	clock  float64 // The cursor was advanced up to this time.
}

type firing struct {
	id    entity.ID
	name  string
	after float64 // seconds from the start of the step
}

// dispatcher is the package's state in one scene.
type dispatcher struct {
	scene    *engine.Scene
	position Position
	handlers map[string][]func(entity.ID)
	clock    float64 // of the last step
	fired    []firing
}

func dispatcherOf(s *engine.Scene) *dispatcher {
	d, ok := engine.Find[*dispatcher](s)
	if !ok {
		d = &dispatcher{scene: s, handlers: map[string][]func(entity.ID){}}
		engine.Provide(s, d)
	}
	return d
}

// step fires the events of one fixed step, in the order of their times. So they are the same at any frame rate.
func (d *dispatcher) step(float32) {
	s, start := d.scene, d.clock
	if d.clock = s.Time; start+engine.FixedStep != s.Time { // Something has set the clock.
		start = s.Time - engine.FixedStep
	}
	if !s.Playing() {
		return
	}
	d.fired = d.fired[:0]
	for id, list := range entity.TableOf[List](s.Entities).All() {
		d.advance(id, list.Events, start)
	}
	slices.SortStableFunc(d.fired, func(a, b firing) int { return cmp.Compare(a.after, b.after) })
	for _, f := range d.fired {
		for _, handle := range d.handlers[f.name] {
			handle(f.id)
		}
	}
}

// advance adds to fired the events that an entity has passed since the start of the step.
// A clip that is fading out fires none, or a change of gait would double the footsteps.
func (d *dispatcher) advance(id entity.ID, events []anim.Event, start float64) {
	table := entity.TableOf[progress](d.scene.Entities)
	if table.Get(id) == nil {
		table.Set(id, progress{})
	}
	p := table.Get(id)
	if p.clock != start {
		p.cursor = anim.Cursor{}
	}
	from, to := d.position(id, start), d.position(id, d.clock)
	p.clock = d.clock
	p.cursor = p.cursor.Advance(from, to, engine.FixedStep, events, func(event anim.Event, after float64) {
		d.fired = append(d.fired, firing{id, event.Name, after})
	})
}
