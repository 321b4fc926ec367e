package host

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/internal/timeline"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/base/stats"
)

func TestABadTracePathIsFoundAtOnce(t *testing.T) {
	var h Host
	dir := t.TempDir()
	assert.NoError(t, h.Trace(""))
	assert.ErrorContains(t, h.Trace(dir), "it is a folder")
	assert.ErrorContains(t, h.Trace(filepath.Join(dir, "missing", "trace.json")), "there is no folder")
	assert.False(t, timeline.Process.WantsHeap())
}

func readJSON[T any](t *testing.T, path string) (value T) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &value))
	return value
}

func TestATracedRun(t *testing.T) {
	const frames, names, sceneBytes = 30, 7, 32 << 20
	t.Chdir(t.TempDir())
	t.Cleanup(func() { timeline.Process = timeline.Recorder{} })
	o, err := parseOptions(flag.NewFlagSet("", flag.ContinueOnError),
		[]string{"-headless", "-size", "64x64", "-frames", strconv.Itoa(frames), "-stats", "stats.json"}, false)
	require.NoError(t, err)
	h := &Host{options: o, interrupted: t.Context()}
	require.NoError(t, h.serve("", func(h *Host) error {
		require.NoError(t, h.Trace("trace.json"))
		scene := make([]byte, sceneBytes)
		defer runtime.KeepAlive(scene)
		for number := 1; h.Poll(); number++ {
			if number == 5 { // as when the window is minimised
				continue
			}
			err := h.Draw(func(frame *gpu.Frame) error {
				frame.BeginPass("first")
				frame.Target.Discard(frame.Cmd, gpu.Use{Stage: gpu.ColorWrite.Stage, Layout: vk.ImageLayoutGeneral})
				frame.EndPass()
				frame.BeginPass(strconv.Itoa(number % names)) // the name tells the frame
				frame.EndPass()
				return nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	}))

	measured := readJSON[stats.File](t, "stats.json")
	assert.Zero(t, measured.AllocsPerFrame)
	assert.Greater(t, measured.LiveHeapBytes, uint64(sceneBytes+16<<20))
	assert.GreaterOrEqual(t, measured.CPUMSP99, measured.CPUMS)

	type event struct {
		Name    string
		TS, Dur float64
		Args    struct{ Frame int }
	}
	count, latest, passes := map[string]int{}, map[string]map[int]event{}, 0
	for _, e := range readJSON[struct{ TraceEvents []event }](t, "trace.json").TraceEvents {
		if count[e.Name]++; latest[e.Name] == nil {
			latest[e.Name] = map[int]event{}
		}
		latest[e.Name][e.Args.Frame] = e
		if number, err := strconv.Atoi(e.Name); err == nil {
			passes++
			first := latest["first"][e.Args.Frame]
			assert.Equal(t, number, e.Args.Frame%names)
			assert.GreaterOrEqual(t, first.TS, latest["submit and present"][e.Args.Frame].TS)
			assert.GreaterOrEqual(t, e.TS, first.TS+first.Dur)
		}
	}
	assert.Equal(t, frames-gpu.FramesInFlight, passes)
	assert.Equal(t, frames, count["wait and acquire"])
	assert.Equal(t, frames, count["record"])
	assert.Equal(t, frames+1, count["Heap allocations"])
}
