package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/model"
)

// settle loads what was asked for, and returns the box around all that is drawn.
func settle(t *testing.T, app *App) geom.Box {
	for range 2 {
		require.NoError(t, finishLoading(app))
	}
	drawListSystem(app, 0)
	all := geom.EmptyBox()
	for id := range entity.TableOf[MeshRenderer](app.Scene.Entities).All() {
		box, _ := app.Index.Box(id)
		all = all.Union(box)
	}
	return all
}

func TestAModelStandsWhereItIsPutAndStaysThere(t *testing.T) {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	app, _ := orbApp(t)
	path := filepath.Join(t.TempDir(), "sail.obj")
	require.NoError(t, os.WriteFile(path, []byte("v 99 7 0\nv 101 7 0\nv 100 8 0\nf 1 2 3\n"), 0o600))
	file := app.Assets.Library.Resolve(path)
	id := app.Place(asset.Ref{File: file}, entity.None, mgl32.Vec3{1, 2, 3})
	assert.Equal(t, geom.Box{Min: mgl32.Vec3{0, 2, 3}, Max: mgl32.Vec3{2, 3, 3}}, settle(t, app))
	assert.Equal(t, geom.At(mgl32.Vec3{1, 2, 3}), app.Document.Transform(id), "the gizmo is at its foot")

	app.Document.SetTransform(id, geom.Identity())
	require.NoError(t, os.WriteFile(path, []byte("v 99 7 0\nv 101 7 0\nv 100 12 0\nf 1 2 3\n"), 0o600))
	app.Assets.Library.Import(file)
	taller := geom.Box{Min: mgl32.Vec3{-1, 0, 0}, Max: mgl32.Vec3{1, 5, 0}}
	assert.Equal(t, taller, settle(t, app))

	app.Document.Delete(id)
	assert.True(t, settle(t, app).Empty())
	assert.Empty(t, app.Assets.Meshes.handles, "what undo keeps holds no handle")
	app.Document.Undo()
	assert.Equal(t, taller, settle(t, app))
	assert.Len(t, app.DrawList.Objects, 1, "it does not grow a second time")
}

// Simulate applies the queues with no Document.Update after them.
func TestAnEditMadeInAFixedStepWaitsForTheDocument(t *testing.T) {
	app, _ := orbApp(t)
	id := entity.None
	app.Add(Update, func(*App, float32) {
		if id == entity.None {
			id = app.Document.Create(entity.None, "Coin", geom.Identity())
		}
	})
	app.Simulate(3 * fixedStep)
	assert.False(t, app.Document.Contains(id))
	require.NoError(t, finishLoading(app))
	assert.True(t, app.Document.Contains(id))
	assert.Equal(t, "Coin", app.Document.Name(id))
	app.Document.Undo()
	require.NoError(t, finishLoading(app))
	assert.False(t, app.Scene.Entities.Alive(id))
}

func TestAPictureGoesOntoAMeshOrACube(t *testing.T) {
	app, spawn := orbApp(t)
	orb, picture := spawn(entity.None, geom.Identity()), asset.Ref{File: app.Assets.Library.Resolve("builtin:rock.png")}
	settle(t, app)
	app.Place(picture, orb, mgl32.Vec3{})
	app.Place(picture, entity.None, mgl32.Vec3{})
	settle(t, app)
	meshRenderers := entity.TableOf[MeshRenderer](app.Scene.Entities)
	require.Equal(t, 2, meshRenderers.Len())
	for _, meshRenderer := range meshRenderers.All() {
		assert.Equal(t, picture, meshRenderer.Material.Key.Maps[model.DiffuseMap])
	}
}

func TestEachKeyIsOneUndoStep(t *testing.T) {
	app, _ := orbApp(t)
	keys := spawnKeys()
	type state struct {
		entities int
		sky      bool
	}
	now := func() state {
		settle(t, app)
		return state{app.Scene.Entities.Len(), app.Scene.ShowSky}
	}
	var history []state
	for _, key := range []input.Key{input.KeyC, input.KeyL, input.KeyK, input.KeyX} {
		history = append(history, now())
		*app.Input = input.State{}
		app.Input.Set(key, true)
		keys(app, 0)
		require.NotEqual(t, history[len(history)-1], now())
	}
	for i := len(history) - 1; i >= 0; i-- {
		app.Document.Undo()
		assert.Equal(t, history[i], now())
	}
	assert.False(t, app.Document.Dirty())
}
