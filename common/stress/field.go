package stress

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// The field's measures, in metres.
const (
	fieldWidth, fieldDepth = 40, 39
	waveHeight             = 1.1 // from the middle to a crest
	largestCube            = 2.5
)

// Field returns count cubes of 12 triangles, in four materials, in a grid that
// rolls in waves. The more there are the smaller they get. All are in view in a
// picture of 4:3 or wider and none is wholly hidden, so nothing can be culled.
// There is no ground, and it looks best against a dark backdrop.
func Field(count int) Scene {
	return Scene{
		Kinds:   cubeKinds(),
		Objects: func(yield func(Object) bool) { field(count, yield) },
		Eye:     mgl32.Vec3{0, 31, 16.3}, Pitch: -68, Far: cubesFar,
		Sun: sunAt(35, -60),
		Area: geom.Box{
			Min: mgl32.Vec3{-fieldWidth / 2, -waveHeight / 2, -fieldDepth / 2},
			Max: mgl32.Vec3{fieldWidth / 2, 1.5 * waveHeight, fieldDepth / 2},
		},
	}
}

// field works from the front row to the back one, which may be short.
func field(count int, yield func(Object) bool) {
	const fill = 0.75 // of a cell's width; the rest is the gap
	columns := max(1, int(math.Ceil(math.Sqrt(float64(count)*fieldWidth/fieldDepth))))
	rows := (count + columns - 1) / columns
	cell := min(fieldWidth/float32(columns), fieldDepth/float32(rows))
	size := min(fill*cell, largestCube)
	var d dice
	for i := range count {
		x := cell * (float32(i%columns) - float32(columns-1)/2)
		z := cell * (float32(rows-1)/2 - float32(i/columns))
		level := wave(x, z)
		at := geom.At(mgl32.Vec3{x, waveHeight * level, z})
		at.Scale = mgl32.Vec3{size, size, size}
		if !yield(Object{finishAt(0.5+0.6*level, &d), at, d.shade(white, 0.3), Act{}}) {
			return
		}
	}
}

// wave runs from -1 to 1: ripples that spread from one place, over a slow swell.
// Its slopes must stay gentler than the camera's line of sight, or a crest would hide cubes.
func wave(x, z float32) float32 {
	const ripple, swell = 0.55, 0.2 // radians a metre
	fromSource := mgl32.Vec2{x + 6, z - 7}.Len()
	return 0.6*geom.Cos(ripple*fromSource) + 0.4*geom.Sin(swell*(x+0.6*z))
}
