package bench

import (
	"math"
	"slices"
)

// The programs that are measured: folders of steps/, and the floor.
const (
	floor      = "floor"
	shadows    = "06-shadows"
	deferred   = "07-deferred"
	culling    = "08-culling"
	post       = "09-post"
	atmosphere = "10-atmosphere"
	animation  = "11-animation"
	voxels     = "12-voxels"
	effects    = "14-effects"
	detail     = "15-detail"
	lamps      = "17-lamps"
	materials  = "16-materials"
)

// Caps on the frames of runs that take a tenth of a second a frame, or a whole one.
const (
	slow     = 24
	verySlow = 8
)

// Each run is made once, however many groups show it.
var (
	floor100k = run{program: floor, count: 100_000}
	floor500k = run{program: floor, count: 500_000}
	floor1M   = run{program: floor, count: 1_000_000}

	perObject100k = run{program: shadows, sceneFrom: deferred, demo: "field", count: 100_000, frames: slow}

	field10k  = run{program: deferred, demo: "field", count: 10_000}
	field100k = run{program: deferred, demo: "field", count: 100_000}
	field500k = run{program: deferred, demo: "field", count: 500_000}
	start500k = run{program: deferred, demo: "field", count: 500_000, frames: 1}
	swarm100k = run{program: deferred, demo: "swarm", count: 100_000}
	city10k   = run{program: deferred, demo: "city", count: 10_000}
	city100k  = run{program: deferred, demo: "city", count: 100_000, frames: slow}
	city1M    = run{program: deferred, demo: "city", count: 1_000_000, frames: verySlow}
	lights4k  = run{program: deferred, demo: "field", count: 10_000, lights: 4096, frames: slow}

	culledField100k = field100k.in(culling)
	culledField500k = field500k.in(culling)
	culledCity1M    = city1M.in(culling)
	clustered4k     = lights4k.in(culling)
	unclustered4k   = clustered4k.with("-off clusters").capped(slow)

	plainCourtyard  = postCourtyard.with("-off ssao,bloom,tonemap,fxaa")
	postCourtyard   = run{program: post}
	foggedCourtyard = run{program: atmosphere}

	crowd1k      = run{program: animation, demo: "crowd", count: 1000}
	crowd10k     = run{program: animation, demo: "crowd", count: 10_000}
	unskinned10k = crowd10k.with("-off skinning")

	valley     = run{program: voxels, flags: "-distance 1024"}
	flight     = valley.with("-camera 60,70,90,-30,-14 -fly 16") // as fast as Shift
	fastFlight = valley.with("-camera 60,70,90,-30,-14 -fly 64")

	fountains1M = run{program: effects, demo: "fountains", count: 1_000_000}
)

// groups is the whole benchmark. A name starts with the number of its step.
var groups = append([]group{
	{
		name: "07-field", title: "still cubes, all in view",
		runs:   []run{field10k, field100k, field500k, perObject100k, floor100k, floor500k},
		tables: []table{totals, passes},
		targets: []target{
			{"`cpu_ms` at 500,000", atMost(0.5), func(r results) float64 { return r.of(field500k).CPUMS }},
			{"`cpu_ms` at 500,000 over that at 10,000", atMost(2), func(r results) float64 {
				return r.of(field500k).CPUMS / r.of(field10k).CPUMS
			}},
			{"Allocations a frame, at any count", atMost(0), func(r results) float64 {
				return max(r.of(field10k).AllocsPerFrame, r.of(field100k).AllocsPerFrame, r.of(field500k).AllocsPerFrame)
			}},
			{"Draw calls added from 10,000 to 500,000", atMost(0), func(r results) float64 {
				return float64(r.of(field500k).DrawCalls - r.of(field10k).DrawCalls)
			}},
			{"`cpu_ms` of one draw per object over step 07's, at 100,000", atLeast(20), func(r results) float64 {
				return r.of(perObject100k).CPUMS / r.of(field100k).CPUMS
			}},
			{"The G-buffer pass over the floor, at 100,000", atMost(1.5), func(r results) float64 {
				return r.pass(field100k, "gbuffer") / r.pass(floor100k, "floor")
			}},
		},
	},
	{
		name: "07-swarm", title: "every cube moves in every frame",
		runs:   []run{swarm100k},
		tables: []table{totals, passes},
		targets: []target{
			{"`cpu_ms` at 100,000, scene update included", atMost(3), func(r results) float64 { return r.of(swarm100k).CPUMS }},
		},
	},
	{
		name: "07-start", title: "start-up time and memory",
		runs:   []run{field10k, field500k, start500k},
		tables: []table{footprint},
		targets: []target{
			{"Seconds to start, draw 500,000 once and exit", under(3), func(r results) float64 { return r.of(start500k).Seconds }},
			{"Bytes of live heap for each object from 10,000 to 500,000", under(400), func(r results) float64 {
				few, many := r.of(field10k), r.of(field500k)
				if few.LiveHeapBytes == 0 || many.LiveHeapBytes == 0 {
					return math.NaN()
				}
				return (float64(many.LiveHeapBytes) - float64(few.LiveHeapBytes)) / float64(many.Instances-few.Instances)
			}},
		},
	},
	{
		name: "07-city", title: "most objects are out of sight",
		runs:   []run{city10k, city100k},
		tables: []table{totals, passes},
	},
	{
		name: "08-city", title: "culling a million objects",
		runs: []run{
			culledCity1M, culledCity1M.with("-off occlusion").capped(slow), culledCity1M.with("-off frustum,occlusion").capped(verySlow),
			city1M, floor1M,
		},
		tables: []table{totals, passes, counters("survivors_")},
		targets: []target{
			{"`gpu_ms` over the floor for as many cubes", atMost(0.5), func(r results) float64 {
				return r.gpu(culledCity1M) / r.pass(floor1M, "floor")
			}},
			{"`gpu_ms` over step 07's", atMost(0.1), func(r results) float64 { return r.gpu(culledCity1M) / r.gpu(city1M) }},
			{"`cpu_ms`", atMost(0.3), func(r results) float64 { return r.of(culledCity1M).CPUMS }},
			{"Allocations a frame", atMost(0), func(r results) float64 { return r.of(culledCity1M).AllocsPerFrame }},
		},
	},
	{
		name: "08-lights", title: "thousands of lights, all in view",
		runs:   []run{clustered4k, unclustered4k, lights4k},
		tables: []table{totals, passes},
		targets: []target{
			{"The faster loop over all lights, over clustering plus lighting", atLeast(10), func(r results) float64 {
				loop := min(r.pass(unclustered4k, "lighting"), r.pass(lights4k, "lighting"))
				return loop / (r.pass(clustered4k, "clusters") + r.pass(clustered4k, "lighting"))
			}},
		},
	},
	{
		name: "08-field", title: "what culling costs where nothing can be culled",
		runs:   []run{culledField100k, culledField500k, field100k, field500k},
		tables: []table{totals, passes, counters("survivors_")},
		targets: []target{
			{"`gpu_ms` over step 07's, at 100,000", atMost(1.15), func(r results) float64 { return r.gpu(culledField100k) / r.gpu(field100k) }},
			{"`gpu_ms` over step 07's, at 500,000", atMost(1.15), func(r results) float64 { return r.gpu(culledField500k) / r.gpu(field500k) }},
		},
	},
	{
		name: "09-post", title: "effects on the courtyard",
		runs:   []run{plainCourtyard, postCourtyard},
		tables: []table{totals, passes},
		targets: []target{
			{"`gpu_ms` that the effects add", atMost(1), func(r results) float64 { return r.gpu(postCourtyard) - r.gpu(plainCourtyard) }},
		},
	},
	{
		name: "10-atmosphere", title: "bounced light and fog in the courtyard",
		runs:   []run{postCourtyard, foggedCourtyard},
		tables: []table{totals, passes},
		targets: []target{
			{"`gpu_ms` added to step 09's", atMost(1.5), func(r results) float64 { return r.gpu(foggedCourtyard) - r.gpu(postCourtyard) }},
		},
	},
	{
		name: "11-crowd", title: "figures of 22 joints, each in a pose of its own",
		runs:   []run{crowd1k, crowd10k, unskinned10k},
		tables: []table{totals, passes},
		targets: []target{
			{"`cpu_ms` at 10,000", atMost(4), func(r results) float64 { return r.of(crowd10k).CPUMS }},
			{"Allocations a frame", atMost(0), func(r results) float64 { return r.of(crowd10k).AllocsPerFrame }},
			{"Draw calls added from 1,000 to 10,000", atMost(0), func(r results) float64 {
				return float64(r.of(crowd10k).DrawCalls - r.of(crowd1k).DrawCalls)
			}},
			{"The G-buffer pass over the same unskinned", atMost(1.5), func(r results) float64 {
				return r.pass(crowd10k, "gbuffer") / r.pass(unskinned10k, "gbuffer")
			}},
		},
	},
	{
		name: "12-voxels", title: "a landscape of 1,024 blocks each way, still and in flight",
		runs:   []run{valley, flight, fastFlight},
		tables: []table{totals, passes, counters("voxel_")},
		targets: []target{
			{"`frame_ms`, at worst", atMost(16), func(r results) float64 {
				return max(r.of(valley).FrameMS, r.of(flight).FrameMS, r.of(fastFlight).FrameMS)
			}},
			{"`cpu_ms_p99` at 16 m/s", under(4), func(r results) float64 { return r.of(flight).CPUMSP99 }},
			{"`cpu_ms_p99` at 64 m/s", under(4), func(r results) float64 { return r.of(fastFlight).CPUMSP99 }},
			{"Allocations in a still frame", atMost(0), func(r results) float64 { return r.of(valley).AllocsPerFrame }},
		},
	},
	{
		name: "14-particles", title: "a million particles, in a hundred emitters",
		runs:   []run{fountains1M},
		tables: []table{totals, passes},
		targets: []target{
			{"The upload, simulation and count passes", atMost(0.5), func(r results) float64 {
				return r.pass(fountains1M, "upload emitters") + r.pass(fountains1M, "simulate particles") + r.pass(fountains1M, "count particles")
			}},
			{"Particles alive", atLeast(999_000), func(r results) float64 { return float64(r.of(fountains1M).Counters["particles"]) }},
			{"Allocations a frame", atMost(0), func(r results) float64 { return r.of(fountains1M).AllocsPerFrame }},
		},
	},
}, slices.Concat(detailGroups, []group{materialsGroup}, lampGroups)...)
