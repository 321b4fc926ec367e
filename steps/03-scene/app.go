package main

import (
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/input"
)

// Phase is a point in the frame at which systems run.
type Phase int

// The phases run in this order.
const (
	Update     Phase = iota // Runs once for each fixed step, so zero, one or many times in a frame.
	PreRender               // Runs once a frame, to handle input and build the draw list.
	PostRender              // Runs once a frame, after drawing.
	phaseCount
)

// fixedStep is the time, in seconds, by which every Update advances the scene.
const fixedStep = 1.0 / 60

// System is a function that changes or reads the scene. dt is the elapsed time in seconds.
type System func(app *App, dt float32)

// App owns the scene and runs its systems.
type App struct {
	Scene    Scene
	Camera   Camera
	Input    *input.State
	DrawList DrawList
	Time     float64 // Time is how many seconds have been simulated.

	systems     [phaseCount][]System
	accumulator float32 // The accumulator holds the seconds that are not yet simulated.
}

// NewApp returns an application with an empty scene and no systems.
func NewApp(camera Camera, in *input.State) *App {
	return &App{Scene: Scene{Entities: entity.NewWorld()}, Camera: camera, Input: in}
}

// Add appends systems to a phase. They run in the order in which they were added.
func (a *App) Add(phase Phase, systems ...System) {
	a.systems[phase] = append(a.systems[phase], systems...)
}

// Run runs a phase's systems once.
func (a *App) Run(phase Phase, dt float32) {
	for _, system := range a.systems[phase] {
		system(a, dt)
	}
}

// Simulate adds dt seconds to the accumulator, and runs as many whole fixed steps as fit.
// So the scene goes through the same states at any frame rate.
func (a *App) Simulate(dt float32) {
	for a.accumulator += dt; a.accumulator >= fixedStep; a.accumulator -= fixedStep {
		a.Time += fixedStep
		a.Run(Update, fixedStep)
		a.Scene.ApplyQueues() // The next step must see what this step spawned and removed.
	}
}
