package stress

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// The swarm's measures, in metres.
const (
	swarmRadius = 20
	swarmBulge  = 3 // how far the middle reaches above and below the disc
)

// Swarm returns count cubes in the materials of [Field], as a spiral galaxy.
// However each is turned about the Y axis, all stay in view in a picture of 4:3
// or wider.
func Swarm(count int) Scene {
	return Scene{
		Kinds:   cubeKinds(),
		Objects: func(yield func(Object) bool) { swarm(count, yield) },
		Moving:  true,
		Eye:     mgl32.Vec3{0, 23, 23.5}, Pitch: -53, Far: cubesFar,
		Sun: sunAt(35, -60),
		Area: geom.Box{
			Min: mgl32.Vec3{-swarmRadius, -swarmBulge / 3, -swarmRadius},
			Max: mgl32.Vec3{swarmRadius, swarmBulge * 2 / 3, swarmRadius},
		},
	}
}

func swarm(count int, yield func(Object) bool) {
	const (
		arms      = 3
		twist     = 4.2 // radians that an arm winds through
		armWidth  = 1.1 // radians to each side
		meanLimit = 0.6 // metres: the mean size of a cube when there are few
	)
	mean := min(1.1*swarmRadius/float32(math.Sqrt(float64(count))), meanLimit)
	var d dice
	for i := range count {
		out := d.roll() // 0 at the centre and 1 at the rim
		inner := (1 - out) * (1 - out)
		angle := 2*math.Pi*float32(i%arms)/arms + twist*out + armWidth*(1+2*inner*inner)*d.bell()
		sin, cos := math.Sincos(float64(angle))
		radius, size := swarmRadius*out, mean*d.between(0.5, 1.5)
		at := geom.Transform{
			Position: mgl32.Vec3{radius * float32(sin), swarmBulge * (0.25 + 0.75*inner) * d.bell(), radius * float32(cos)},
			Rotation: mgl32.Quat{W: 1, V: mgl32.Vec3{d.between(-1, 1), d.between(-1, 1), d.between(-1, 1)}}.Normalize(),
			Scale:    mgl32.Vec3{size, size, size},
		}
		if !yield(Object{finishAt(1-out, &d), at, d.shade(white, 0.3), Act{}}) {
			return
		}
	}
}
