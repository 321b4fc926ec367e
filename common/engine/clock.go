package engine

import (
	"math"

	"github.com/cairn/cairn/common/edit"
)

// FixedStep is the time, in seconds, by which every fixed step advances a scene.
const FixedStep = 1.0 / 60

// maxTimeScale bounds the number of fixed steps in a frame.
const maxTimeScale = 16

// clock turns the real time of frames into fixed steps.
type clock struct {
	accumulator float32 // The accumulator holds the seconds that are not yet simulated.
	timeScale   float32
	delta       float32 // the game's seconds in this frame
	gamePaused  bool
	stepping    bool
}

// simulate spends dt real seconds on whole fixed steps and keeps the rest. The queues are
// applied after each step, so the scene goes through the same states at any frame rate.
func (s *Scene) simulate(dt float32) {
	s.delta = 0
	if !s.Paused() {
		s.delta = dt * s.timeScale
	}
	s.accumulator += s.delta
	for s.runPhase(BetweenSteps, 0); s.accumulator >= FixedStep && !s.Paused(); s.runPhase(BetweenSteps, 0) {
		s.accumulator -= FixedStep
		s.Time += FixedStep
		s.stepping = true
		s.runPhase(BeforeFixed, FixedStep)
		s.runPhase(Fixed, FixedStep)
		s.runPhase(Physics, FixedStep)
		s.runPhase(AfterPhysics, FixedStep)
		s.stepping = false
		s.ApplyQueues()
	}
	s.SkipSteps() // A step may have paused the game.
}

// SkipSteps drops the fixed steps that this frame has not yet begun.
func (s *Scene) SkipSteps() {
	s.accumulator = float32(math.Mod(float64(s.accumulator), float64(float32(FixedStep))))
}

// InStep reports whether a fixed step is running.
func (s *Scene) InStep() bool { return s.stepping }

// StepFraction returns how far the frame is from the latest fixed step to the next, from 0 to 1. It is for interpolation.
func (s *Scene) StepFraction() float32 { return s.accumulator / FixedStep }

// SmoothTime is Time plus the part of a step that has passed since. It rises in every frame, even in slow motion.
func (s *Scene) SmoothTime() float64 { return s.Time + float64(min(s.accumulator, FixedStep)) }

// Delta returns how many of the game's seconds this frame lasts: its real time, scaled, or zero while paused.
func (s *Scene) Delta() float32 { return s.delta }

// Paused reports whether the game or the editor has paused the scene. No fixed step runs then, and Time stands still.
func (s *Scene) Paused() bool { return s.gamePaused || s.Document.PlayState() == edit.Paused }

// GamePaused returns what [Scene.SetPaused] was last given, whatever the editor's Pause button says.
func (s *Scene) GamePaused() bool { return s.gamePaused }

// SetPaused is the game's own pause, as for a menu. Systems that run once a frame go on, in real time. Stop ends it.
func (s *Scene) SetPaused(paused bool) { s.gamePaused = paused }

// TimeScale returns how many of the game's seconds pass in a real one.
func (s *Scene) TimeScale() float32 { return s.timeScale }

// SetTimeScale slows the game down or speeds it up, by a factor from 0 to 16. A fixed step stays
// [FixedStep] long, and there are fewer or more of them. Stop sets the factor back to 1.
func (s *Scene) SetTimeScale(scale float32) {
	if !math.IsNaN(float64(scale)) {
		s.timeScale = min(max(scale, 0), maxTimeScale)
	}
}

func (s *Scene) resetClock() { s.gamePaused, s.timeScale = false, 1 }
