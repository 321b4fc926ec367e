package bench

// Step 16 is measured in the courtyard, against itself with its feature off.
var (
	shadedCourtyard   = run{program: materials}
	unshadedCourtyard = shadedCourtyard.with("-off pbr")
	shadedDay         = shadedCourtyard.with("-day 60")
	unshadedDay       = shadedDay.with("-off pbr")
)

var materialsGroup = group{
	name: "16-materials", title: "physically based shading in the courtyard, under a still and a changing sky",
	runs:   []run{unshadedCourtyard, shadedCourtyard, unshadedDay, shadedDay, shadedCourtyard.with("-environment builtin:studio.hdr")},
	tables: []table{totals, passes},
	targets: []target{
		{"`gpu_ms` that it adds", atMost(0.5), func(r results) float64 { return r.gpu(shadedCourtyard) - r.gpu(unshadedCourtyard) }},
		{"`gpu_ms` that it adds under a changing sky", atMost(0.5), func(r results) float64 { return r.gpu(shadedDay) - r.gpu(unshadedDay) }},
		{"`frame_ms_p99` that it adds under a changing sky", atMost(1), func(r results) float64 {
			return positive(r.of(shadedDay).FrameMSP99) - positive(r.of(unshadedDay).FrameMSP99)
		}},
		{"Allocations a frame", atMost(0), func(r results) float64 {
			return max(r.of(shadedCourtyard).AllocsPerFrame, r.of(shadedDay).AllocsPerFrame)
		}},
	},
}
