package editor

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit/materialfile"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/ui"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

// newTwins returns an editor with a saved material in its panel, and the editor of a second window of that scene.
func newTwins(t *testing.T) (materialRig, *Editor) {
	r := newMaterialRig(t)
	r.click("button/New...", "button/Save")
	r.press(input.KeyS, input.Control)
	layer, err := ui.NewBareLayer(rendertest.NewScreen(t, 1, 1).Device, vk.FormatR8G8B8A8Unorm, width, height, &input.State{})
	require.NoError(t, err)
	t.Cleanup(layer.Destroy)
	r.Shared = func() bool { return len(r.peers.editors) > 1 }
	config := r.Config
	config.Host, config.Layer = &rig{}, layer
	twin := New(config)
	twin.join(r.peers)
	return r, twin
}

func setRoughness(t *testing.T, e *Editor, file asset.ID) materialfile.Values {
	before, err := e.materialOf(file)
	require.NoError(t, err)
	values := before.Values
	values.Roughness = 0.125
	e.setMaterial(file, before, values)
	return values
}

func TestTwoWindowsEditOneMaterial(t *testing.T) {
	r, twin := newTwins(t)
	setRoughness(t, twin, r.materials.file)
	edited := r.slide("Metal")
	assert.Equal(t, float32(0.125), edited.Roughness)
	r.press(input.KeyS, input.Control)
	assert.Equal(t, edited, r.saved("new.material"))
	assert.NoFileExists(t, filepath.Join(r.folder, "new.material.1.bak"))
	assert.True(t, twin.mayClose(), "Nothing is left to save.")
}

func TestAWindowThatClosesTakesItsUnsavedMaterialAway(t *testing.T) {
	r, twin := newTwins(t)
	require.Equal(t, setRoughness(t, twin, r.materials.file), r.shown())
	twin.Close()
	assert.Equal(t, materialfile.Default(), r.shown())
}

func TestAWindowThatBecomesTheLastAsksAboutTheScene(t *testing.T) {
	r, twin := newTwins(t)
	r.slide("Metal")
	r.Document.Rename(r.id, "Renamed")
	require.False(t, r.mayClose())
	require.True(t, twin.mayClose())
	twin.Close()
	r.frames(3)
	r.click("button/Don't save")
	require.False(t, r.quit, "The question was only about the material.")
	r.click("button/Save")
	assert.True(t, r.quit)
	assert.False(t, r.Document.Dirty())
	assert.Equal(t, materialfile.Default(), r.saved("new.material"))
}

func TestOpeningAsksAboutWhatAnotherWindowHasChangedMeanwhile(t *testing.T) {
	r, twin := newTwins(t)
	r.press(input.KeyO, input.Control)
	twin.Document.Rename(r.id, "Renamed")
	r.enter("scene.json")
	r.click("button/Cancel")
	assert.Equal(t, "Renamed", r.Document.Name(r.id))
}
