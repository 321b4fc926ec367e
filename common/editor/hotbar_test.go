package editor

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/voxel"
)

func TestTheHotbarDecidesWhatAClickDoes(t *testing.T) {
	r, value, view := newRig(t), voxel.Settings{Enabled: true}, ""
	world, err := voxel.Open(voxel.Config{Mesher: func(*voxel.Cells, *block.Set, bool, *voxel.Geometry) {}, PoolBytes: 1})
	require.NoError(t, err)
	defer world.Close()
	r.AttachLandscape(Landscape{world, edit.RegisterSettings(r.Document, "voxels", &value), &value, &view, "chunks"})
	box := r.spawn(entity.None, "Box", geom.Identity())
	r.Camera.Position = mgl32.Vec3{0.5, 5, 0.5}
	clickOn := func(hit entity.ID, height float32) { // straight below the camera
		world.Update(&value, r.Camera.Position, true)
		r.Pick = func(mgl32.Vec2) (entity.ID, mgl32.Vec3) { return hit, mgl32.Vec3{0.5, height, 0.5} }
		r.drag(mgl32.Vec2{700, 200})
	}

	clickOn(box, -9)
	assert.Equal(t, entity.None, r.Document.Selected(), "the ground is in the way")
	clickOn(box, 1)
	assert.Equal(t, box, r.Document.Selected())
	_, spot := r.surfaceAt(mgl32.Vec2{}, dropReach)
	assert.InDelta(t, 1, spot.Y(), 0.001)

	r.click("button/Bricks")
	assert.Equal(t, entity.None, r.Document.Selected())
	clickOn(box, 1)
	assert.Empty(t, value.Edits, "the box is in the way")
	clickOn(entity.None, -1000)
	r.click("button/Dig")
	clickOn(entity.None, -1000)
	clickOn(entity.None, -1000)
	dug := []voxel.Edit{{At: voxel.Position{0, 0, 0}, Block: "air"}, {At: voxel.Position{0, -1, 0}, Block: "air"}}
	assert.Equal(t, dug, value.Edits)
	assert.True(t, r.Document.Dirty())

	r.click("panel/Voxels", "field/Tint", "field/Seed")
	r.enter("9")
	assert.Equal(t, voxel.Settings{Enabled: true, Seed: 9, Edits: dug}, value)
	assert.Equal(t, "chunks", view)
	for range 3 {
		r.Document.Undo()
	}
	assert.Equal(t, voxel.Settings{Enabled: true, Edits: []voxel.Edit{{Block: "bricks"}}}, value)
	r.Document.Undo()
	assert.Empty(t, value.Edits)
	assert.False(t, r.Document.Dirty())

	r.press(input.KeyEscape, 0)
	clickOn(box, 1)
	assert.Equal(t, box, r.Document.Selected())
}
