package engine

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/prefab"
	"github.com/cairn/cairn/common/render"
)

// Model is the component that instantiates a model file's hierarchy under its entity, as soon
// as the file is loaded, and again when it changes. It holds one use of the handle.
type Model struct {
	File   *File
	Recipe material.Recipe                      // maps and a program for all its materials
	Style  Style                                // for all its meshes
	Place  func(bounds geom.Box) geom.Transform // optional: where it goes, given its size

	shown    *asset.Content
	fitted   entity.ID
	instance prefab.Instance
}

// Model returns a component that shows the model at a path. The path starts from the working folder, or with "builtin:".
func (s *Scene) Model(path string) Component {
	return WithNew(func() Model {
		file := s.Assets.File(path)
		if is := s.Assets.Library.Kind(file.Key); is != asset.ModelFile && is != asset.Unknown { // the import explains an unknown one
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
	Stand bool `edit:"-"` // the model stands on its entity's origin, wherever the file has it
}

// data reports false once the model is instantiated, since its entities are then saved in its place.
func (m *Model) data() (ModelData, bool) {
	return ModelData{m.File.Key, m.Recipe, m.Style, m.Place != nil}, m.shown == nil
}

func (a *Assets) model(data ModelData) Model {
	m := Model{File: a.Files.Acquire(data.File), Recipe: data.Material, Style: data.Style}
	if data.Stand {
		m.Place = prefab.Stand
	}
	return m
}

// SpawnedModel describes a [Model] that has just been instantiated, or brought up to date with its file.
type SpawnedModel struct {
	Root  entity.ID // which has the component
	File  asset.ID
	Model *model.Model
	Nodes iter.Seq2[string, entity.ID] // the key of each node, and its entity, which may still be queued
}

// OnModel registers a function that is called whenever a model has been instantiated. It can add components with [Scene.Attach].
func (s *Scene) OnModel(spawned func(SpawnedModel)) { s.onModel = append(s.onModel, spawned) }

// instantiateModels spawns the entities of each model whose file has arrived or changed.
func (s *Scene) instantiateModels() {
	for id, m := range entity.TableOf[Model](s.Entities).All() {
		if m.shown == m.File.Value || m.File.Value.Model == nil {
			continue
		}
		m.shown = m.File.Value
		if m.Place != nil && m.fitted == entity.None { // in a child, since the entity itself is the user's to move
			m.fitted = s.Spawn(id, m.Place(m.shown.Bounds), Named("Model"))
		}
		m.instance.Show(nodeSpawner{s, m}, s.Entities, cmp.Or(m.fitted, id), m.shown.Model)
		for _, spawned := range s.onModel {
			spawned(SpawnedModel{id, m.File.Key, m.shown.Model, m.instance.Nodes()})
		}
	}
}

// nodeSpawner gives a model's nodes the engine's components.
type nodeSpawner struct {
	scene *Scene
	model *Model
}

// Remove goes through the document: the part may carry the user's work, which undo can then bring back.
func (n nodeSpawner) Remove(id entity.ID) { n.scene.Document.Delete(id) }

func (n nodeSpawner) SpawnNode(parent entity.ID, node *prefab.Node) entity.ID {
	components := []Component{Named(node.Name)}
	if node.Mesh != "" {
		file := n.model.File.Key
		data := MeshRendererData{asset.Ref{File: file, Key: node.Mesh}, n.model.Recipe, n.model.Style}
		data.Material.Base = asset.Ref{File: file, Key: node.Material}
		components = append(components, With(n.scene.Assets.MeshRenderer(data)))
	}
	if node.HasLight {
		components = append(components, lightComponent(node.Light))
	}
	if c := node.Camera; node.HasCamera && c.FieldOfView > 0 {
		components = append(components, With(Lens{c.FieldOfView, c.Near, cmp.Or(c.Far, 1000)}))
	}
	return n.scene.Spawn(parent, node.Local, components...)
}

func lightComponent(light model.Light) Component {
	color := render.LightColor{Color: light.Color, Intensity: light.Intensity, Diffuse: 1, Specular: 1}
	falloff := render.Falloff{Range: light.Range, Constant: 1, Quadratic: 1}
	switch light.Kind {
	case model.Directional:
		return With(render.DirectionalLight{LightColor: color})
	case model.Spot:
		return With(render.SpotLight{LightColor: color, Falloff: falloff, InnerCone: light.InnerCone, OuterCone: light.OuterCone})
	}
	return With(render.PointLight{LightColor: color, Falloff: falloff})
}
