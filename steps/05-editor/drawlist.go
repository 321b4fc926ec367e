package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/lines"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/sky"
)

// MeshRenderer is the component that makes an entity visible.
// It holds one counted reference to its mesh and one to its material.
type MeshRenderer struct {
	Mesh     *Mesh
	Material *Material
	Style
}

// Style holds the properties that belong to one object rather than to its material.
type Style struct {
	Tint  mgl32.Vec4 `edit:"color"`
	Glow  mgl32.Vec3 `edit:"color"` // Glow is light that the object emits in addition to its material's emission.
	Pulse bool       // Pulse makes the material's emission brighten and dim over time.
}

// Object is a mesh to draw, with its appearance and its transform.
type Object struct {
	Mesh     *mesh.Mesh
	Material *material.Material
	Style
	Model    mgl32.Mat4 // Model transforms the mesh's own space to world space.
	Emission float32    // Emission scales the material's emission.
}

// Center returns the centre of the object, in world space.
func (o Object) Center() mgl32.Vec3 { return o.Model.Mul4x1(o.Mesh.Bounds.Center().Vec4(1)).Vec3() }

// DrawList is everything that the renderer needs for one frame.
// It holds no entity ids, so the renderer can neither change the scene nor depend on how the scene is stored.
type DrawList struct {
	Camera     Camera
	Time       float32
	Objects    []Object
	Blended    []Object // Blended is sorted from far to near.
	Instances  int      // Instances is the number of objects before culling.
	Lines      lines.List
	Lights     LightSystem
	Sky        sky.Settings
	ShowSky    bool
	ClearColor mgl32.Vec3
}

// drawListSystem builds the draw list from the scene. It must run after every system that moves entities.
func drawListSystem(app *App, _ float32) {
	scene, world, list := &app.Scene, app.Scene.Entities, &app.DrawList
	world.Update() // Recompute the world matrices of the entities that have moved.
	app.Index.Update(app.Assets)
	if !app.Overlays.Freeze {
		app.CullCamera = app.Camera
	}

	list.Camera, list.Time = app.Camera, float32(app.Time)
	list.Sky, list.ShowSky, list.ClearColor = scene.Sky, scene.ShowSky, scene.ClearColor
	list.Objects, list.Blended = list.Objects[:0], list.Blended[:0]
	pulsed := pulse(app.Time)
	meshRenderers := entity.TableOf[MeshRenderer](world)
	list.Instances = meshRenderers.Len()
	// Culling only leaves objects off the draw list. Every other system still sees them.
	frustum := geom.FrustumOf(app.CullCamera.Projection(app.Aspect).Mul4(app.CullCamera.View()))
	for id := range app.Index.InFrustum(&frustum) {
		meshRenderer := meshRenderers.Get(id)
		object := Object{Mesh: meshRenderer.Mesh.Value, Material: meshRenderer.Material.Value, Style: meshRenderer.Style, Model: world.Matrix(id), Emission: 1}
		if meshRenderer.Pulse {
			object.Emission = pulsed
		}
		if app.isSelected(id) {
			object.Glow = object.Glow.Add(selectionGlow)
		}
		switch {
		case object.Mesh == nil || object.Material == nil: // The mesh or the material is still loading.
		case object.Material.Blends():
			list.Blended = append(list.Blended, object)
		default:
			list.Objects = append(list.Objects, object)
		}
	}
	material.SortFarToNear(list.Blended, app.Camera.Position)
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
