package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Lens is the component that makes an entity a camera, which looks along the entity's -Z axis.
type Lens struct {
	FieldOfView float32 `range:"0.1,179.9"` // degrees
	Near, Far   float32 `range:"1e-6,inf"`  // metres
}

// Overlays holds the switches for the debug lines that show what culling does.
type Overlays struct {
	Boxes, Batches, Octree, Frustums bool
	Freeze                           bool // Freeze stops the culling camera from following the real camera.
}

var (
	boxColor, cellColor, frustumColor = mgl32.Vec3{0.1, 1, 0.2}, mgl32.Vec3{0.1, 0.4, 1}, mgl32.Vec3{1, 1, 1}
	batchColor, selectionGlow         = mgl32.Vec3{1, 0.6, 0.1}, mgl32.Vec3{0.16, 0.07, 0}
)

// overlaySystem adds the debug lines of the overlays to the draw list.
func overlaySystem(app *App, _ float32) {
	world, show, out := app.Scene.Entities, app.Overlays, &app.DrawList.Lines
	out.Clear()
	if show.Boxes || show.Octree {
		app.Index.Update(app.Assets)
	}
	culling := app.CullCamera.Projection(app.Aspect).Mul4(app.CullCamera.View())
	frustum := geom.FrustumOf(culling)
	if show.Boxes {
		for id := range app.Index.InFrustum(&frustum) {
			box, _ := app.Index.Box(id)
			out.Box(box, boxColor)
		}
	}
	if show.Batches {
		for _, batch := range app.Objects.List {
			out.Box(batch.Bounds, batchColor)
		}
	}
	if show.Octree {
		for cell := range app.Index.Cells() {
			out.Box(cell, cellColor)
		}
	}
	if show.Freeze {
		out.Frustum(culling, frustumColor)
	}
	for id, lens := range entity.TableOf[Lens](world).All() {
		if view, ok := geom.Inverse(world.Matrix(id)); ok && (show.Frustums || id == app.Selected) {
			out.Frustum(geom.Perspective(mgl32.DegToRad(lens.FieldOfView), app.Aspect, lens.Near, lens.Far).Mul4(view), frustumColor)
		}
	}
}
