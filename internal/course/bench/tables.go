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

var flightTotals = table{"Run", func(m *Measurement) []cell {
	return append(totals.cells(m), cell{"`frame_ms_mean`", m.FrameMSMean}, cell{"`frame_ms_p99`", m.FrameMSP99})
}}

var meanPasses = table{"Mean GPU ms by pass", func(m *Measurement) (cells []cell) {
	for _, pass := range m.Passes {
		cells = append(cells, cell{pass.Name, pass.GPUMSMean})
	}
	return cells
}}

const bytesPerMiB = 1 << 20

var geometry = table{"Run", func(m *Measurement) []cell {
	cells := []cell{{"Triangles", float64(m.Triangles)}, {"Geometry, MiB", float64(m.Counters["geometry_bytes"]) / bytesPerMiB}}
	if m.PlainGeometryBytes > 0 {
		cells = append(cells, cell{"In step 08's layout", float64(m.PlainGeometryBytes) / bytesPerMiB})
	}
	return cells
}}

var footprint = table{"Run", func(m *Measurement) []cell {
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
