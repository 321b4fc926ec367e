package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/prop"
	"github.com/cairn/cairn/common/sky"
)

// MeshRenderer is the component that makes an entity visible.
type MeshRenderer struct {
	Prop  *prop.Prop
	Tint  mgl32.Vec4
	Glow  mgl32.Vec3 // light of its own, whatever its material
	Pulse bool       // its material's emission comes and goes
}

// Object is a look, somewhere.
type Object struct {
	MeshRenderer
	Model    mgl32.Mat4 // from the prop's own space to the world's
	Emission float32    // how strongly its material emits
}

// DrawList is all that the renderer is told. It holds no entity ids, so the
// renderer can neither change the scene nor depend on how it is stored.
type DrawList struct {
	Camera     Camera
	Objects    []Object
	Lights     LightSystem
	Sky        sky.Settings
	ShowSky    bool
	ClearColor mgl32.Vec3
}

// drawListSystem describes the scene as it is now. It must follow all that moves things.
func drawListSystem(app *App, _ float32) {
	scene, world, list := &app.Scene, app.Scene.Entities, &app.DrawList
	world.Update() // world matrices, for just what has moved

	list.Camera = app.Camera
	list.Sky, list.ShowSky, list.ClearColor = scene.Sky, scene.ShowSky, scene.ClearColor
	list.Objects = list.Objects[:0]
	pulsed := pulse(app.Time)
	for id, meshRenderer := range entity.TableOf[MeshRenderer](world).All() {
		object := Object{MeshRenderer: *meshRenderer, Model: world.Matrix(id), Emission: 1}
		if meshRenderer.Pulse {
			object.Emission = pulsed
		}
		list.Objects = append(list.Objects, object)
	}
	gatherLights(world, &list.Lights)
}

// gatherLights finds the light components. Each is at its entity's origin and shines down its -Z.
func gatherLights(world *entity.World, lights *LightSystem) {
	position := func(id entity.ID) mgl32.Vec3 { return world.Matrix(id).Col(3).Vec3() }
	direction := func(id entity.ID) mgl32.Vec3 { return world.Matrix(id).Col(2).Vec3().Mul(-1) }

	lights.Clear()
	for id, light := range entity.TableOf[DirectionalLight](world).All() {
		lights.AddDirectional(*light, direction(id))
	}
	for id, light := range entity.TableOf[PointLight](world).All() {
		lights.AddPoint(*light, position(id))
	}
	for id, light := range entity.TableOf[SpotLight](world).All() {
		lights.AddSpot(*light, position(id), direction(id))
	}
}
