package ui

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/notice"
)

func TestOnlyTheEditorDependsOnImGui(t *testing.T) {
	deps := func(packages ...string) string {
		list := exec.Command("go", append([]string{"list", "-e", "-deps"}, packages...)...)
		list.Dir = "../.."
		output, err := list.Output()
		require.NoError(t, err)
		return string(output)
	}
	assert.NotContains(t, deps("./..."), "cimgui-go/backend", "it links a second GLFW")
	early := deps("./steps/01-camera", "./steps/02-lights", "./steps/03-scene", "./steps/04-assets", "./cmd/cairn", "./common/edit")
	assert.Contains(t, early, "common/internal/window")
	assert.NotContains(t, early, "cimgui-go", "its first build takes minutes")
}

// attachEverywhere puts two panels on each side, and returns the set of those that get built.
func attachEverywhere(r *rig, build func()) map[string]bool {
	built := map[string]bool{}
	for side := Left; side <= Bottom; side++ {
		for _, name := range []string{fmt.Sprint("front ", side), fmt.Sprint("back ", side)} {
			r.Attach(Panel{Name: name, Dock: side, Build: func() {
				built[name] = true
				build()
			}})
		}
	}
	return built
}

func TestTheDefaultLayout(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t, 1280, 720)
	built := attachEverywhere(r, func() {})
	var area imgui.Vec2
	r.AttachOverlay(func() { _, area = r.SceneArea() })
	r.step(2)
	clear(built)
	shot := r.draw()
	assert.Equal(t, map[string]bool{"front 0": true, "front 1": true, "front 2": true, "front 3": true, "front 4": true}, built)
	assert.Equal(t, sceneBlue, pixel(shot, xy(640, 360)))
	assert.Greater(t, area.X*area.Y, float32(1280*720/2))

	whole := area
	for _, side := range []int{0, 1, 20, 200} {
		r.window.width, r.window.height = side, side
		r.step(3)
	}
	r.window.width, r.window.height = 1280, 720
	r.Show("back 2")
	r.step(3)
	assert.Equal(t, whole, area)
	assert.True(t, built["back 2"])

	r.Destroy()
	assert.NoFileExists(t, "imgui.ini")
}

func TestALayoutThatBeganTinyGrows(t *testing.T) {
	r := newRig(t, 1, 1)
	attachEverywhere(r, func() {})
	var corner imgui.Vec2
	r.AttachOverlay(func() { corner, _ = r.SceneArea() })
	r.step(2)
	r.draw()
	r.window.width, r.window.height = 1280, 720
	r.step(3)
	assert.InDelta(t, edges[0].points, corner.X, 4)
}

func TestMarksLeadAClickThroughTheViewMenu(t *testing.T) {
	path := filepath.Join(t.TempDir(), "marks.json")
	t.Setenv("CAIRN_UI_MARKS", path)
	r := newRig(t, 640, 360)
	clicked := false
	r.Attach(Panel{Name: "First"})
	r.Attach(Panel{Name: "Later", Hidden: true, Build: func() {
		clicked = Selectable("row", "a##b", false, 0) || clicked
		uiprobe.Item("later/row")
	}})
	r.step(3)
	for _, name := range []string{"menu/View", "view/panels", "view/Later", "later/row"} {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		var file struct {
			Frame, Pending int
			Marks          map[string][2]int
		}
		require.NoError(t, json.Unmarshal(text, &file))
		assert.EqualValues(t, imgui.FrameCount(), file.Frame)
		require.Contains(t, file.Marks, name)
		r.click(xy(float32(file.Marks[name][0]), float32(file.Marks[name][1])))
		r.settle()
	}
	assert.True(t, clicked)
}

func TestAnyTextIsShownWhole(t *testing.T) {
	r := newRig(t, 800, 120)
	var show func(string)
	var text string
	r.Attach(Panel{Name: "Text", Build: func() { show(text) }})
	quads := func() (count int32) {
		r.step(2)
		for _, list := range currentDrawData().lists.items() {
			count += list.vertices.size / 4
		}
		return count
	}
	for name, widget := range map[string]func(string){
		"Text": Text, "TextDisabled": TextDisabled, "TextWrapped": TextWrapped,
		"Selectable": func(s string) { Selectable("id", s, false, 0) },
		"TreeNode":   func(s string) { TreeNode("id", s, imgui.TreeNodeFlagsNoTreePushOnOpen) },
		"Label":      func(s string) { imgui.Button(Label(s)) },
	} {
		show, text = widget, "x"
		others := quads() - 1
		for _, text = range []string{"100%s%s%n", "a##b", "a###b", "Küche"} {
			assert.Len(t, []rune(text), int(quads()-others), "%s of %s", name, text)
		}
	}
}

func TestAPanelsSlipIsReportedOnceAndHarmsNoOther(t *testing.T) {
	r := newRig(t, 640, 360)
	r.Attach(Panel{Name: "Careless", Build: func() {
		imgui.PushStyleColorVec4(imgui.ColWindowBg, ColorError)
		imgui.BeginChildStr("never ended")
	}})
	r.Attach(Panel{Name: "Careful", Dock: Right})
	r.step(2)
	assert.Greater(t, notice.Count(), r.notices)
	r.notices = notice.Count()
	r.step(3)
	assert.Equal(t, [3]byte{0x23, 0x21, 0x24}, pixel(r.draw(), xy(600, 300)))
}

// fill gives the rig five panels that are full of rows, sliders and thumbnails.
func fill(t testing.TB, r *rig) {
	thumbnail, err := r.screen.Device.UploadTexture("thumbnail", image.NewNRGBA(image.Rect(0, 0, 4, 4)), gpu.SRGB)
	require.NoError(t, err)
	t.Cleanup(thumbnail.Destroy)
	var value [3]float32
	attachEverywhere(r, func() {
		r.Image(thumbnail, xy(16, 16))
		imgui.DragFloat3("Position", &value)
		for i := range 20 {
			Selectable(strconv.Itoa(i), "standing stone", i == 1, 0)
		}
	})
}

func TestMemoryStaysFlat(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(1)) // the font must not depend on Go's memory
	r := newRig(t, 320, 200)
	fill(t, r)
	r.step(3)
	debug.SetGCPercent(100)
	measure := func(frames int) (heap uint64, blocks int32, device gpu.MemoryUse) {
		for i := range frames {
			if r.step(1); i%50 == 0 {
				r.screen.Frame(r.record)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		counts := r.context.DebugAllocInfo()
		return stats.HeapAlloc, counts.TotalAllocCount() - counts.TotalFreeCount(), r.screen.Device.MemoryUse()
	}
	heap, blocks, device := measure(200)
	laterHeap, laterBlocks, laterDevice := measure(2000)
	assert.InDelta(t, heap, laterHeap, 64<<10)
	assert.LessOrEqual(t, laterBlocks, blocks)
	assert.Equal(t, device.Reserved, laterDevice.Reserved)
}

// BenchmarkFrame's ui-ms is Start, Build and Record, the last under validation.
func BenchmarkFrame(b *testing.B) {
	r := newRig(b, 1280, 720)
	fill(b, r)
	r.step(3)
	var spent time.Duration
	for b.Loop() {
		r.screen.Frame(func(frame *gpu.Frame) error {
			defer func(began time.Time) { spent += time.Since(began) }(time.Now())
			r.step(1)
			return r.record(frame)
		})
	}
	b.ReportMetric(spent.Seconds()*1000/float64(b.N), "ui-ms")
}

func BenchmarkBuild(b *testing.B) {
	r := newRig(b, 1280, 720)
	fill(b, r)
	b.ReportAllocs()
	for b.Loop() {
		r.step(1)
	}
}
