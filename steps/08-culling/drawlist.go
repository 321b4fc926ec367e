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

// MeshRenderer is the component that makes an entity visible. It holds one use of each handle.
type MeshRenderer struct {
	Mesh     *Mesh
	Material *Material
	Style
}

// Style is what belongs to one object rather than to its material.
type Style struct {
	Tint  mgl32.Vec4 `edit:"color"`
	Glow  mgl32.Vec3 `edit:"color"` // light of its own, whatever its material
	Pulse bool       // its material's emission comes and goes

	CastsShadow bool
}

// Draw is one draw call: a run of instances in the GPU's buffer.
type Draw struct {
	Mesh         *mesh.Mesh
	Material     *material.Material
	Mirrored     bool
	First, Count int
	Batch        int // its index in the list of them

	center mgl32.Vec3 // of a blended one
}

// Center returns the middle of a blended object, in the world.
func (d Draw) Center() mgl32.Vec3 { return d.center }

// Draw returns the draw call for a whole batch, if that can be seen in a volume and its files are in.
func (b *Batch) Draw(index int, volume *geom.Frustum) (Draw, bool) {
	draw := Draw{Mesh: b.Mesh.Value, Material: b.Material.Value, Mirrored: b.Mirrored, First: b.First, Count: len(b.Instances), Batch: index}
	return draw, draw.Mesh != nil && draw.Material != nil && volume.Touches(&b.Bounds)
}

// DrawList is all that the renderer is told. It holds no entity ids, so the
// renderer can neither change the scene nor depend on how it is stored.
type DrawList struct {
	Camera           Camera
	Time             float32
	View             string // a debug view's name, if one is chosen
	Batches          *Batches
	Opaque           []Draw // one for each batch
	Blended          []Draw // one for each object, from far to near
	Cull             CullList
	CullCameraFrozen bool // the culling camera is
	Lines            lines.List
	Lights           LightSystem
	Shadows          ShadowList
	Sky              sky.Settings
	ShowSky          bool
	ClearColor       mgl32.Vec3
}

// drawListSystem describes the scene as it is now. It must follow all that moves things.
func drawListSystem(app *App, _ float32) {
	scene, world, list := &app.Scene, app.Scene.Entities, &app.DrawList
	world.Update() // world matrices, for just what has moved
	app.Objects.Update(app.Selected)
	if !app.Overlays.Freeze {
		app.CullCamera = app.Camera
	}

	list.Camera, list.Time, list.View = app.Camera, float32(app.Time), app.View
	list.Sky, list.ShowSky, list.ClearColor = scene.Sky, scene.ShowSky, scene.ClearColor
	list.Batches, list.Opaque, list.Blended = app.Objects.Batches, list.Opaque[:0], list.Blended[:0]
	// Culling only leaves things off this list. To every other system they are still there.
	list.Cull, list.CullCameraFrozen = CullList{WorldToClip: app.CullCamera.Projection(app.Aspect).Mul4(app.CullCamera.View())}, app.Overlays.Freeze
	frustum := geom.FrustumOf(list.Cull.WorldToClip)
	if !offFlag["frustum"] {
		list.Cull.Volumes[earlyView][0] = frustum
	}
	if !offFlag["occlusion"] {
		list.Cull.Occlusion = 1
	}
	for i, batch := range list.Batches.List {
		switch draw, visible := batch.Draw(i, &frustum); {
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

// addBlended breaks a batch up again. What is see-through must be drawn in order, whatever batch it is in.
func (l *DrawList) addBlended(batch *Batch, draw Draw, frustum *geom.Frustum) {
	center, half := batch.meshBounds.Center(), batch.meshBounds.Size().Mul(0.5)
	for i := range batch.Instances {
		box := geom.EmptyBox()
		if batch.Instances[i].extend(&box, &center, &half); frustum.Touches(&box) {
			draw.First, draw.Count, draw.center = batch.First+i, 1, box.Center()
			l.Blended = append(l.Blended, draw)
		}
	}
}

// gatherLights finds the light components. Each is at its entity's origin and shines down its -Z.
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
