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

// Model is the component that grows a model file's hierarchy under its entity,
// as soon as the file is in. It holds one use of the handle.
type Model struct {
	File   *File
	Recipe material.Recipe                      // maps and a program for all its materials
	Style  Style                                // for all its looks
	Place  func(bounds geom.Box) geom.Transform // optional: where it goes, given its size
	Stand  bool                                 // The model stands on its entity's origin, wherever the file has it.

	shown *asset.Content
}

var defaultStyle = Style{Tint: mgl32.Vec4{1, 1, 1, 1}}

// releaseWithEntities has components give up their handles when they go.
func releaseWithEntities(world *entity.World) {
	entity.TableOf[Model](world).OnDrop(func(m *Model) { m.File.Release() })
	entity.TableOf[MeshRenderer](world).OnDrop(func(meshRenderer *MeshRenderer) {
		meshRenderer.Mesh.Release()
		meshRenderer.Material.Release()
	})
}

// modelSystem hands the document a template of each model whose file has arrived or changed.
// The document makes the entities, and keeps the user's edits to them from one version to the next.
func modelSystem(app *App, _ float32) {
	for id, m := range entity.TableOf[Model](app.Scene.Entities).All() {
		if m.shown == m.File.Value || m.File.Value.Model == nil {
			continue
		}
		m.shown = m.File.Value
		if m.Place != nil {
			app.Scene.Entities.SetLocal(id, m.Place(m.shown.Bounds))
			m.Place = nil // From now on, the entity is the user's to move.
		}
		components := func(node *prefab.Node) []edit.Value { return nodeComponents(app.Kinds, m, node) }
		app.Kinds.Model.Instantiate(id, prefab.Template(app.Assets.Library.Name(m.File.Key), m.shown, m.Stand, components))
	}
}

// nodeComponents gives one of a model's nodes our components, in their plain forms.
func nodeComponents(kinds Kinds, m *Model, node *prefab.Node) (components []edit.Value) {
	if node.Mesh != "" {
		data := MeshRendererData{asset.Ref{File: m.File.Key, Key: node.Mesh}, m.Recipe, m.Style}
		data.Material.Base = asset.Ref{File: m.File.Key, Key: node.Material}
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

// finishLoading waits for all that has been asked for, and puts it in the scene.
func finishLoading(app *App) error {
	for range 2 { // a model's entities may ask for more files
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

// assetReport returns a system that shows imports under way, or else what sharing has saved.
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
