package engine

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/render"
)

// MeshRenderer is the component that makes an entity visible.
// It holds one counted reference to its mesh and one to its material. Make one with [Scene.Mesh].
type MeshRenderer struct {
	Mesh     *render.Mesh
	Material *render.Material
	Style
}

// Style holds the properties that belong to one object rather than to its material.
type Style struct {
	Tint  mgl32.Vec4 `edit:"color"`
	Glow  mgl32.Vec3 `edit:"color"` // Glow is light that the object emits in addition to its material's emission.
	Pulse bool       // Pulse makes the material's emission brighten and dim over time.

	CastsShadow bool
}

// DefaultStyle returns the style of an object that looks as its material does, and casts a shadow.
func DefaultStyle() Style { return Style{Tint: mgl32.Vec4{1, 1, 1, 1}, CastsShadow: true} }

// MeshRendererData is a [MeshRenderer] with names in place of handles. It holds nothing
// loaded, so it can be copied, kept for undo and written to a file.
type MeshRendererData struct {
	Mesh     asset.Ref `edit:"mesh"`
	Material material.Recipe
	Style
}

// Mesh returns a component that shows one mesh of a model file.
func (s *Scene) Mesh(data MeshRendererData) Component {
	return WithNew(func() MeshRenderer { return s.Assets.MeshRenderer(data) })
}

// MeshRenderer acquires what some data names. Give the result to exactly one entity, which releases it.
func (a *Assets) MeshRenderer(data MeshRendererData) MeshRenderer {
	return MeshRenderer{a.Meshes.Acquire(data.Mesh), a.Materials.Acquire(data.Material), data.Style}
}

// Lens is the component that makes an entity a camera, which looks along the entity's -Z axis.
type Lens struct {
	FieldOfView float32 `range:"0.1,179.9"` // degrees
	Near, Far   float32 `range:"1e-6,inf"`  // metres
}

// Kinds are the core's components and settings, as the document knows them. Edits made through them can be undone.
type Kinds struct {
	MeshRenderer *edit.Kind[MeshRendererData]
	Model        *edit.Kind[ModelData]
	Prefab       *edit.Prefabs
	Directional  *edit.Kind[render.DirectionalLight]
	Point        *edit.Kind[render.PointLight]
	Spot         *edit.Kind[render.SpotLight]
	Lens         *edit.Kind[Lens]
	Backdrop     *edit.Settings[render.Backdrop]
	Shadows      *edit.Settings[render.ShadowSettings]
}

// registerComponents gives each thing that is saved its name in the file, and its first value.
func (s *Scene) registerComponents() {
	doc, cube := s.Document, s.Assets.Library.Resolve(CubeFile)
	lamp, sun := render.White(4), render.White(1)
	falloff := render.Falloff{Range: 10, Constant: 1, Quadratic: 0.5}
	s.Kinds = Kinds{
		MeshRenderer: edit.RegisterAs(doc, "look", MeshRendererData{Mesh: asset.Ref{File: cube, Key: "cube/plain"}, Style: DefaultStyle()},
			func(r *MeshRenderer) (MeshRendererData, bool) {
				return MeshRendererData{r.Mesh.Key, r.Material.Key, r.Style}, true
			},
			s.Assets.MeshRenderer),
		Model:       edit.RegisterAs(doc, "model", ModelData{File: cube, Style: DefaultStyle()}, (*Model).data, s.Assets.model),
		Directional: edit.Register(doc, "directional_light", render.DirectionalLight{LightColor: sun}),
		Point:       edit.Register(doc, "point_light", render.PointLight{LightColor: lamp, Falloff: falloff}),
		Spot:        edit.Register(doc, "spot_light", render.SpotLight{LightColor: lamp, Falloff: falloff, InnerCone: 25, OuterCone: 35}),
		Lens:        edit.Register(doc, "camera", Lens{FieldOfView: 50, Near: 0.1, Far: 100}),
		Backdrop:    edit.RegisterSettings(doc, "backdrop", &s.Backdrop),
		Shadows:     edit.RegisterSettings(doc, "shadows", &s.Shadows),
	}
	edit.RegisterView(doc, "view", &s.Camera)
	s.registerPrefabs()
	s.Describe(s.Kinds.Model, ComponentInfo{Internal: true}) // Hide Model from "Add component": models come from the Assets panel.
	s.Describe(s.Kinds.Directional, ComponentInfo{Icon: SunIcon})
	s.Describe(s.Kinds.Point, ComponentInfo{Icon: BulbIcon})
	s.Describe(s.Kinds.Spot, ComponentInfo{Icon: SpotIcon})
	s.Describe(s.Kinds.Lens, ComponentInfo{Icon: CameraIcon})

	entity.TableOf[Model](s.Entities).OnDrop(func(m *Model) { m.File.Release() })
	entity.TableOf[MeshRenderer](s.Entities).OnDrop(func(r *MeshRenderer) {
		r.Mesh.Release()
		r.Material.Release()
	})
}
