// Package particle describes particle effects, reads and writes their files, and
// shares out room for their particles. It knows no GPU. docs/effects.md describes the file.
package particle

import "github.com/go-gl/mathgl/mgl32"

// Keys is the number of sizes and of colours in an effect. They are evenly spaced from birth to death.
const Keys = 4

// MaxParticles is the most that one effect can have alive at once.
const MaxParticles = 1 << 21

// Shape is the space in which particles are born.
type Shape uint32

// The shapes. Extent stretches each.
const (
	Ball Shape = iota
	Box
	Ring // the rim of a level circle
)

var shapeNames = []string{"ball", "box", "ring"}

// String returns the shape's name in a file.
func (s Shape) String() string { return shapeNames[min(s, Ring)] }

// Effect says how particles are born, move and look. Units are metres and seconds.
type Effect struct {
	Rate  float32 // particles a second; with 0 there is one burst and no more
	Burst int     // how many are born together
	Warm  bool    // it starts as if it had been running for a lifetime

	Shape  Shape
	Extent mgl32.Vec3 // from the shape's centre to its edge, along the emitter's axes
	Life   mgl32.Vec2 // each particle's is between these

	Velocity mgl32.Vec3 // at birth, along the emitter's axes
	Spread   float32    // the most that is added to it, in any direction
	Gravity  mgl32.Vec3 // along the world's axes
	Drag     float32    // without gravity, speed falls by e in 1/Drag seconds

	Size     [Keys]float32    // a particle's width
	Color    [Keys]mgl32.Vec4 // linear, with alpha
	Texture  string           // a path that an asset library can resolve, or "" for a plain square
	Additive bool             // it gives light, and hides nothing
	Softness float32          // it fades out over this distance in front of a surface
}

// Interval returns the seconds from one burst to the next, or 0 if there is only one.
func (e *Effect) Interval() float64 {
	if e.Rate == 0 {
		return 0
	}
	return float64(e.Burst) / float64(e.Rate)
}

// Born returns how many particles have been born by a time, and how long ago the latest were. The first burst is at 0.
func (e *Effect) Born(seconds float64) (count uint64, ago float64) {
	earlier := uint64(seconds * float64(e.Rate) / float64(e.Burst))
	return (earlier + 1) * uint64(e.Burst), max(seconds-float64(earlier)*e.Interval(), 0)
}

// Room returns how many particles can be alive at once.
func (e *Effect) Room() uint64 {
	count, _ := e.Born(float64(e.Life[1]))
	return count
}
