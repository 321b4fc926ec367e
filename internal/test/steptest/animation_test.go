package steptest

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/base/stats"
)

const animated = "11-animation"

func runAnimated(t *testing.T, flags string) (*image.NRGBA, stats.File) {
	p := start(t, animated, nil, strings.Fields("-headless -ui=false -size 96x54 -off ssao,bloom,fxaa,gi,fog "+flags)...)
	shot, file := p.result()
	assert.Empty(t, p.said())
	return shot, file
}

func TestACrowdIsAFewDraws(t *testing.T) {
	scene := filepath.Join(t.TempDir(), "crowd.json")
	_, few := runAnimated(t, "-off shadows -frames 1 -demo crowd -count 3")
	shot, many := runAnimated(t, "-off shadows -frames 8 -demo crowd -count 150 -save "+scene)
	assert.Equal(t, []int{152, few.DrawCalls, 0}, []int{many.Instances, many.DrawCalls, int(many.AllocsPerFrame)})
	again, _ := runAnimated(t, "-off shadows -frames 8 -scene "+scene)
	assert.Less(t, meanError(shot, again), 0.05, "a saved crowd plays the same")

	vast := start(t, animated, nil, "-headless", "-ui=false", "-demo", "crowd", "-count", "10000000")
	assert.Equal(t, 1, vast.exitCode())
	assert.Contains(t, vast.said(), "up to 1000000")
}

func TestRealModelsPlayTheirFirstClip(t *testing.T) {
	folder := os.Getenv("CAIRN_MODELS")
	if folder == "" || os.Getenv("CAIRN_FULL") == "" {
		t.Skip("CAIRN_MODELS and CAIRN_FULL are not both set")
	}
	for _, name := range []string{"Fox/Fox.glb", "CesiumMan/CesiumMan.glb"} {
		flags := "-validate -frames 20 -camera 0,2,3.2,0,0 -model " + filepath.Join(folder, "gltf", name)
		posed, _ := runAnimated(t, flags)
		rigid, _ := runAnimated(t, flags+" -off skinning")
		middle := image.Rect(36, 0, 60, 54) // clear of the pilgrims
		differ := 0
		for i := range middle.Dx() * middle.Dy() {
			if x, y := middle.Min.X+i%middle.Dx(), i/middle.Dx(); posed.NRGBAAt(x, y) != rigid.NRGBAAt(x, y) {
				differ++
			}
		}
		assert.Greater(t, differ, 100, name)
	}
}

func TestPosingAFigureByHand(t *testing.T) {
	skipUnlessFull(t)
	folder, bare := writeScene(t, strings.Replace(bareScene, `"entities": []`,
		`"entities": [{"name": "Pilgrim", "position": [0, -0.7, 7], "components": {"model": {"file": {"path": "builtin:pilgrim.glb"}}}}]`, 1))
	end := filepath.Join(folder, "end.json")
	e := newDesktop(t).edit(t, animated, folder, "-scene", bare, "-save", end)
	e.await("the model", func() bool { return strings.Contains(e.said(), "24 in all") })
	e.step("mousemove --window WINDOW 450 300 click 1")
	e.click("panel/Animation", "clip/idle", "animation/Pause", "button/Skeleton")
	e.at("joint/21")
	e.step("key ctrl+d")
	e.click("clip/wave", "button/Loop")
	e.step("key ctrl+z")
	e.close()
	e.result()

	var playing []string
	for _, saved := range entitiesOf(t, end) {
		if a := saved.Components["animator"]; a != nil {
			playing = append(playing, string(a["clip"])+string(a["paused"])+string(a["loop"]))
		}
	}
	require.Equal(t, []string{`"idle"truetrue`, `"wave"falsetrue`}, playing)
}
