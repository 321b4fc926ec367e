package main

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/particle"
	"github.com/cairn/cairn/common/prefab"
)

// Model is the component that grows a model file's hierarchy under its entity,
// as soon as the file is in. It holds one use of the handle.
type Model struct {
	File   *File
	Recipe material.Recipe                      // maps and a program for all its materials
	Style  Style                                // for all its looks
	Place  func(bounds geom.Box) geom.Transform // optional: where it goes, given its size

	shown    *asset.Content
	fitted   entity.ID
	instance prefab.Instance
}

var plain = Style{Tint: mgl32.Vec4{1, 1, 1, 1}, CastsShadow: true}

// releaseWithEntities has components give up their handles when they go.
func releaseWithEntities(world *entity.World, space *particle.Space) {
	entity.TableOf[Emitter](world).OnDrop(func(e *Emitter) {
		e.Spray.Release()
		space.Return(e.slots)
	})
	entity.TableOf[Sound](world).OnDrop(func(s *Sound) {
		s.File.Release()
		s.voice.Stop()
	})
	entity.TableOf[Model](world).OnDrop(func(m *Model) { m.File.Release() })
	entity.TableOf[Animator](world).OnDrop(func(a *Animator) { a.Rig.Release() })
	entity.TableOf[Look](world).OnDrop(func(look *Look) {
		look.Mesh.Release()
		look.Material.Release()
	})
}

// modelSystem spawns the entities of each model whose file has arrived or changed.
func modelSystem(app *App, _ float32) {
	for id, m := range entity.TableOf[Model](app.Scene.Entities).All() {
		if m.shown == m.File.Value || m.File.Value.Model == nil {
			continue
		}
		m.shown = m.File.Value
		if m.Place != nil && m.fitted == entity.None { // in a child, since the entity itself is the user's to move
			m.fitted = app.Scene.Spawn(id, m.Place(m.shown.Bounds), Named("Model"))
		}
		moves := anim.Moves(m.shown.Model)
		m.instance.Show(grower{&app.Scene, app.Assets, m, app.Document, moves}, app.Scene.Entities, cmp.Or(m.fitted, id), m.shown.Model)
		if animators := entity.TableOf[Animator](app.Scene.Entities); moves && animators.Get(id) == nil {
			animators.Set(id, Animator{app.Assets.Rigs.Acquire(m.File.Key), anim.PlayFirst(m.shown.Model)})
			for key, part := range m.instance.Nodes() { // those that were there before the file had anything to play
				entity.TableOf[Node](app.Scene.Entities).Set(part, Node{key})
			}
		}
	}
}

// grower gives a model's nodes our components.
type grower struct {
	*Scene
	assets *Assets
	model  *Model
	doc    *edit.Document
	moves  bool
}

// Remove goes through the document: the part may carry the user's work, which undo can then bring back.
func (g grower) Remove(id entity.ID) { g.doc.Delete(id) }

func (g grower) SpawnNode(parent entity.ID, node *prefab.Node) entity.ID {
	components := []Component{Named(node.Name)}
	if node.Mesh != "" {
		file, recipe := g.model.File.Key, g.model.Recipe
		recipe.Base = asset.Ref{File: file, Key: node.Material}
		components = append(components, With(Look{
			Mesh:     g.assets.Meshes.Acquire(asset.Ref{File: file, Key: node.Mesh}),
			Material: g.assets.Materials.Acquire(recipe),
			Style:    g.model.Style,
		}))
	}
	if g.moves && node.Source != "" {
		components = append(components, With(Node{node.Source}))
	}
	if node.HasLight {
		components = append(components, lightComponent(node.Light))
	}
	if c := node.Camera; node.HasCamera && c.FieldOfView > 0 {
		components = append(components, With(Lens{c.FieldOfView, c.Near, cmp.Or(c.Far, 1000)}))
	}
	return g.Spawn(parent, node.Local, components...)
}

func lightComponent(light model.Light) Component {
	shine := Shine{Color: light.Color, Intensity: light.Intensity, Diffuse: 1, Specular: 1}
	falloff := Falloff{Range: light.Range, Constant: 1, Quadratic: 1}
	switch light.Kind {
	case model.Directional:
		return With(DirectionalLight{shine})
	case model.Spot:
		return With(SpotLight{shine, falloff, light.InnerCone, light.OuterCone})
	}
	return With(PointLight{shine, falloff})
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
