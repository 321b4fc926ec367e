package engine

import (
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/profile"
)

// Phase is a point in the frame at which systems run. Within one, the core's systems
// run first, then the features' in their order, and then those that the game adds.
type Phase int

// The phases, in order. The first three make up a fixed step, which runs none, one or many times a frame.
// Read key presses in Input or Update: a frame with no fixed step would miss one, and a frame with two would see it twice.
const (
	Fixed        Phase = iota // game logic that must not depend on the frame rate
	Physics                   // the physics step
	AfterPhysics              // game logic that needs the step's contacts and exact poses

	BeforeInput // the editor takes its part of the input
	Input       // keys and the camera
	UI          // the editor builds its panels
	Update      // animation, and game logic that runs once a frame
	BeforeDraw  // world matrices and instances are final; nothing may move any more
	phaseCount
)

// String returns the phase's name, which is also that of its zone in the profiler.
func (p Phase) String() string {
	return [phaseCount]string{"fixed", "physics", "after physics", "before input", "input", "ui", "update", "before draw"}[p]
}

// FixedStep is the time, in seconds, by which every fixed step advances a scene.
const FixedStep = 1.0 / 60

// System is a piece of behaviour. It is told how many seconds have passed, which in a fixed step is [FixedStep].
type System func(dt float32)

// AddSystem appends systems to a phase.
func (s *Scene) AddSystem(phase Phase, systems ...System) {
	s.systems[phase] = append(s.systems[phase], systems...)
}

// Update runs one frame of dt seconds, and leaves the scene ready for its views to draw.
// It fails if a required asset cannot be loaded, or if [Scene.Fail] has been called.
func (s *Scene) Update(dt float32) error {
	if s.start(); s.err != nil {
		return s.err
	}
	if err := s.Engine.UpdateAssets(); err != nil {
		return err
	}
	return s.Advance(dt)
}

// Advance is [Scene.Update] without the work on the assets, which all scenes share.
func (s *Scene) Advance(dt float32) error {
	if s.start(); s.err != nil {
		return s.err
	}
	s.Lines.Clear()
	s.ApplyQueues()
	s.Document.Update()

	s.simulate(dt)
	s.runPhase(BeforeInput, dt)
	s.runPhase(Input, dt)
	revision := s.Document.Revision()
	s.runPhase(UI, dt)
	if s.Document.Revision() != revision {
		for _, refresh := range s.onEdit {
			refresh()
		}
	}
	s.runPhase(Update, dt)

	s.Entities.Update() // Recompute the world matrices of the entities that have moved.
	s.instances.update(s.Document)
	s.runPhase(BeforeDraw, dt)
	for _, w := range s.windows {
		w.refresh()
	}
	return s.err
}

// start calls the functions given to OnStart, once.
func (s *Scene) start() {
	for i := 0; i < len(s.onStart); i++ { // one may add another
		s.onStart[i]()
	}
	s.onStart = nil
}

// simulate spends dt seconds on whole fixed steps and keeps the rest. The queues are
// applied after each step, so the scene goes through the same states at any frame rate.
func (s *Scene) simulate(dt float32) {
	if s.Paused() {
		return
	}
	for s.accumulator += dt; s.accumulator >= FixedStep; s.accumulator -= FixedStep {
		s.Time += FixedStep
		s.runPhase(Fixed, FixedStep)
		s.runPhase(Physics, FixedStep)
		s.runPhase(AfterPhysics, FixedStep)
		s.ApplyQueues()
	}
}

func (s *Scene) runPhase(phase Phase, dt float32) {
	if len(s.systems[phase]) == 0 {
		return
	}
	defer profile.Begin(phase.String()).End()
	for _, system := range s.systems[phase] {
		system(dt)
	}
}

// Playing reports whether the game is on: always without an editor, and from Play to Stop with one.
// Systems run while the scene is being edited too, so a game's rules should ask. What they change then is saved.
func (s *Scene) Playing() bool { return !s.HasEditor() || s.Document.PlayState() != edit.Stopped }

// Paused reports whether the document is paused. No fixed step runs then, and Time stands still.
func (s *Scene) Paused() bool { return s.Document.PlayState() == edit.Paused }

// StepFraction returns how far the frame is from the latest fixed step to the next, from 0 to 1. It is for interpolation.
func (s *Scene) StepFraction() float32 { return s.accumulator / FixedStep }
