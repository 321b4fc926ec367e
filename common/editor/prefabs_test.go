package editor

import (
	"os"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

type lever struct {
	Door   entity.ID
	Pulled bool
}

func TestAReferenceIsSetWithTheMouse(t *testing.T) {
	r := newRig(t)
	levers := edit.Register(r.Document, "lever", lever{})
	id := r.spawn(entity.None, "Lever", geom.Identity())
	door, gate, hatch := r.spawn(entity.None, "Door", geom.Identity()), r.spawn(entity.None, "Gate", geom.Identity()), r.spawn(entity.None, "Hatch", geom.Identity())
	levers.Add(id)
	target := func() entity.ID {
		require.Equal(t, id, r.Document.Selected())
		l, _ := levers.Get(id)
		return l.Door
	}
	r.click("row/Lever", "field/Door", "item/Gate")
	assert.Equal(t, gate, target())

	r.drag(r.at("row/Door"), r.at("row/Door").Add(mgl32.Vec2{30, 0}), r.at("field/Door"))
	assert.Equal(t, door, target())

	r.hit = hatch
	r.click("button/Pick")
	r.drag(mgl32.Vec2{width / 2, height / 2}) // The gizmo is there.
	assert.Equal(t, hatch, target())

	r.click("button/Clear")
	assert.Equal(t, entity.None, target())
	r.Document.Undo()
	r.click("button/Go to")
	assert.Equal(t, hatch, r.Document.Selected())
}

func TestCutAndPasteGoThroughTheClipboard(t *testing.T) {
	r := newRig(t)
	r.spawn(entity.None, "Crate", geom.Identity())
	r.click("row/Crate")
	r.press(input.KeyX, input.Control)
	assert.Zero(t, r.world.Len())
	assert.Contains(t, imgui.ClipboardText(), `"name": "Crate"`)
	r.press(input.KeyV, input.Control)
	r.click("menu/Edit", "item/Paste")
	assert.Equal(t, 2, r.world.Len())
	assert.Equal(t, "Crate 2", r.Document.Name(r.Document.Selected()))
}

func TestAPrefabIsMadeChangedAndEditedWithTheMouse(t *testing.T) {
	r := newRig(t)
	t.Chdir(t.TempDir())
	levers, prefabs := edit.Register(r.Document, "lever", lever{}), edit.RegisterPrefabs(r.Document, func(asset.ID) {})
	levers.Add(r.spawn(entity.None, "Lever", geom.Identity()))
	file := func() string {
		data, err := os.ReadFile("Lever.prefab")
		require.NoError(t, err)
		return string(data)
	}
	r.click("row/Lever", "menu/Edit", "item/Save as prefab...", "button/Save")
	require.True(t, prefabs.IsInstance(r.Document.Selected()))

	r.click("field/Pulled", "revert/Lever: pulled")
	assert.Empty(t, r.Document.Overrides(r.Document.Selected()))
	r.click("field/Pulled", "button/Apply")
	assert.Contains(t, file(), `"pulled": true`)

	r.click("button/Edit", "field/Pulled")
	assert.False(t, r.mayClose())
	r.click("button/Cancel", "button/Back to Untitled", "button/Save")
	assert.Contains(t, file(), `"pulled": false`)
	l, has := levers.Get(r.Document.Selected())
	assert.True(t, has && !l.Pulled, "the instance follows")
	assert.True(t, r.Document.Dirty(), "the scene still has its changes")

	r.click("button/Edit")
	assert.False(t, r.mayClose())
	r.at("button/Don't save")
	assert.False(t, r.quit, "quitting from a prefab asks about the scene")
}
