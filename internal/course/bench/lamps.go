package bench

// Step 17 is measured against the same runs with "-off lamps".
var (
	lampCourtyard = run{program: lamps}
	lampIndoor    = run{program: lamps, scene: "indoor"}
)

var lampGroups = []group{
	lampGroup("17-courtyard", "lamps in the courtyard, among walking figures and its own moving lights", lampCourtyard),
	lampGroup("17-indoor", "lamps in an atrium of large meshes and cut-outs", lampIndoor),
}

// lampGroup adds 64 still lights to a scene, and then 8 moving ones. The shadows of the scene's own lights are not counted against them.
func lampGroup(name, title string, scene run) group {
	still, moving := scene, scene.with("-circling")
	still.lights, moving.lights = 64, 8
	off := func(lit run) run { return lit.with("-off lamps") }
	added := func(lit run) func(results) float64 {
		return func(r results) float64 { return r.gpu(lit) - r.gpu(off(lit)) - (r.gpu(scene) - r.gpu(off(scene))) }
	}
	return group{
		name: name, title: title,
		runs:   []run{scene, off(scene), still, off(still), moving, off(moving)},
		tables: []table{totals, passes},
		targets: []target{
			{"GPU ms that the shadows of 64 still lights add", atMost(1), added(still)},
			{"GPU ms that the shadows of 8 moving lights add", atMost(3), added(moving)},
			// The sun is the one light that is no lamp.
			{"Lamps in view that lack a full shadow", atMost(0), func(r results) float64 {
				lacking := func(lit run) float64 {
					return float64(r.of(lit).Lights-1) - float64(r.of(lit).Counters["shadowed_lamps"])
				}
				return max(lacking(still), lacking(moving))
			}},
			{"Allocations a frame", atMost(0), func(r results) float64 { return max(r.of(still).AllocsPerFrame, r.of(moving).AllocsPerFrame) }},
		},
	}
}
