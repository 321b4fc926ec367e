package main

import (
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/input"
)

// Phase is a point in the frame at which systems run.
type Phase int

// The phases, in order.
const (
	Update     Phase = iota // once for each fixed step: none, one or many times a frame
	Interact                // once a frame, before the editor: input
	PreRender               // once a frame, before drawing: the draw list
	PostRender              // once a frame, after drawing
	phaseCount
)

// fixedStep is the time, in seconds, by which every Update advances the scene.
const fixedStep = 1.0 / 60

// System is a piece of behaviour. It is told how many seconds have passed.
type System func(app *App, dt float32)

// App owns the scene, and runs the systems that change it and look at it.
type App struct {
	Scene    Scene
	Assets   *Assets
	Camera   Camera
	Input    *input.State
	DrawList DrawList
	Time     float64 // seconds simulated so far

	Document    *edit.Document
	Kinds       Kinds
	Index       *Index
	Aspect      float32 // of the picture
	CullCamera  Camera  // what is drawn is what this one sees
	Overlays    Overlays
	ShadowViews ShadowViews
	Selected    entity.ID

	systems     [phaseCount][]System
	accumulator float32 // seconds that have passed but are not yet simulated
}

// NewApp returns an application with an empty scene and no systems.
func NewApp(camera Camera, in *input.State, assets *Assets) *App {
	app := &App{Scene: Scene{Entities: entity.NewWorld(), Backdrop: defaultBackdrop, Shadows: defaultShadows}, Assets: assets, Camera: camera, Input: in}
	app.Index, app.Aspect = NewIndex(app.Scene.Entities), 1
	releaseWithEntities(app.Scene.Entities)
	app.Document = edit.NewDocument(app.Scene.Entities, &app.Scene, assets.Library)
	app.Kinds = register(app.Document, app)
	return app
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

// Simulate spends dt seconds on whole fixed steps and keeps the rest. The
// scene goes through the same states at any frame rate.
func (a *App) Simulate(dt float32) {
	for a.accumulator += dt; a.accumulator >= fixedStep; a.accumulator -= fixedStep {
		a.Time += fixedStep
		a.Run(Update, fixedStep)
		a.Scene.ApplyQueues() // The next step must see what this step spawned and removed.
	}
}
