package engine

import (
	"cmp"
	"fmt"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/prefab"
	"github.com/cairn/cairn/common/render"
)

// Model is the component that instantiates a model file's hierarchy under its entity, as soon as the file
// is loaded. When the file changes, the entities follow it and keep their overrides. It holds one use of the handle.
type Model struct {
	File   *File
	Recipe material.Recipe                      // Recipe overrides the maps and the shader of all the model's materials, or replaces them with a material file.
	Style  Style                                // Style applies to all the model's meshes.
	Place  func(bounds geom.Box) geom.Transform // Place, if it is set, gives the entity's transform once the model's size is known.
	Stand  bool                                 // Stand moves the model so that its base rests on the entity's origin.

	shown *asset.Content
}

// Model returns a component that shows the model at a path. The path starts from the working folder, or with "builtin:".
func (s *Scene) Model(path string) Component {
	return WithNew(func() Model {
		file := s.Assets.File(path)
		// The import itself reports a file of unknown kind.
		if is := s.Assets.Library.Kind(file.Key); is != asset.ModelFile && is != asset.Unknown {
			notice.Error(fmt.Errorf("%s: this is a %v, where a model is needed", path, is))
		}
		return Model{File: file, Style: DefaultStyle()}
	})
}

// ModelData is a [Model] with names in place of handles.
type ModelData struct {
	File     asset.ID `edit:"model"`
	Material material.Recipe
	Style
	Stand bool `edit:"-"` // Stand moves the model so that its base rests on the entity's origin.
}

func (m *Model) data() (ModelData, bool) {
	return ModelData{m.File.Key, m.Recipe, m.Style, m.Stand || m.Place != nil}, true
}

func (a *Assets) model(data ModelData) Model {
	return Model{File: a.Files.Acquire(data.File), Recipe: data.Material, Style: data.Style, Stand: data.Stand}
}

// ModelTemplate describes the entities that a [Model] is about to get.
type ModelTemplate struct {
	*edit.Template
	File  asset.ID
	Model *model.Model
	Nodes []edit.Part // Nodes is the run of the template's parts that stands for Model.Nodes, in the same order.
}

// OnModel registers a function that is called before a model is instantiated, and again whenever its file changes.
// It can add components to the parts, and defaults for the model's own entity. Users override those as they do the file's own.
func (s *Scene) OnModel(extend func(ModelTemplate)) { s.onModel = append(s.onModel, extend) }

// instantiateModels gives the document a template of each model whose file has arrived or changed. It does
// the same for the files of prefabs, and reports whether there were any.
func (s *Scene) instantiateModels() (changed bool) {
	changed = s.followPrefabs()
	for id, m := range entity.TableOf[Model](s.Entities).All() {
		if m.shown == m.File.Value || m.File.Value.Model == nil {
			continue
		}
		m.shown, changed = m.File.Value, true
		if m.Place != nil {
			s.Entities.SetLocal(id, m.Place(m.shown.Bounds))
			m.Place = nil
		}
		s.Kinds.Model.Instantiate(id, s.templateOf(m))
	}
	return changed
}

func (s *Scene) templateOf(m *Model) *edit.Template {
	components := func(node *prefab.Node) []edit.Value { return s.Kinds.ofNode(m, node) }
	template := prefab.Template(s.Assets.Library.Name(m.File.Key), m.shown, m.Stand, components)
	nodes := template.Parts
	if m.Stand {
		nodes = nodes[1:]
	}
	for _, extend := range s.onModel {
		extend(ModelTemplate{template, m.File.Key, m.shown.Model, nodes[:len(m.shown.Model.Nodes)]})
	}
	return template
}

// ofNode gives one of a model's nodes the engine's components.
func (k *Kinds) ofNode(m *Model, node *prefab.Node) (components []edit.Value) {
	if node.Mesh != "" {
		components = append(components, k.MeshRenderer.With(m.meshOf(node)))
	}
	if node.HasLight {
		components = append(components, k.ofLight(node.Light))
	}
	if c := node.Camera; node.HasCamera && c.FieldOfView > 0 {
		components = append(components, k.Lens.With(Lens{c.FieldOfView, c.Near, cmp.Or(c.Far, 1000)}))
	}
	return components
}

func (m *Model) meshOf(node *prefab.Node) MeshRendererData {
	data := MeshRendererData{asset.Ref{File: m.File.Key, Key: node.Mesh}, m.Recipe, m.Style}
	data.Material.Base = m.Recipe.BaseFor(asset.Ref{File: m.File.Key, Key: node.Material})
	return data
}

func (k *Kinds) ofLight(light model.Light) edit.Value {
	color := render.LightColor{Color: light.Color, Intensity: light.Intensity, Diffuse: 1, Specular: 1}
	falloff := render.Falloff{Range: light.Range, Constant: 1, Quadratic: 1}
	switch light.Kind {
	case model.Directional:
		return k.Directional.With(render.DirectionalLight{LightColor: color})
	case model.Spot:
		return k.Spot.With(render.SpotLight{LightColor: color, Falloff: falloff, InnerCone: light.InnerCone, OuterCone: light.OuterCone})
	}
	return k.Point.With(render.PointLight{LightColor: color, Falloff: falloff})
}
