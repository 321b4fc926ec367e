package steptest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const physical = "13-physics"

// ledgeScene has a ledge ahead that is too high to step on, a wall behind that, and a crate in the air.
var ledgeScene = strings.Replace(bareScene, `"entities": []`, `"entities": [
	{"name": "Floor", "position": [0, -2.5, 0], "components": {"collider": {"size": [50, 1, 50]}}},
	{"name": "Ledge", "position": [0, -1.5, 7], "components": {"collider": {"size": [50, 1, 4]}}},
	{"name": "Wall", "position": [0, 0, 7], "components": {"collider": {"size": [50, 20, 1]}}},
	{"name": "Crate", "position": [3, 2, 0], "components": {"look": {}, "collider": {}, "rigid_body": {}}}]`, 1)

func TestWalkingAndJumpingByHand(t *testing.T) {
	_, scene := writeScene(t, ledgeScene)
	a := newDesktop(t).open(t, physical, "-ui=false", "-scene", scene, "-save", scene)
	a.act("key o sleep 0.3 keydown w sleep 0.5")
	a.act("key space sleep 1")
	a.act("keyup w")
	a.close()
	_, stats := a.result()
	assert.InDeltaSlice(t, []float32{0, -1 + 1.65, 7.5 + 0.3}, stats.Camera[:3], 0.05, "on the ledge, against the wall")
	assert.Zero(t, stats.AllocsPerFrame)
	saved := entitiesOf(t, scene)
	require.Len(t, saved, 4)
	assert.Equal(t, [3]float32{3, 2, 0}, saved[3].Position, "the fall is not saved")
}

func TestPlayAndStopByHand(t *testing.T) {
	skipUnlessFull(t)
	d := newDesktop(t)
	folder, scene := writeScene(t, ledgeScene)
	e := d.edit(t, physical, folder, "-scene", scene, "-select", "Crate")
	e.click("field/Position/x")
	e.enter("7")
	e.click("button/Play", "field/Name")
	e.enter("Renamed in play")
	e.step("mousemove --window WINDOW 450 200 key c key o")
	e.step("keydown w sleep 1.5")
	e.step("keyup w key ctrl+s")
	during := textOf(t, scene)
	saved := entitiesOf(t, scene)
	require.Len(t, saved, 4)
	assert.Equal(t, "Crate", saved[3].Name)
	assert.Equal(t, [3]float32{7, 2, 0}, saved[3].Position)

	e.click("button/Pause", "button/Stop", "button/Discard")
	e.step("key ctrl+s")
	_, entities, _ := strings.Cut(during, `"entities"`)
	assert.True(t, strings.HasSuffix(textOf(t, scene), entities), "Stop restores every entity")
	e.step("key ctrl+z")
	e.step("key ctrl+s")
	assert.Equal(t, [3]float32{3, 2, 0}, entitiesOf(t, scene)[3].Position, "the edit from before Play can be undone")
	e.close()
	_, stats := e.result()
	assert.InDeltaSlice(t, []float32{0, -2 + 1.65, 9 + 0.3}, stats.Camera[:3], 0.05, "with no jump, the ledge stopped us")
}

func TestBlocksDugOnFootCanBeSaved(t *testing.T) {
	skipUnlessFull(t)
	d := newDesktop(t)
	folder, scene := writeScene(t, meadowScene)
	e := d.edit(t, physical, folder, "-off", cheaply, "-distance", "16", "-scene", scene)
	before := len(editsOf(t, scene))
	e.click("button/Dig")
	e.step("mousemove --window WINDOW 450 300 key o")
	e.step("click 1")
	e.step("key o")
	e.step("click 1")
	e.step("key ctrl+p")
	e.click("button/Keep")
	e.step("key ctrl+s")
	assert.Len(t, editsOf(t, scene), before+2)
	e.close()
	e.result()
}
