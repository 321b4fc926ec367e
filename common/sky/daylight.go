package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// hour is how the colours of the day stand to one another, with the sun at some height.
type hour struct {
	degrees              float32
	sun, zenith, horizon mgl32.Vec3
}

// A low sun shines through more air, which takes the blue out of it first. The numbers were chosen by eye.
var hours = []hour{
	{-14, mgl32.Vec3{}, mgl32.Vec3{0.04, 0.03, 0.04}, mgl32.Vec3{0.01, 0.02, 0.07}},
	{-2, mgl32.Vec3{}, mgl32.Vec3{0.22, 0.15, 0.2}, mgl32.Vec3{0.25, 0.15, 0.25}},
	{2, mgl32.Vec3{0.7, 0.35, 0.15}, mgl32.Vec3{0.35, 0.24, 0.3}, mgl32.Vec3{0.45, 0.24, 0.28}},
	{10, mgl32.Vec3{1, 0.7, 0.42}, mgl32.Vec3{0.45, 0.36, 0.42}, mgl32.Vec3{0.62, 0.38, 0.4}},
	{28, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{1, 1, 1}},
	{60, mgl32.Vec3{0.9, 1.25, 1.9}, mgl32.Vec3{1.3, 1.4, 1.5}, mgl32.Vec3{0.65, 1.2, 2.3}},
}

func hourOf(toSun mgl32.Vec3) hour {
	degrees := mgl32.RadToDeg(float32(math.Asin(float64(mgl32.Clamp(geom.Normalize(toSun).Y(), -1, 1)))))
	next := 1
	for next < len(hours)-1 && hours[next].degrees < degrees {
		next++
	}
	a, b := hours[next-1], hours[next]
	share := mgl32.Clamp((degrees-a.degrees)/(b.degrees-a.degrees), 0, 1)
	mix := func(from, to mgl32.Vec3) mgl32.Vec3 { return from.Add(to.Sub(from).Mul(share)) }
	return hour{degrees, mix(a.sun, b.sun), mix(a.zenith, b.zenith), mix(a.horizon, b.horizon)}
}

// Follow moves the sun, and changes the sky's colours from those of its old height to those
// of its new. It returns what sunlight, and light from the sky, should be multiplied by.
func (s *Settings) Follow(toSun mgl32.Vec3) (sunTint, skyTint mgl32.Vec3) {
	from, to := hourOf(s.SunDirection), hourOf(toSun)
	ratio := func(from, to mgl32.Vec3) (tint mgl32.Vec3) {
		for i := range tint {
			const least = 0.001 // so that a sky that was painted for the night can be followed too
			tint[i] = max(to[i], least) / max(from[i], least)
		}
		return tint
	}
	sunTint, skyTint = ratio(from.sun, to.sun), ratio(from.zenith, to.zenith)
	s.SunDirection, s.SunColor = toSun, Tinted(s.SunColor, sunTint)
	s.Zenith, s.Horizon = Tinted(s.Zenith, skyTint), Tinted(s.Horizon, ratio(from.horizon, to.horizon))
	return sunTint, skyTint
}

// Tinted multiplies two colours, channel by channel.
func Tinted(color, tint mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{color[0] * tint[0], color[1] * tint[1], color[2] * tint[2]}
}
