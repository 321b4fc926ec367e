package main

import (
	"flag"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/physics"
)

var (
	playFlag = flag.Bool("play", false, "press Play at the start; without the editor, things fall anyway")
	walkFlag = flag.Bool("walk", false, "start on foot")
	dropFlag = choice.Count("drop", "drop this `number` of crates and stones on the courtyard", 0, 100_000)
)

// addPhysics adds the systems, which go after those that animate and before the camera's.
func addPhysics(app *App) {
	if offFlag["physics"] {
		return
	}
	app.Physics.Always = !*uiFlag
	app.Add(Update, characterSystem, physicsSystem)
	app.Add(Interact, interpolationSystem, walkKeys)
	app.Document.OnStop(app.Fly)
	if *playFlag {
		app.Document.Play()
	}
	if *walkFlag {
		app.Walk()
	}
}

// looseThings returns what this lesson adds to the courtyard.
func looseThings() []courtyard.Placement {
	if offFlag["physics"] {
		return nil
	}
	return append(courtyard.Stacks(), courtyard.Shower(*dropFlag)...)
}

// solidity returns the components that make a piece of the courtyard solid.
func solidity(o courtyard.Placement) []Component {
	size := o.Transform.Scale
	loose := func(shape string, kilograms float32) []Component {
		return []Component{With(Solid(shape)), With(RigidBody{Motion: physics.Dynamic, Mass: kilograms * size[0] * size[1] * size[2]})}
	}
	switch {
	case o.Model == "ivy.obj" || o.Model == "shrub.obj":
		return nil
	case o.Model == "crate.obj":
		return loose("box", crateMass)
	case o.Model == "barrel.obj" || o.Role == courtyard.Loose:
		return loose("hull", 60)
	case o.Role == courtyard.Capstone:
		return []Component{With(Solid("hull")), With(RigidBody{Motion: physics.Kinematic, Mass: 1})}
	case o.Model == "paving.obj":
		return []Component{With(Solid("box"))}
	}
	return []Component{With(Solid("mesh"))}
}

const crateMass = 40 // kilograms, at full size

var pilgrimCollider = Collider{Shape: "capsule", Size: mgl32.Vec3{0.5, 1.6, 0.5}, Center: mgl32.Vec3{0, 0.8, 0}}

// colliderOverlay outlines what Bullet has near the camera.
func colliderOverlay(app *App, _ float32) {
	const reach, lift = 20, 0.004 // metres; and a share of the way to the eye, or the surfaces would hide their lines
	if app.View != "colliders" {
		return
	}
	eye := app.Camera.Position
	lifted := func(point mgl32.Vec3) mgl32.Vec3 { return point.Add(eye.Sub(point).Mul(lift)) }
	for _, edge := range app.Physics.Outline(eye, reach) {
		app.DrawList.Lines.Line(lifted(edge.From), lifted(edge.To), edge.Color)
	}
}
