package bench

import (
	"maps"
	"slices"
	"strings"
)

// table picks the figures that one of a group's tables shows of a run. Its
// columns are all the headings that any run has, and a run with none has no row.
type table struct {
	corner string // the heading of the first column
	cells  func(m *Measurement) []cell
}

type cell struct {
	heading string
	value   float64
}

var totals = table{"Run", func(m *Measurement) []cell {
	return []cell{
		{"Draw calls", float64(m.DrawCalls)}, {"`cpu_ms`", m.CPUMS}, {"`cpu_ms_p99`", m.CPUMSP99},
		{"`gpu_ms`", m.GPUMS}, {"`frame_ms`", m.FrameMS}, {"Allocations", m.AllocsPerFrame},
	}
}}

var passes = table{"GPU ms by pass", func(m *Measurement) (cells []cell) {
	for _, pass := range m.Passes {
		cells = append(cells, cell{pass.Name, pass.GPUMS})
	}
	return cells
}}

var footprint = table{"Run", func(m *Measurement) []cell {
	const bytesPerMiB = 1 << 20
	cells := []cell{{"Live heap, MiB", float64(m.LiveHeapBytes) / bytesPerMiB}}
	if m.Frames == 1 {
		cells = append(cells, cell{"Whole process, s", m.Seconds})
	}
	return cells
}}

// counters shows those whose names start with prefix.
func counters(prefix string) table {
	return table{"`" + prefix + "*`", func(m *Measurement) (cells []cell) {
		for _, name := range slices.Sorted(maps.Keys(m.Counters)) {
			if rest, ok := strings.CutPrefix(name, prefix); ok {
				cells = append(cells, cell{rest, float64(m.Counters[name])})
			}
		}
		return cells
	}}
}
