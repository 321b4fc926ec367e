package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/sky"
)

// MeshRenderer is the component that makes an entity visible. It holds one use of each handle.
type MeshRenderer struct {
	Mesh     *Mesh
	Material *Material
	Style
}

// Style is what belongs to one object rather than to its material.
type Style struct {
	Tint  mgl32.Vec4
	Glow  mgl32.Vec3 // light of its own, whatever its material
	Pulse bool       // its material's emission comes and goes
}

// Object is a look, somewhere.
type Object struct {
	Mesh     *mesh.Mesh
	Material *material.Material
	Style
	Model    mgl32.Mat4 // from the mesh's own space to the world's
	Emission float32    // how strongly its material emits
}

// Center returns the middle of the object, in the world.
func (o Object) Center() mgl32.Vec3 { return o.Model.Mul4x1(o.Mesh.Bounds.Center().Vec4(1)).Vec3() }

// DrawList is all that the renderer is told. It holds no entity ids, so the
// renderer can neither change the scene nor depend on how it is stored.
type DrawList struct {
	Camera     Camera
	Time       float32
	Objects    []Object
	Blended    []Object // from far to near
	Lights     LightSystem
	Sky        sky.Settings
	ShowSky    bool
	ClearColor mgl32.Vec3
}

// drawListSystem describes the scene as it is now. It must follow all that moves things.
func drawListSystem(app *App, _ float32) {
	scene, world, list := &app.Scene, app.Scene.Entities, &app.DrawList
	world.Update() // world matrices, for just what has moved

	list.Camera, list.Time = app.Camera, float32(app.Time)
	list.Sky, list.ShowSky, list.ClearColor = scene.Sky, scene.ShowSky, scene.ClearColor
	list.Objects, list.Blended = list.Objects[:0], list.Blended[:0]
	pulsed := pulse(app.Time)
	for id, meshRenderer := range entity.TableOf[MeshRenderer](world).All() {
		object := Object{Mesh: meshRenderer.Mesh.Value, Material: meshRenderer.Material.Value, Style: meshRenderer.Style, Model: world.Matrix(id), Emission: 1}
		if meshRenderer.Pulse {
			object.Emission = pulsed
		}
		switch {
		case object.Mesh == nil || object.Material == nil: // not in yet
		case object.Material.Blends():
			list.Blended = append(list.Blended, object)
		default:
			list.Objects = append(list.Objects, object)
		}
	}
	material.SortFarToNear(list.Blended, app.Camera.Position)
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
