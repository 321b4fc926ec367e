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
	Glow  mgl32.Vec3 // Glow is light that the object emits in addition to its material's emission.
	Pulse bool       // Pulse makes the material's emission brighten and dim over time.
}

// Object is a mesh to draw, with its appearance and its transform.
type Object struct {
	MeshRenderer
	Model    mgl32.Mat4 // Model transforms the prop's own space to world space.
	Emission float32    // Emission scales the material's emission.
}

// DrawList is everything that the renderer needs for one frame.
// It holds no entity ids, so the renderer can neither change the scene nor depend on how the scene is stored.
type DrawList struct {
	Camera     Camera
	Objects    []Object
	Lights     LightSystem
	Sky        sky.Settings
	ShowSky    bool
	ClearColor mgl32.Vec3
}

// drawListSystem builds the draw list from the scene. It must run after every system that moves entities.
func drawListSystem(app *App, _ float32) {
	scene, world, list := &app.Scene, app.Scene.Entities, &app.DrawList
	world.Update() // Recompute the world matrices of the entities that have moved.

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

// gatherLights collects the light components. Each light is at its entity's origin, and shines along the entity's -Z axis.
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
