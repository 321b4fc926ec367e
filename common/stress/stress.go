// Package stress holds scenes of any size, for seeing how a renderer scales: a
// still field of cubes, a moving swarm, a city, a crowd, fountains, and lights to put in them.
//
// It is data only. Objects are made as they are asked for, the same each time,
// so a scene of a million takes no memory. Units are metres and Y is up.
package stress

import (
	"iter"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Part names a mesh or a material: a file of package courtyard, and a key within it.
type Part struct{ File, Key string }

// Kind is what many objects have in common. No material is masked or blended.
type Kind struct {
	Mesh, Material Part
	CastsShadow    bool
}

// Object is one copy of a kind, set in the world.
type Object struct {
	Kind      int // an index into [Scene.Kinds]
	Transform geom.Transform
	Tint      mgl32.Vec4 // linear; multiplies the diffuse colour
	Act       Act
}

// Scene is a set of objects, and the view that it is composed for.
type Scene struct {
	Kinds   []Kind
	Objects iter.Seq[Object]
	Moving  bool   // the objects are meant to circle the Y axis, each at its own speed
	Effect  string // if it is set, each object gives off this built-in particle effect

	// The camera, whose field of view is 60 degrees vertically. Angles are in
	// degrees: yaw 0 looks along -Z, and positive pitch looks up.
	Eye             mgl32.Vec3
	Yaw, Pitch, Far float32

	Sky  bool       // it has ground, without which a camera that looks down would see only the sky's underside
	Sun  mgl32.Vec3 // the unit vector towards the sun
	Area geom.Box   // a good place for [Lights]
}

// dice are random numbers that come out the same on every run.
type dice struct{ source rand.PCG }

// roll returns a number from 0 up to, but not including, 1.
func (d *dice) roll() float32 {
	const bits = 24 // all that a float32 holds
	return float32(d.source.Uint64()>>(64-bits)) / (1 << bits)
}

func (d *dice) between(low, high float32) float32 { return low + (high-low)*d.roll() }

// bell returns a number from -1 to 1 that is most often near 0.
func (d *dice) bell() float32 {
	const bits, most = 21, 1<<21 - 1 // one throw makes three numbers to add up
	throw := d.source.Uint64()
	return float32(throw&most+throw>>bits&most+throw>>(2*bits)&most)/(1.5*most) - 1
}

// shade returns a colour darkened by up to a fraction, so that no two neighbours are alike.
func (d *dice) shade(color mgl32.Vec3, most float32) mgl32.Vec4 {
	return color.Mul(1 - most*d.roll()).Vec4(1)
}

var white = mgl32.Vec3{1, 1, 1}

// sunAt takes degrees. The bearing turns from +Z towards +X.
func sunAt(elevation, bearing float32) mgl32.Vec3 {
	up, round := mgl32.DegToRad(elevation), mgl32.DegToRad(bearing)
	return mgl32.Vec3{geom.Cos(up) * geom.Sin(round), geom.Sin(up), geom.Cos(up) * geom.Cos(round)}
}
