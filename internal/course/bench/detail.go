package bench

// Step 15 is measured in flight, with only the passes of step 09.
var (
	variety    = run{program: detail, flying: true, scene: "variety"}
	variety400 = run{program: detail, flying: true, scene: "variety400"}
	dense      = run{program: detail, flying: true, scene: "dense"}
	indoor     = run{program: detail, flying: true, scene: "indoor"}
	flownCity  = run{program: detail, flying: true, demo: "city", count: 1_000_000}
)

// These are the frame times of step 09 in the first release, in milliseconds on an NVIDIA H100.
const (
	releasedVarietyMS = 19.9
	releasedDenseMS   = 543
)

// On an NVIDIA H200, these are the indoor scene's frame times in that step 09 and in three.js.
const releasedIndoorMS, peerIndoorMS = 7.62, 7.56

var detailGroups = []group{
	detailGroup("15-variety", "4,000 different meshes", variety, 0, []run{variety400},
		meanFrame(variety, releasedVarietyMS/3),
		target{"`cpu_ms`", atMost(0.8), func(r results) float64 { return r.of(variety).CPUMS }},
		// The CPU's time varies by a third from run to run, so this is as flat as can be measured.
		target{"`cpu_ms` with 4,000 meshes over that with 400", atMost(1.33), func(r results) float64 {
			return r.of(variety).CPUMS / r.of(variety400).CPUMS
		}},
	),
	detailGroup("15-dense", "4,096 objects of 81,920 triangles", dense, slow, nil, meanFrame(dense, releasedDenseMS/50.0)),
	detailGroup("15-indoor", "an atrium of large meshes and cut-outs", indoor, 0, nil, meanFrame(indoor, min(0.6*releasedIndoorMS, peerIndoorMS/2))),
	detailGroup("15-city", "a million objects", flownCity, 0, nil, meanFrame(flownCity, 4)),
}

// meanFrame limits the mean, because a median would leave out the frames in which cached shadows are redrawn.
func meanFrame(flight run, limit float64) target {
	return target{"`frame_ms_mean`", atMost(limit), func(r results) float64 { return positive(r.of(flight).FrameMSMean) }}
}

// detailGroup compares a flight with the same at full detail, which stops after fullFrames unless that is 0.
// It adds the targets that all the scenes share.
func detailGroup(name, title string, flight run, fullFrames int, others []run, targets ...target) group {
	shot := flight.capped(verySlow)
	shot.picture = true
	fullShot := shot.with("-off lod")
	targets = append(targets,
		target{"Allocations a frame", atMost(0), func(r results) float64 { return r.of(flight).AllocsPerFrame }},
		target{"The mean difference from `-off lod`, of 255", under(1), func(r results) float64 {
			return r.difference(shot, fullShot)
		}},
	)
	if flight.scene != "" {
		targets = append(targets, target{"`geometry_bytes` over step 08's layout", atMost(1), func(r results) float64 {
			return positive(float64(r.of(flight).Counters["geometry_bytes"])) / float64(r.of(flight).PlainGeometryBytes)
		}})
	}
	runs := append([]run{flight, flight.with("-off lod").capped(fullFrames), shot, fullShot}, others...)
	return group{name: name, title: title, runs: runs, tables: []table{flightTotals, meanPasses, geometry}, targets: targets}
}
