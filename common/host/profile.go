package host

import (
	"fmt"
	"runtime"
	"time"

	"github.com/cairn/cairn/common/internal/timeline"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/internal/base/disk"
)

// Trace starts the profiler, and has its latest events written to path on exit,
// as a file that Perfetto opens. Call it first, so that loading is seen too.
// It fails at once if the path is a folder or is in none. An empty path does nothing.
func (h *Host) Trace(path string) error {
	if path == "" {
		return nil
	}
	if err := CheckOutput(path); err != nil {
		return err
	}
	h.tracePath = path
	timeline.Process.StartTrace()
	return nil
}

func (h *Host) writeTrace(path string) error {
	text, err := timeline.Process.Trace(h.name, h.Device.Name)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return disk.Write(path, text)
}

// nextFrame closes the books on the frame before, which took elapsed in all.
func (h *Host) nextFrame(elapsed time.Duration) {
	var allocated timeline.Heap
	if h.recorder != nil || timeline.Process.WantsHeap() {
		allocated = h.heap.read()
	}
	h.recorder.startFrame(elapsed, allocated.Allocations)
	h.frameNumber = timeline.Process.NextFrame(allocated)
}

// heapMeter counts what all goroutines allocate.
type heapMeter struct{ memory runtime.MemStats }

// read returns what was allocated since the last read. It stops the world for a
// moment: runtime/metrics would not, but counts in batches.
func (m *heapMeter) read() timeline.Heap {
	defer profile.Begin("measure the heap").End()
	allocations, bytes := m.memory.Mallocs, m.memory.TotalAlloc
	runtime.ReadMemStats(&m.memory)
	return timeline.Heap{Allocations: m.memory.Mallocs - allocations, Bytes: m.memory.TotalAlloc - bytes}
}

// liveHeap returns how many bytes of the heap can still be reached.
func liveHeap() uint64 {
	runtime.GC()
	runtime.GC() // what a sync.Pool holds outlives one collection
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}
