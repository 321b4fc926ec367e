package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/prefab"
)

// Model is the component that instantiates a model file's hierarchy under its entity, as soon as the file has loaded.
// It holds one counted reference to the file.
type Model struct {
	File   *File
	Recipe material.Recipe                      // Recipe overrides the maps and the shader of all the model's materials.
	Style  Style                                // Style applies to all the model's meshes.
	Place  func(bounds geom.Box) geom.Transform // Place, if set, computes the entity's transform from the model's bounds.

	shown    *asset.Content
	instance prefab.Instance
}

var defaultStyle = Style{Tint: mgl32.Vec4{1, 1, 1, 1}}

// releaseWithEntities makes each Model and MeshRenderer release its handles when the component is removed or replaced.
func releaseWithEntities(world *entity.World) {
	entity.TableOf[Model](world).OnDrop(func(m *Model) { m.File.Release() })
	entity.TableOf[MeshRenderer](world).OnDrop(func(meshRenderer *MeshRenderer) {
		meshRenderer.Mesh.Release()
		meshRenderer.Material.Release()
	})
}

// modelSystem spawns the entities of each model whose file has loaded or changed.
func modelSystem(app *App, _ float32) {
	for id, m := range entity.TableOf[Model](app.Scene.Entities).All() {
		if m.shown == m.File.Value || m.File.Value.Model == nil {
			continue
		}
		m.shown = m.File.Value
		m.instance.Show(nodeSpawner{&app.Scene, app.Assets, m}, app.Scene.Entities, id, m.shown.Model)
		if m.Place != nil {
			app.Scene.Entities.SetLocal(id, m.Place(m.shown.Bounds))
		}
	}
}

// nodeSpawner spawns an entity for each node of a model, with this program's components.
type nodeSpawner struct {
	*Scene
	assets *Assets
	model  *Model
}

func (s nodeSpawner) SpawnNode(parent entity.ID, node *prefab.Node) entity.ID {
	var components []Component
	if node.Mesh != "" {
		file, recipe := s.model.File.Key, s.model.Recipe
		recipe.Base = asset.Ref{File: file, Key: node.Material}
		components = append(components, With(MeshRenderer{
			Mesh:     s.assets.Meshes.Acquire(asset.Ref{File: file, Key: node.Mesh}),
			Material: s.assets.Materials.Acquire(recipe),
			Style:    s.model.Style,
		}))
	}
	if node.HasLight {
		components = append(components, lightComponent(node.Light))
	}
	return s.Spawn(parent, node.Local, components...)
}

func lightComponent(light model.Light) Component {
	lightColor := LightColor{Color: light.Color, Intensity: light.Intensity, Diffuse: 1, Specular: 1}
	falloff := Falloff{Range: light.Range, Constant: 1, Quadratic: 1}
	switch light.Kind {
	case model.Directional:
		return With(DirectionalLight{lightColor})
	case model.Spot:
		return With(SpotLight{lightColor, falloff, light.InnerCone, light.OuterCone})
	}
	return With(PointLight{lightColor, falloff})
}

// spawnFile shows a file in front of the camera. A picture or a shader is shown on a cube.
func spawnFile(app *App, path string) entity.ID {
	m, library := Model{Style: defaultStyle}, app.Assets.Library
	switch id := library.Resolve(path); library.Kind(id) {
	case asset.PictureFile:
		m.Recipe.Maps[model.DiffuseMap].File, path = id, "builtin:cube.obj"
	case asset.ShaderFile:
		m.Recipe.Program, path = id, "builtin:cube.obj"
	}
	m.File, m.Place = app.Assets.File(path), demo.Ahead(app.Camera.Position, app.Camera.Forward())
	if m.File.Err != nil { // The file failed to load after an earlier drop. Both entities appear once it is fixed.
		notice.Error(m.File.Err)
	}
	return app.Scene.Spawn(entity.None, geom.Identity(), With(m))
}

// finishLoading waits until every requested file has loaded, and instantiates the models.
func finishLoading(app *App) error {
	for range 2 { // The entities that the first round spawns may request more files.
		app.Scene.ApplyQueues()
		app.Assets.Library.Wait()
		if err := app.Assets.Update(); err != nil {
			return err
		}
		modelSystem(app, 0)
	}
	return nil
}

// assetReport returns a system that shows the progress of imports in the title bar, or else the memory saved by sharing.
func assetReport(h *host.Host) System {
	var shown struct {
		progress        asset.Progress
		requests, saved uint64
	}
	return func(app *App, _ float32) {
		requests, loads, saved := app.Assets.Totals()
		progress := app.Assets.Library.Progress()
		if shown.progress == progress && shown.requests == requests && shown.saved == saved {
			return
		}
		shown.progress, shown.requests, shown.saved = progress, requests, saved
		h.SetStatus(fmt.Sprintf("%d requests, %d loads, %.1f MiB saved", requests, loads, float64(saved)/(1<<20)))
		if progress.Total > 0 {
			h.SetStatus(fmt.Sprintf("importing %s, %.0f%%", progress.Name, 100*progress.Fraction))
		}
		h.ReportCount("asset_requests", requests)
		h.ReportCount("asset_loads", loads)
		h.ReportCount("asset_bytes_saved", saved)
	}
}
