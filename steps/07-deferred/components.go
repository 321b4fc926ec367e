package main

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
)

// MeshRendererData is a MeshRenderer with asset names in place of handles.
// It keeps nothing loaded, so it can be copied, kept for undo and written to a file.
type MeshRendererData struct {
	Mesh     asset.Ref `edit:"mesh"`
	Material material.Recipe
	Style
}

// ModelData is a Model with an asset name in place of its handle, for undo and for saving.
type ModelData struct {
	File     asset.ID `edit:"model"`
	Material material.Recipe
	Style
	Stand bool `edit:"-"` // Stand moves the model so that its base rests on the entity's origin.
}

// Validate reports a falloff that would make the shader divide by zero. Opening a scene calls it.
func (f Falloff) Validate() error {
	if f.Range == 0 || f.Constant == 0 && f.Linear == 0 && f.Quadratic == 0 {
		return errors.New("range must be above 0, and so must one of constant, linear and quadratic")
	}
	return nil
}

// Validate reports an inner cone that is wider than the outer cone, or an invalid falloff.
func (s SpotLight) Validate() error {
	if s.InnerCone > s.OuterCone {
		return errors.New("inner_cone must not be wider than outer_cone")
	}
	return s.Falloff.Validate()
}

// Kinds are the component types and settings that are registered with the document. Edits made through a kind can be undone.
type Kinds struct {
	MeshRenderer *edit.Kind[MeshRendererData]
	Model        *edit.Kind[ModelData]
	Directional  *edit.Kind[DirectionalLight]
	Point        *edit.Kind[PointLight]
	Spot         *edit.Kind[SpotLight]
	Lens         *edit.Kind[Lens]
	Backdrop     *edit.Settings[Backdrop]
	Shadows      *edit.Settings[ShadowSettings]
}

// register gives each saved component and setting its name in the scene file, and its default value.
func register(doc *edit.Document, app *App) Kinds {
	assets, cube := app.Assets, app.Assets.Library.Resolve("builtin:cube.obj")
	lightColor := LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: 4, Diffuse: 1, Specular: 1}
	falloff := Falloff{Range: 10, Constant: 1, Quadratic: 0.5}
	kinds := Kinds{
		MeshRenderer: edit.RegisterAs(doc, "look", MeshRendererData{Mesh: asset.Ref{File: cube, Key: "cube/plain"}, Style: defaultStyle},
			func(r *MeshRenderer) (MeshRendererData, bool) {
				return MeshRendererData{r.Mesh.Key, r.Material.Key, r.Style}, true
			},
			func(data MeshRendererData) MeshRenderer {
				return MeshRenderer{assets.Meshes.Acquire(data.Mesh), assets.Materials.Acquire(data.Material), data.Style}
			}),
		Model: edit.RegisterAs(doc, "model", ModelData{File: cube, Style: defaultStyle},
			func(m *Model) (ModelData, bool) {
				return ModelData{m.File.Key, m.Recipe, m.Style, m.Stand || m.Place != nil}, true
			},
			func(data ModelData) Model {
				return Model{File: assets.Files.Acquire(data.File), Recipe: data.Material, Style: data.Style, Stand: data.Stand}
			}),
		Directional: edit.Register(doc, "directional_light", DirectionalLight{LightColor{Color: lightColor.Color, Intensity: 1, Diffuse: 1, Specular: 1}}),
		Point:       edit.Register(doc, "point_light", PointLight{lightColor, falloff}),
		Spot:        edit.Register(doc, "spot_light", SpotLight{lightColor, falloff, 25, 35}),
		Lens:        edit.Register(doc, "camera", Lens{FieldOfView: 50, Near: 0.1, Far: 100}),
		Backdrop:    edit.RegisterSettings(doc, "backdrop", &app.Scene.Backdrop),
		Shadows:     edit.RegisterSettings(doc, "shadows", &app.Scene.Shadows),
	}
	edit.Register(doc, "rock", Rock{Angle: 14, Period: 3})
	edit.Register(doc, "spin", Spin{Speed: 1})
	edit.Register(doc, "orbit", Orbit{Radius: 2, Speed: 1, Tilt: mgl32.QuatIdent()})
	edit.RegisterView(doc, "view", &app.Camera)
	return kinds
}

// Place adds an asset to the scene. A model is placed at the position at.
// A picture or a shader is applied to the material of the entity onto, or to a new cube if that entity has no MeshRenderer.
func (a *App) Place(what asset.Ref, onto entity.ID, at mgl32.Vec3) entity.ID {
	library := a.Assets.Library
	if data, ok := a.Kinds.MeshRenderer.Get(onto); ok && data.Material.Apply(what, library) {
		a.Kinds.MeshRenderer.Set(onto, data)
		return onto
	}
	m := a.Kinds.Model.Initial()
	m.Stand = true
	if !m.Material.Apply(what, library) {
		m.File = what.File
	}
	return a.Document.Create(entity.None, a.Document.UniqueName(cmp.Or(what.Key, library.Name(what.File))), geom.At(at), a.Kinds.Model.With(m))
}

// Named returns a component that names an entity.
func Named(name string) Component { return With(edit.Name(name)) }
