package main

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/editor"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/ui"
)

// NewEditor creates the editor of common/editor, and connects it to this program's components, menus and panels.
func NewEditor(h editor.Host, layer *ui.Layer, app *App) *editor.Editor {
	lenses := entity.TableOf[Lens](app.Scene.Entities)
	e := editor.New(editor.Config{
		Host: h, Layer: layer, Document: app.Document, Assets: app.Assets, SaveOnExit: saveFlag,
		Camera: (*editor.Camera)(&app.Camera),
		Lens:   func(id entity.ID) *editor.Lens { return (*editor.Lens)(lenses.Get(id)) },
		Bounds: app.Index.Box,
		Place:  func(what asset.Ref, onto entity.ID, at mgl32.Vec3) { app.Place(what, onto, at) },
		Pick: func(point mgl32.Vec2) (entity.ID, mgl32.Vec3) {
			ray := app.Camera.Ray(point, app.Aspect)
			id, t := app.Index.Pick(ray)
			return id, ray.At(t)
		},
	})
	e.Withhold(app.Kinds.Model) // Hide Model from "Add component": models come from the Assets panel.
	editor.Inspect(e, inspectLightColor)
	editor.Inspect(e, inspectFalloff)
	editor.Inspect(e, inspectSpot)
	editor.ShowIcon[DirectionalLight](e, editor.SunIcon)
	editor.ShowIcon[PointLight](e, editor.BulbIcon)
	editor.ShowIcon[SpotLight](e, editor.SpotIcon)
	editor.ShowIcon[Lens](e, editor.CameraIcon)

	layer.AttachMenu("Add", addMenu(e, app))
	layer.AttachMenu("Culling", func() {
		imgui.MenuItemBoolPtr("Show boxes", "", &app.Overlays.Boxes)
		imgui.MenuItemBoolPtr("Show the octree", "", &app.Overlays.Octree)
		imgui.MenuItemBoolPtr("Show cameras' frustums", "", &app.Overlays.Frustums)
		imgui.MenuItemBoolPtr("Freeze the culling camera", "", &app.Overlays.Freeze)
	})
	e.AttachSettings(app.Kinds.Shadows, func() {
		imgui.SeparatorText("Debug views")
		editor.Check("Depth map", &app.ShadowViews.Map)
		editor.Check("Tint", &app.ShadowViews.Tint)
		editor.Check("Freeze", &app.Overlays.Freeze)
	})
	layer.AttachOverlay(func() {
		at, size := layer.SceneArea()
		app.ShadowViews.Inset = [2]int32{int32(imgui.CurrentIO().DisplaySize().X - at.X - size.X), int32(at.Y)}
	})
	return e
}

// addMenu returns the function that builds the Add menu. ImGui needs it called in every frame while the menu is open.
func addMenu(e *editor.Editor, app *App) func() {
	kinds, position, color := &app.Kinds, mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}
	lift := mgl32.Vec3{0, 0.5, 0} // lift is the offset from a cube's base to its centre.
	return func() {
		if imgui.IsWindowAppearing() {
			position = e.Spot().Add(lift)
		}
		editor.Vector("Position", position[:], 0.01)
		editor.Color("Colour", &color)
		imgui.Separator()
		add := func(name string, at geom.Transform, values ...edit.Value) {
			if editor.Item(name) {
				app.Document.Create(entity.None, app.Document.UniqueName(name), at, values...) // Create queues the entity, as Scene.Spawn does.
			}
		}
		cube, sun, bulb, spot := kinds.MeshRenderer.Initial(), kinds.Directional.Initial(), kinds.Point.Initial(), kinds.Spot.Initial()
		cube.Tint, sun.Color, bulb.Color, spot.Color = color.Vec4(1), color, color, color
		here, ball, sphere := geom.At(position), geom.At(position), cube
		ball.Scale, sphere.Mesh = ball.Scale.Mul(0.5), asset.Ref{File: app.Assets.Library.Resolve("builtin:orb.obj"), Key: "orb/plain"}
		down := facing(position, mgl32.Vec3{0, -1, -0.5})

		add("Cube", here, kinds.MeshRenderer.With(cube))
		add("Sphere", ball, kinds.MeshRenderer.With(sphere))
		if imgui.BeginMenu("Model") {
			if file, chosen := e.ModelItems(); chosen {
				app.Place(asset.Ref{File: file}, entity.None, position.Sub(lift))
			}
			imgui.EndMenu()
		}
		add("Point light", here, kinds.Point.With(bulb))
		add("Spot light", down, kinds.Spot.With(spot))
		add("Directional light", down, kinds.Directional.With(sun))
		add("Camera", facing(position, app.Camera.Forward()), kinds.Lens.With(kinds.Lens.Initial()))
		add("Empty", here)
	}
}

// These functions draw the inspector for lights. Each one serves every type of light that embeds its struct.

func inspectLightColor(s *LightColor) bool {
	return editor.Any(
		editor.Color("Colour", &s.Color),
		editor.Number("Intensity", &s.Intensity, 0, 1000),
		editor.Number("Ambient", &s.Ambient, 0, 1),
		editor.Number("Diffuse", &s.Diffuse, 0, 1),
		editor.Number("Specular", &s.Specular, 0, 1))
}

func inspectFalloff(f *Falloff) bool {
	return editor.Any(
		editor.Number("Range", &f.Range, 0.01, 10000),
		editor.Number("Constant", &f.Constant, 0.01, 10), // The minimum is above 0 because the shader divides by the sum of the terms.
		editor.Number("Linear", &f.Linear, 0, 10),
		editor.Number("Quadratic", &f.Quadratic, 0, 10))
}

func inspectSpot(s *SpotLight) bool {
	return editor.Any(inspectLightColor(&s.LightColor), inspectFalloff(&s.Falloff),
		editor.Number("Inner cone", &s.InnerCone, 0, s.OuterCone),
		editor.Number("Outer cone", &s.OuterCone, max(s.InnerCone, 0.1), 89))
}

// LendFile acquires a file for the editor, which lists the contents of a model.
func (a *Assets) LendFile(id asset.ID) editor.Loan[*asset.Content] { return lend(a.Files.Acquire(id)) }

// LendTexture acquires a texture for the editor, which shows it as a thumbnail.
func (a *Assets) LendTexture(ref asset.Ref) editor.Loan[*gpu.Image] {
	return lend(a.Textures.Acquire(TextureKey{ref, gpu.SRGB}))
}

// Uses tells the editor how many users each mesh, texture and program has.
func (a *Assets) Uses(each func(what asset.Ref, users int, image *gpu.Image)) {
	for ref, h := range a.Meshes.handles {
		each(ref, h.Users, nil)
	}
	for key, h := range a.Textures.handles {
		each(key.Ref, h.Users, h.Value)
	}
	for id, h := range a.Programs.handles {
		each(asset.Ref{File: id}, h.Users, nil)
	}
}

func lend[K comparable, T any](h *Handle[K, T]) editor.Loan[T] {
	return editor.Loan[T]{Value: &h.Value, Release: h.Release}
}
