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

	CastsShadow bool
}

// Draw is one instanced draw call: Count instances, starting at index First in the GPU's buffer.
type Draw struct {
	Mesh         *mesh.Mesh
	Material     *material.Material
	Mirrored     bool
	First, Count int

	center mgl32.Vec3 // Only a blended draw has a centre, by which it is sorted.
}

// Center returns the centre of a blended object, in world space.
func (d Draw) Center() mgl32.Vec3 { return d.center }

// Draw returns the draw call for a whole batch. It returns false if the batch is outside the
// volume, or if its mesh or material is still loading.
func (b *Batch) Draw(volume *geom.Frustum) (Draw, bool) {
	draw := Draw{Mesh: b.Mesh.Value, Material: b.Material.Value, Mirrored: b.Mirrored, First: b.First, Count: len(b.Instances)}
	return draw, draw.Mesh != nil && draw.Material != nil && volume.Touches(&b.Bounds)
}

// DrawList is everything that the renderer needs for one frame.
// It holds no entity ids, so the renderer can neither change the scene nor depend on how the scene is stored.
type DrawList struct {
	Camera     Camera
	Time       float32
	View       string // View names the debug view that is shown, or is empty.
	Batches    *Batches
	Opaque     []Draw // Opaque has one draw for each batch.
	Blended    []Draw // Blended has one draw for each object, sorted from far to near.
	Lines      lines.List
	Lights     LightSystem
	Shadows    ShadowList
	Sky        sky.Settings
	ShowSky    bool
	ClearColor mgl32.Vec3
}

// drawListSystem builds the draw list from the scene. It must run after every system that moves entities.
func drawListSystem(app *App, _ float32) {
	scene, world, list := &app.Scene, app.Scene.Entities, &app.DrawList
	world.Update() // Recompute the world matrices of the entities that have moved.
	app.Objects.Update(app.Selected)
	if !app.Overlays.Freeze {
		app.CullCamera = app.Camera
	}

	list.Camera, list.Time, list.View = app.Camera, float32(app.Time), app.View
	list.Sky, list.ShowSky, list.ClearColor = scene.Sky, scene.ShowSky, scene.ClearColor
	list.Batches, list.Opaque, list.Blended = app.Objects.Batches, list.Opaque[:0], list.Blended[:0]
	// Culling only leaves objects off the draw list. Every other system still sees them.
	frustum := geom.FrustumOf(app.CullCamera.Projection(app.Aspect).Mul4(app.CullCamera.View()))
	for _, batch := range list.Batches.List {
		switch draw, visible := batch.Draw(&frustum); {
		case !visible:
		case draw.Material.Blends():
			list.addBlended(batch, draw, &frustum)
		default:
			list.Opaque = append(list.Opaque, draw)
		}
	}
	material.SortFarToNear(list.Blended, app.Camera.Position)
	list.Lights.Clear(&frustum)
	gatherLights(world, &list.Lights)
}

// addBlended adds one draw for each visible instance of a batch.
// Transparent objects must be drawn from far to near, so they cannot be drawn batch by batch.
func (l *DrawList) addBlended(batch *Batch, draw Draw, frustum *geom.Frustum) {
	center, half := batch.meshBounds.Center(), batch.meshBounds.Size().Mul(0.5)
	for i := range batch.Instances {
		box := geom.EmptyBox()
		batch.Instances[i].extend(&box, &center, &half)
		if frustum.Touches(&box) {
			draw.First, draw.Count, draw.center = batch.First+i, 1, box.Center()
			l.Blended = append(l.Blended, draw)
		}
	}
}

// gatherLights collects the light components. Each light is at its entity's origin, and shines along the entity's -Z axis.
func gatherLights(world *entity.World, lights *LightSystem) {
	position := func(id entity.ID) mgl32.Vec3 { return world.Matrix(id).Col(3).Vec3() }
	direction := func(id entity.ID) mgl32.Vec3 { return world.Matrix(id).Col(2).Vec3().Mul(-1) }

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
