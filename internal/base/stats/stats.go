// Package stats is the format of the file that -stats writes.
package stats

// Version is the format's version. Adding a field does not change it.
const Version = 1

// File is one run. Counts are of its last frame, and the rest are medians unless they say otherwise.
type File struct {
	Version int        `json:"version"`
	Device  string     `json:"device"`
	Frames  int        `json:"frames"`
	Camera  [5]float32 `json:"camera"`

	DrawCalls        int `json:"draw_calls"`
	Instances        int `json:"instances"`
	VisibleInstances int `json:"visible_instances"`
	Triangles        int `json:"triangles"`
	Lights           int `json:"lights"`

	FrameMS        float64 `json:"frame_ms"`
	FrameMSMean    float64 `json:"frame_ms_mean"`
	FrameMSP99     float64 `json:"frame_ms_p99"` // the 99th percentile
	CPUMS          float64 `json:"cpu_ms"`
	CPUMSP99       float64 `json:"cpu_ms_p99"` // the 99th percentile
	GPUMS          float64 `json:"gpu_ms"`
	AllocsPerFrame float64 `json:"allocs_per_frame"`
	Passes         []Pass  `json:"passes"`

	LiveHeapBytes uint64 `json:"live_heap_bytes"` // when the frame loop ended

	Counters map[string]uint64 `json:"counters"`
}

// Pass is the GPU's time in all of a frame's passes of one name.
type Pass struct {
	Name      string  `json:"name"`
	GPUMS     float64 `json:"gpu_ms"`
	GPUMSMean float64 `json:"gpu_ms_mean"`
}
