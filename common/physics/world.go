// Package physics simulates rigid bodies with Bullet, in double precision.
//
// A [World] holds bodies, each made from a [Shape]. What is done to a [Body] is
// queued, and [World.Step] crosses into C once to do it all, simulate, and bring
// back what moved and what met:
//
//	ball, err := world.Add(physics.BodyDesc{Owner: id, Shape: physics.Sphere(mgl32.Vec3{}, 0.1), ...})
//	ball.SetVelocity(mgl64.Vec3{0, 5, -10})
//	world.Step(1.0 / 60)
//	for _, move := range world.Moves() { ... }
//
// Units are metres, kilograms, seconds and radians. Bullet never calls back, so a
// body may be removed at any time. Every number is checked before Bullet sees it.
// The same calls give the same results on the same machine. A World and its
// bodies are for one goroutine at a time.
package physics

/*
#cgo pkg-config: bullet-float64
#cgo CXXFLAGS: -std=c++17
#include "shim.h"
*/
import "C"

import (
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/entity"
)

// Gravity is how fast things fall, in metres a second each second, along -Y.
const Gravity = 9.81

// Move is where a step has left a dynamic body.
type Move struct {
	Owner entity.ID
	Pose  Pose
}

// Contact tells of two bodies that have begun to press on each other. One of them, at least, is dynamic.
type Contact struct {
	A, B     entity.ID // their owners; A's body was added later than B's
	Position mgl64.Vec3
	Normal   mgl64.Vec3 // from B towards A
	Impulse  float64    // newton seconds: the momentum that passed between them in the step
}

// Hit is the first thing in the way of a cast.
type Hit struct {
	Owner            entity.ID
	Position, Normal mgl64.Vec3 // on its surface
	Fraction         float64    // of the way from start to end
}

// Edge is one line of a shape's outline. Its linear colour is blue for a static body,
// magenta for a kinematic one, and for a dynamic one yellow, or green while it sleeps.
type Edge struct{ From, To, Color mgl32.Vec3 }

// World is a simulation. Make one with [NewWorld].
type World struct {
	c *C.PhWorld // nil once closed

	commands []C.PhCommand
	targets  []*Body // of the commands
	moves    []Move
	contacts []Contact
	edges    []Edge
	spent    time.Duration
}

// NewWorld returns an empty world. Close it to free its memory.
func NewWorld() *World { return &World{c: C.phNewWorld(C.PhVec{y: -Gravity})} }

// Close frees the world and its bodies. Afterwards they do nothing, and Add fails.
func (w *World) Close() {
	if w.c != nil {
		C.phCloseWorld(w.c)
	}
	*w = World{}
}

// Step does what has been queued, and then simulates some seconds, at most one, in
// a single step. For none it only does what is queued. It allocates nothing once warm.
func (w *World) Step(seconds float64) {
	if w.c == nil {
		return
	}
	if !(seconds > 0) {
		seconds = 0
	}
	due := w.commands[:0]
	for i, body := range w.targets {
		if body.alive() {
			due = append(due, w.commands[i])
		}
	}
	result := C.phStep(w.c, C.double(min(seconds, 1)), unsafe.SliceData(due), C.size_t(len(due)))
	clear(w.targets)
	w.commands, w.targets, w.spent = due[:0], w.targets[:0], time.Duration(result.nanoseconds)
	w.moves = copyOut(w.moves, result.moves, result.moveCount)
	w.contacts = copyOut(w.contacts, result.contacts, result.contactCount)
}

// Moves returns the dynamic bodies that were awake in the last step. The next step overwrites the list.
func (w *World) Moves() []Move { return w.moves }

// Contacts returns the pairs that met in the last step, each once. A pair is not
// reported again until it has parted. The next step overwrites the list.
func (w *World) Contacts() []Contact { return w.contacts }

// Spent returns how long Bullet itself took over the last step.
func (w *World) Spent() time.Duration { return w.spent }

// Cast returns the first body that a ball meets on its way from one point to another.
// A radius of zero makes it a ray. Ignored, which may be nil, is passed through.
// A cast that starts inside a body may miss it, and one with a bad number misses all.
func (w *World) Cast(from, to mgl64.Vec3, radius float64, ignored *Body) (Hit, bool) {
	if w.c == nil || !within(from, maxDistance) || !within(to, maxDistance) || !(radius >= 0 && radius <= maxSize) || to.Sub(from).Len() < minCast {
		return Hit{}, false
	}
	var skip *C.PhBody
	if ignored.alive() {
		skip = ignored.c
	}
	hit := same[Hit](C.phCast(w.c, same[C.PhVec](from), same[C.PhVec](to), C.double(radius), skip))
	if hit.Fraction < 0 {
		return Hit{}, false
	}
	return hit, true
}

// Outline returns the edges of the shapes within reach of a point, as Bullet has them. It leaves out
// a moving body that is around the point, such as the viewer's own. The next call overwrites the list.
func (w *World) Outline(center mgl32.Vec3, reach float32) []Edge {
	if w.c != nil {
		found := C.phOutline(w.c, same[C.PhVec](Widen(center)), C.double(reach))
		w.edges = copyOut(w.edges, found.edges, found.count)
	}
	return w.edges
}

// same reads a value as its twin on the other side of cgo.
func same[To, From any](value From) To { return *(*To)(unsafe.Pointer(&value)) }

// copyOut replaces a list with one of the shim's, so that nobody is left holding C's memory.
func copyOut[To, From any](list []To, first *From, count C.size_t) []To {
	return append(list[:0], unsafe.Slice((*To)(unsafe.Pointer(first)), count)...)
}

// These fail to compile unless the twins are of one size.
var (
	_ [C.sizeof_PhPose]byte    = [unsafe.Sizeof(Pose{})]byte{}
	_ [C.sizeof_PhMove]byte    = [unsafe.Sizeof(Move{})]byte{}
	_ [C.sizeof_PhContact]byte = [unsafe.Sizeof(Contact{})]byte{}
	_ [C.sizeof_PhHit]byte     = [unsafe.Sizeof(Hit{})]byte{}
	_ [C.sizeof_PhEdge]byte    = [unsafe.Sizeof(Edge{})]byte{}
)
