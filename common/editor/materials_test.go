package editor

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/edit/materialfile"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/material"
)

type surface struct{ Material material.Recipe }

// materialRig is an editor with a saved scene, whose one entity has a recipe and is selected.
type materialRig struct {
	*rig
	lender   lender
	surfaces *edit.Kind[surface]
	id       entity.ID
	folder   string
}

func newMaterialRig(t *testing.T) materialRig {
	r := materialRig{rig: newRig(t)}
	r.folder = r.library.Path(r.library.Resolve(t.TempDir()))
	r.lender = lender{r.rig, map[asset.ID]**asset.Content{}}
	r.Assets = r.lender
	r.Layer.AttachOverlay(r.lender.update)
	r.surfaces = edit.Register(r.Document, "surface", surface{})
	r.id = r.spawn(entity.None, "Wall", geom.Identity())
	r.surfaces.Add(r.id)
	r.Document.Select(r.id)
	require.NoError(t, r.Document.Save(filepath.Join(r.folder, "scene.json")))
	return r
}

// shown returns the values that the entity would be drawn with.
func (r materialRig) shown() materialfile.Values {
	r.frames(3)
	now, _ := r.surfaces.Get(r.id)
	f, err := materialfile.In(*r.lender.contents[now.Material.Base.File])
	require.NoError(r.t, err)
	return f.Values
}

func (r materialRig) saved(name string) materialfile.Values {
	path := filepath.Join(r.folder, name)
	data, err := os.ReadFile(path)
	require.NoError(r.t, err)
	f, err := materialfile.Decode(r.library, path, data)
	require.NoError(r.t, err)
	return f.Values
}

func (r materialRig) slide(field string) materialfile.Values {
	before, at := r.shown(), r.at("field/"+field)
	r.drag(at, at.Add(mgl32.Vec2{10, 0}), at.Add(mgl32.Vec2{20, 0}))
	require.NotEqual(r.t, before, r.shown(), "The change shows at once.")
	return r.shown()
}

func TestTheMaterialPanel(t *testing.T) {
	r := newMaterialRig(t)
	r.click("button/New...", "button/Save")
	r.press(input.KeyS, input.Control)
	edited := r.slide("Metal")
	assert.Equal(t, "scene.json | new.material (not saved)", r.status())
	r.press(input.KeyZ, input.Control)
	assert.Equal(t, materialfile.Default(), r.shown(), "A drag is one step.")
	assert.Equal(t, "scene.json", r.status())
	r.click("button/Redo", "button/Revert")
	assert.Equal(t, materialfile.Default(), r.shown())
	r.click("button/Undo", "button/Save")
	assert.Equal(t, edited, r.saved("new.material"))

	from, to := r.at("asset/leaves.png"), r.at("field/Colour map")
	r.drag(from, from.Add(mgl32.Vec2{20, 0}), to)
	mapped := r.shown()
	assert.Equal(t, r.library.Resolve("builtin:leaves.png"), mapped.Maps.Color.File)
	r.click("button/Save as...")
	r.press(input.KeyEnter, 0)
	assert.Equal(t, []materialfile.Values{edited, mapped, mapped}, []materialfile.Values{r.saved("new.material"), r.saved("new-2.material"), r.shown()})
	assert.NoFileExists(t, filepath.Join(r.folder, "new.material.1.bak"))
}

func TestACopiedMaterialSurvivesACrashAndAChangeOnDisk(t *testing.T) {
	r := newMaterialRig(t)
	crate := r.library.Resolve("builtin:crate.obj")
	r.content(crate)
	r.frames(2)
	key := r.content(crate).Model.Materials[0].Key
	r.surfaces.Set(r.id, surface{material.Recipe{Base: asset.Ref{File: crate, Key: key}}})
	r.click("button/Edit a copy...", "button/Save")
	assert.Equal(t, asset.Ref{File: crate, Key: "planks.png"}, r.shown().Maps.Color)
	r.press(input.KeyS, input.Control)

	edited := r.slide("Metal")
	assert.False(t, r.mayClose())
	r.frames(3)
	r.click("button/Cancel")
	r.Close() // as after a signal
	r.offerDrafts(asset.MaterialFile)
	r.frames(3)
	r.click("button/Restore")
	path := filepath.Join(r.folder, key+".material")
	require.NoError(t, os.WriteFile(path, []byte(`{"format": "cairn-material", "version": 1}`), 0o600))
	r.frames(15)
	r.click("button/Keep mine")
	r.press(input.KeyS, input.Control)
	assert.Equal(t, edited, r.saved(key+".material"))
	assert.Equal(t, materialfile.Default(), r.saved(key+".material.1.bak"))
}

func TestADoubleClickOpensASceneAfterAsking(t *testing.T) {
	r := newMaterialRig(t)
	r.frames(recountFrames + 1)
	r.Document.Rename(r.id, "Renamed")
	r.send(input.Event{Kind: input.Move, Cursor: r.at("asset/scene.json")})
	for _, kind := range []input.EventKind{input.Press, input.Release, input.Press, input.Release} {
		r.in.Add(input.Event{Kind: kind, Key: input.MouseLeft})
		r.frames(1)
	}
	r.frames(12)
	r.click("button/Don't save")
	require.NoError(t, r.Document.SelectNamed("Wall"))
}
