package procedural

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/hdr"
)

// studio returns a Radiance panorama of a room, seen from its middle. Straight edges and
// a chequered floor show how blurred a reflection is, and lights of two colours show where it comes from.
func studio() []byte {
	const width, height, samples = 512, 256, 3 // Each pixel averages a square of samples.
	return hdr.Encode(width, height, func(x, y int) mgl32.Vec3 {
		var sum vec3
		for i := range samples * samples {
			u, v := (float64(x)+(float64(i%samples)+0.5)/samples)/width, (float64(y)+(float64(i/samples)+0.5)/samples)/height
			sum = sum.Add(studioLight(around(-u, math.Sin(math.Pi*v), math.Cos(math.Pi*v))))
		}
		return narrow(sum.Mul(1.0 / (samples * samples)))
	})
}

// studioLight returns the light that comes from a direction.
func studioLight(direction vec3) vec3 {
	const toWall, toFloor, toCeiling = 5, 1.5, 2.5 // metres
	toLevel := max(-direction.Y()/toFloor, direction.Y()/toCeiling)
	toSide := max(math.Abs(direction.X()), math.Abs(direction.Z())) / toWall
	p := direction.Mul(1 / max(toLevel, toSide))
	within := func(x, center, half float64) bool { return math.Abs(x-center) < half }
	switch isWall := toSide > toLevel; {
	case !isWall && p.Y() < 0:
		if int(math.Floor(p.X())+math.Floor(p.Z()))%2 == 0 {
			return vec3{0.34, 0.3, 0.25}
		}
		return vec3{0.09, 0.085, 0.08}
	case !isWall && within(p.X(), 0, 1.2) && within(p.Z(), 1, 0.6): // a lamp in the ceiling
		return vec3{5, 5, 5}
	case !isWall:
		return vec3{0.2, 0.2, 0.21}
	case p.X() < -toWall+1e-6 && within(p.Y(), 0.9, 1.2) && within(p.Z(), 1.5, 2.7): // a window with daylight
		if within(p.Y(), 0.9, 0.07) || within(math.Mod(p.Z()+1.2, 1.8), 0, 0.14) { // its bars
			return vec3{0.05, 0.05, 0.05}
		}
		return vec3{4.5, 5.6, 7.5}
	case p.X() > toWall-1e-6 && within(p.Y(), 0.7, 1.3) && within(p.Z(), 2, 0.5): // a warm panel
		return vec3{12, 7, 3}
	case p.Y() < -0.5:
		return vec3{0.05, 0.11, 0.13}
	}
	return vec3{0.27, 0.25, 0.23}
}
