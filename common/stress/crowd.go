package stress

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/geom"
)

// Act is what an animated object does.
type Act struct {
	Clip        string  // a key in the file of its mesh; empty for an object that is not animated
	Time, Speed float32 // where in the clip it starts, in seconds, and how fast it plays
	Pace        float32 // metres a second at which it circles the Y axis, from +Z towards +X
}

// The crowd's measures, in metres.
const (
	firstRing        = 4.5 // its radius
	ringGap, spacing = 1.05, 1.15
)

// The crowd's kinds.
const pilgrimKind, floorKind, cairnKind = 0, 1, 2

// robeColors are pale enough to leave some red in a scarf.
var robeColors = [...]mgl32.Vec3{{1, 1, 1}, {1, 0.62, 0.2}, {0.3, 0.55, 0.9}, {0.85, 0.25, 0.2}, {0.35, 0.7, 0.55}, {0.6, 0.4, 0.8}}

// Crowd returns count pilgrims in rings round a cairn, and two objects that are not animated.
// Most rings walk and some stand, and no two pilgrims are at the same time in the same clip.
// All stay in view in a picture of 16:9 or wider.
func Crowd(count int) Scene {
	radius := float32(math.Sqrt(float64(count)*ringGap*spacing/math.Pi+firstRing*firstRing)) + ringGap
	return Scene{
		Kinds: []Kind{
			pilgrimKind: {Part{courtyard.Pilgrim, "pilgrim/cloth"}, Part{courtyard.Pilgrim, "cloth"}, true},
			floorKind:   {cubeMesh, Part{"cube.obj", "plain"}, false},
			cairnKind:   {Part{"cairn.obj", "cairn/rock"}, Part{"cairn.obj", "rock"}, true},
		},
		Objects: func(yield func(Object) bool) { crowd(count, radius, yield) },
		Eye:     mgl32.Vec3{0, 0.62*radius + 1, 1.3*radius + 1}, Pitch: -37, Far: max(40*radius, cubesFar),
		Sky:  true,
		Sun:  sunAt(30, -60),
		Area: geom.Box{Min: mgl32.Vec3{-radius, 0.5, -radius}, Max: mgl32.Vec3{radius, 2.5, radius}},
	}
}

func crowd(count int, radius float32, yield func(Object) bool) {
	floor, cairn := geom.At(mgl32.Vec3{0, -0.5, 0}), geom.Identity()
	floor.Scale, cairn.Scale = mgl32.Vec3{40 * radius, 1, 40 * radius}, mgl32.Vec3{2, 2, 2}
	if !yield(Object{Kind: floorKind, Transform: floor, Tint: mgl32.Vec4{0.42, 0.33, 0.22, 1}}) ||
		!yield(Object{Kind: cairnKind, Transform: cairn, Tint: white.Vec4(1)}) {
		return
	}
	var d dice
	for ring := 0; count > 0; ring++ {
		out := firstRing + ringGap*float32(ring)
		places, speed, start := min(int(2*math.Pi*out/spacing), count), d.between(0.85, 1.2), d.roll()
		for place := range places {
			angle := 2 * math.Pi * (start + (float32(place)+0.2*d.bell())/float32(places))
			if !yield(pilgrimAt(ring, out+0.15*d.bell(), angle, speed, &d)) {
				return
			}
		}
		count -= places
	}
}

// pilgrimAt makes one of a ring. Of every five rings, two walk one way, two the other, and one faces the cairn.
func pilgrimAt(ring int, radius, angle, speed float32, d *dice) Object {
	const longestClip = 4 // seconds
	act, facing := Act{Clip: "walk", Time: longestClip * d.roll(), Speed: speed}, float32(math.Pi)
	switch ring % 5 {
	case 0, 1:
		act.Pace, facing = courtyard.PilgrimPace*speed, math.Pi/2
	case 3, 4:
		act.Pace, facing = -courtyard.PilgrimPace*speed, -math.Pi/2
	default:
		if act.Clip, act.Speed = "idle", d.between(0.8, 1.25); d.roll() < 0.4 {
			act.Clip = "wave"
		}
	}
	at := geom.At(mgl32.Vec3{radius * geom.Sin(angle), 0, radius * geom.Cos(angle)})
	at.Rotation = mgl32.QuatRotate(angle+facing, geom.Up())
	return Object{pilgrimKind, at, d.shade(robeColors[int(d.roll()*float32(len(robeColors)))], 0.2), act}
}
