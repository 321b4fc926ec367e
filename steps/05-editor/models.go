package main

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/prefab"
)

// Model is the component that instantiates a model file's hierarchy under its entity, as soon as the file has loaded.
// It holds one counted reference to the file.
type Model struct {
	File   *File
	Recipe material.Recipe                      // Recipe overrides the maps and the shader of all the model's materials.
	Style  Style                                // Style applies to all the model's meshes.
	Place  func(bounds geom.Box) geom.Transform // Place, if set, computes the entity's transform from the model's bounds.
	Stand  bool                                 // Stand moves the model so that its base rests on the entity's origin.

	shown *asset.Content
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

// modelSystem gives the document a template of each model whose file has loaded or changed.
// The document instantiates the template, and keeps the user's edits to the entities when the file is reloaded.
func modelSystem(app *App, _ float32) {
	for id, m := range entity.TableOf[Model](app.Scene.Entities).All() {
		if m.shown == m.File.Value || m.File.Value.Model == nil {
			continue
		}
		m.shown = m.File.Value
		if m.Place != nil {
			app.Scene.Entities.SetLocal(id, m.Place(m.shown.Bounds))
			m.Place = nil // Place runs only once, so a reload does not undo the user's moves.
		}
		components := func(node *prefab.Node) []edit.Value { return nodeComponents(app.Kinds, m, node) }
		app.Kinds.Model.Instantiate(id, prefab.Template(app.Assets.Library.Name(m.File.Key), m.shown, m.Stand, components))
	}
}

// nodeComponents returns the components for one node of a model, as data that the document can save.
func nodeComponents(kinds Kinds, m *Model, node *prefab.Node) (components []edit.Value) {
	if node.Mesh != "" {
		data := MeshRendererData{asset.Ref{File: m.File.Key, Key: node.Mesh}, m.Recipe, m.Style}
		data.Material.Base = m.Recipe.BaseFor(asset.Ref{File: m.File.Key, Key: node.Material})
		components = append(components, kinds.MeshRenderer.With(data))
	}
	if node.HasLight {
		components = append(components, lightComponent(kinds, node.Light))
	}
	if c := node.Camera; node.HasCamera && c.FieldOfView > 0 {
		components = append(components, kinds.Lens.With(Lens{c.FieldOfView, c.Near, cmp.Or(c.Far, 1000)}))
	}
	return components
}

func lightComponent(kinds Kinds, light model.Light) edit.Value {
	lightColor := LightColor{Color: light.Color, Intensity: light.Intensity, Diffuse: 1, Specular: 1}
	falloff := Falloff{Range: light.Range, Constant: 1, Quadratic: 1}
	switch light.Kind {
	case model.Directional:
		return kinds.Directional.With(DirectionalLight{lightColor})
	case model.Spot:
		return kinds.Spot.With(SpotLight{lightColor, falloff, light.InnerCone, light.OuterCone})
	}
	return kinds.Point.With(PointLight{lightColor, falloff})
}

// finishLoading waits until every requested file has loaded, and instantiates the models.
func finishLoading(app *App) error {
	for range 2 { // The entities that the first round spawns may request more files.
		app.Scene.ApplyQueues()
		app.Document.Update()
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
