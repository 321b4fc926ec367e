package steptest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// meadowScene looks down at level ground, where a cube stands to the right.
const meadowScene = `{"format": "cairn-scene", "version": 1, "settings": {
	"backdrop": {"show_sky": false}, "view": {"position": [0.5, 8, 0.5], "yaw": 0, "pitch": -89},
	"voxels": {"enabled": true, "seed": 1, "edits": [{"at": [5, 0, 5], "block": "marble"}]}},
	"entities": [{"name": "Box", "position": [2.5, 0.5, 0.5], "components": {"look": {}}}]}`

type savedEdit struct {
	At    [3]int
	Block string
}

func editsOf(t *testing.T, path string) []savedEdit {
	var scene struct {
		Settings struct{ Voxels struct{ Edits []savedEdit } }
	}
	require.NoError(t, json.Unmarshal([]byte(textOf(t, path)), &scene))
	return scene.Settings.Voxels.Edits
}

func TestAFlightStreamsOnWorkers(t *testing.T) {
	folder, scene := writeScene(t, meadowScene)
	trace := filepath.Join(folder, "trace.json")
	p := start(t, "12-voxels", nil, strings.Fields("-headless -ui=false -validate -size 32x18 -frames 4 -fly 900 -distance 400 -near 160 -pool 1 "+
		"-off "+cheaply+" -scene "+scene+" -trace "+trace)...)
	_, stats := p.result()
	assert.InDelta(t, 0.5-4*15, stats.Camera[2], 0.01)
	assert.Contains(t, p.said(), "the chunk pool of 1 MB is full")
	assert.Contains(t, p.said(), `no script defines the block "marble"`)
	assert.Less(t, stats.Counters["voxel_distance"], uint64(400))
	for _, name := range []string{`"Voxels 1"`, `"generate"`, `"mesh"`, `"far blocks"`} {
		assert.Contains(t, textOf(t, trace), name)
	}
}

func TestDiggingAndBuildingByHand(t *testing.T) {
	skipUnlessFull(t)
	d := newDesktop(t)
	folder, scene := writeScene(t, meadowScene)
	script := filepath.Join(folder, "blocks", "mine.lua")
	require.NoError(t, os.Mkdir(filepath.Dir(script), 0o700))
	e := d.edit(t, "12-voxels", folder, strings.Fields("-off "+cheaply+" -distance 16 -assets "+folder+" -scene "+scene+" -save "+scene)...)
	const onGround, onBox = "mousemove --window WINDOW 450 300 ", "mousemove --window WINDOW 589 300 "

	e.step(onGround + "click 1") // which only selects, so far
	e.click("button/Dig")
	e.step(onGround + "click 1")
	e.step("click 1")
	e.step("key ctrl+z")
	e.step(onBox + "click 1") // the box shields the ground, and is not selected
	e.step("key Delete")

	require.NoError(t, os.WriteFile(script, []byte(`version(1) block {name = "jade", texture = "builtin:rock.png"} item {block = "jade"}`), 0o600))
	e.click("button/jade")
	e.step("mousemove --window WINDOW 385 300 click 1")
	e.step("key ctrl+z key ctrl+y key Escape")
	e.step("click 1")
	e.close()
	e.result()
	assert.Equal(t, []savedEdit{{[3]int{5, 0, 5}, "marble"}, {[3]int{0, -1, 0}, "air"}, {[3]int{-1, 0, 0}, "jade"}}, editsOf(t, scene))
	assert.Len(t, entitiesOf(t, scene), 1)
}

// From here no mesh of the last material is in view. A driver that kept that draw count of 0 would draw no landscape.
func TestOptionalFeaturesDoNotChangeTheLandscape(t *testing.T) {
	t.Parallel()
	args := strings.Fields("-headless -ui=false -size 96x54 -frames 1 -camera 20,25,-45,-10,12 -near 16 -view normal -off gi,fog,shadows")
	with, _ := start(t, "12-voxels", nil, args...).result()
	without, _ := start(t, "12-voxels", []string{"CAIRN_STRICT=1"}, args...).result()
	assert.Equal(t, without, with)
}
