package steptest

import (
	"fmt"
	"image"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	windowed = "18-windows"
	// plainly turns off all that is slow to start.
	plainly = cheaply + ",voxels,particles,pbr,lamps,lod,physics"
)

// cubeScene is bareScene with a cube at the origin.
var cubeScene = strings.Replace(bareScene, `"entities": []`, `"entities": [{"id": 1, "name": "Cube", "components": {"look": {}}}]`, 1)

// other waits until a window whose title starts in some way is drawing, and returns it with the keyboard.
func (a *app) other(title string) *app {
	a.t.Helper()
	b := &app{process: a.process, desktop: a.desktop}
	a.await(title, func() (found bool) {
		b.window, found = a.find("^" + title + ` - Cairn .* - [0-9.]+ ms`)
		return found
	})
	b.focus()
	return b
}

func (a *app) find(title string) (string, bool) {
	window, err := a.desktop.xdotool("search", "--all", "--pid", strconv.Itoa(a.cmd.Process.Pid), "--name", title)
	return window, err == nil
}

func (a *app) focus() { a.do("windowactivate --sync WINDOW") }

// closeAndWait closes a window that is not the last.
func (a *app) closeAndWait() {
	a.t.Helper()
	a.focus()
	a.close()
	a.await("the window to close", func() bool {
		_, err := a.desktop.xdotool("getwindowname", a.window)
		return err != nil
	})
}

func TestTheTurntableUploadsOnlyItsPlate(t *testing.T) {
	run := func(args ...string) (*image.NRGBA, map[string]uint64) {
		p := start(t, windowed, nil, append(args, "-headless", "-ui=false", "-frames", "3", "-size", "64x64", "-off", plainly, "-select", "Crate 1")...)
		shot, stats := p.result()
		return shot, stats.Counters
	}
	courtyard, alone := run()
	turntable, shared := run("-open", "turntable,view", "-window", "2", "-validate")
	assert.NotEqual(t, courtyard, turntable)
	assert.NotEqual(t, turntable.NRGBAAt(0, 0), turntable.NRGBAAt(32, 32), "the crate is in the middle")
	for name, plate := range map[string]uint64{"mesh_uploads": 1, "texture_uploads": 0} {
		assert.Positive(t, alone[name], name)
		assert.Equal(t, alone[name]+plate, shared[name], name)
	}
	assert.EqualValues(t, 3, shared["window_3_frames"])
	assert.EqualValues(t, 2*3, shared["scene_updates"], "three windows show two scenes")
}

func TestTheTurntableLeavesTheKeyboardWhereItWas(t *testing.T) {
	_, scene := writeScene(t, cubeScene)
	first := newDesktop(t).open(t, windowed, "-ui=false", "-off", plainly, "-scene", scene)
	first.do("key F8")
	first.await("the turntable", func() bool {
		_, found := first.find(`^Turntable - Cairn .* - [0-9.]+ ms`)
		return found
	})
	assert.Equal(t, first.window, first.do("getactivewindow"))
}

func TestTheFirstWindowMayCloseFirst(t *testing.T) {
	_, scene := writeScene(t, cubeScene)
	first := newDesktop(t).open(t, windowed, "-validate", "-ui=false", "-off", plainly, "-scene", scene, "-save", scene, "-open", "view", "-window", "2")
	second := first.other("Second view")
	for i := range 40 {
		first.do(fmt.Sprintf("windowsize WINDOW %d %d windowsize %s %d %d sleep 0.01", 40+i*37%200, 30+i, second.window, 40+i*53%200, 90-i))
	}
	second.do("windowsize --sync WINDOW 101 71")
	second.act("keydown d")
	second.do("keyup d")
	first.focus()
	first.do("key --delay 400 e")
	first.closeAndWait()
	assert.Equal(t, cubeScene, textOf(t, scene), "a scene is saved when its last window closes")

	second.focus()
	second.act("key c") // It has become the player's window.
	second.close()
	shot, stats := second.result()
	assert.Empty(t, regexp.MustCompile("entities: .*\n").ReplaceAllString(second.said(), ""))
	assert.Equal(t, image.Rect(0, 0, 101, 71), shot.Rect)
	assert.Positive(t, stats.Camera[0], "D was pressed in this window")
	assert.Zero(t, stats.Camera[1], "E was pressed in the other")
	assert.Contains(t, textOf(t, scene), "Crate")
}

func TestWindowsComeAndGoWhileOneIsMinimised(t *testing.T) {
	_, scene := writeScene(t, cubeScene)
	first := newDesktop(t).open(t, windowed, "-validate", "-ui=false", "-off", plainly, "-scene", scene, "-open", "scene")
	second := first.other("New scene")
	first.do("windowminimize --sync WINDOW")
	rounds := 1
	if full {
		rounds = 4
	}
	for range rounds {
		for _, kind := range [][2]string{{"F6", "Second view"}, {"F8", "Turntable"}} {
			second.focus()
			second.do("key " + kind[0])
			second.other(kind[1]).closeAndWait()
		}
	}
	require.NoError(t, first.cmd.Process.Signal(os.Interrupt))
	shot, stats := first.result() // Under -validate, a leak is a failure.
	assert.Empty(t, first.said())
	assert.Equal(t, 160, shot.Rect.Dx())
	assert.EqualValues(t, 2+2*rounds, stats.Counters["windows_opened"])
	assert.Greater(t, stats.Counters["window_2_frames"], stats.Counters["window_1_frames"]+stats.Counters["window_3_frames"])
}

func TestOnlyTheLastWindowOfASceneAsks(t *testing.T) {
	skipUnlessFull(t)
	folder, scene := writeScene(t, cubeScene)
	first := newDesktop(t).edit(t, windowed, folder, "-size", "640x400", "-off", plainly, "-scene", scene, "-select", "Cube")
	first.click("menu/Window", "item/Second view")
	second := &editing{first.other("Second view"), first.marksFile + ".1"}

	second.dragBy("gizmo/x", 40, 0) // The other window's gizmo must not end this drag.
	first.closeAndWait()
	second.focus()
	second.close()
	x, y := second.at("button/Save")
	second.do(fmt.Sprintf("mousemove --window WINDOW %d %d click 1", x, y))
	second.result()
	assert.Empty(t, strings.ReplaceAll(second.said(), "saved "+scene+"\n", ""))
	assert.Regexp(t, `"position": \[[0-9.]*[1-9][0-9.]*, 0, 0\]`, textOf(t, scene))
}

func TestReferencesSurviveTheClipboardBetweenWindows(t *testing.T) {
	skipUnlessFull(t)
	folder, scene := writeScene(t, strings.Replace(bareScene, `"entities": []`,
		`"entities": [{"id": 1, "name": "Eye", "components": {"camera": {}}}, {"id": 2, "name": "Screen", "components": {"monitor": {"camera": {"$entity": 1}}}}]`, 1))
	first := newDesktop(t).edit(t, windowed, folder, "-size", "640x400", "-off", plainly, "-scene", scene, "-save", scene)
	first.click("menu/Window", "item/New scene")
	second := &editing{first.other("New scene"), first.marksFile + ".1"}

	first.focus()
	first.click("menu/Edit", "item/Select all", "menu/Edit", "item/Copy")
	second.focus()
	second.click("menu/Edit", "item/Paste", "menu/Edit", "item/Copy")
	first.focus()
	first.click("menu/Edit", "item/Paste", "row/Screen 2")
	require.NoError(t, first.cmd.Process.Signal(os.Interrupt))
	first.result()
	copied := regexp.MustCompile(`"id": (\d+),\s*"name": "Eye 2"`).FindStringSubmatch(textOf(t, scene))
	require.NotNil(t, copied)
	assert.Regexp(t, `(?s)"Screen 2".*"\$entity": `+copied[1]+`\}`, textOf(t, scene))
}

func TestAWindowThatOpensInAnAxisViewCanLeaveIt(t *testing.T) {
	skipUnlessFull(t)
	folder, scene := writeScene(t, cubeScene)
	first := newDesktop(t).edit(t, windowed, folder, "-size", "640x400", "-off", plainly, "-scene", scene, "-open", "none")
	first.click("button/Stop", "compass/Top", "menu/Window", "item/Second view")
	second := &editing{first.other("Second view"), first.marksFile + ".1"}
	second.click("compass/perspective")
	require.NoError(t, first.cmd.Process.Signal(os.Interrupt))
	first.result()
	assert.Empty(t, first.said())
}
