package physics

// #include "shim.h"
import "C"

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// maxHullPoints bounds the cost of a hull, all of whose points Bullet visits several times for each contact.
const maxHullPoints = 128

// Shape describes the space that a body fills, around the body's origin. The centre of
// mass is the middle of its bounds. [World.Add] checks it, and copies what it refers to.
type Shape struct {
	form         C.int
	center, size mgl32.Vec3
	points       []mgl32.Vec3
	indices      []uint32
}

// Box returns a box whose edges have the lengths in size.
func Box(center, size mgl32.Vec3) Shape { return Shape{form: C.PhBox, center: center, size: size} }

// Sphere returns a ball.
func Sphere(center mgl32.Vec3, radius float32) Shape {
	return Shape{form: C.PhSphere, center: center, size: mgl32.Vec3{2 * radius, 2 * radius, 2 * radius}}
}

// Capsule returns a cylinder along Y with round ends. Its height includes those, and is never less than theirs.
func Capsule(center mgl32.Vec3, radius, height float32) Shape {
	return Shape{form: C.PhCapsule, center: center, size: mgl32.Vec3{2 * radius, max(height, 2*radius), 2 * radius}}
}

// Hull returns the smallest convex shape around some points. Of more than 128, it keeps as many of the outermost.
func Hull(points []mgl32.Vec3) Shape { return around(C.PhHull, points, nil) }

// Mesh returns a surface of triangles, three indices to each. It has no inside, and cannot be dynamic.
func Mesh(points []mgl32.Vec3, indices []uint32) Shape { return around(C.PhMesh, points, indices) }

// blocks returns many boxes as one shape, which cannot be dynamic.
func blocks(boxes []geom.Box) Shape {
	corners := make([]mgl32.Vec3, 0, 2*len(boxes))
	for _, box := range boxes {
		corners = append(corners, box.Min, box.Max)
	}
	return around(C.PhBlocks, corners, nil)
}

func around(form C.int, points []mgl32.Vec3, indices []uint32) Shape {
	bounds := geom.EmptyBox()
	for _, point := range points {
		bounds = bounds.Extend(point)
	}
	return Shape{form, bounds.Center(), bounds.Size(), points, indices}
}

// Radius returns a distance from the body's origin that no part of the shape is beyond.
func (s Shape) Radius() float32 { return s.center.Len() + s.size.Len()/2 }

func (s Shape) convex() bool { return s.form != C.PhMesh && s.form != C.PhBlocks }

func (s Shape) check() error {
	switch s.form {
	case 0:
		return errors.New("it has no shape")
	case C.PhBox, C.PhSphere, C.PhCapsule:
		if !within(Widen(s.center), maxSize) {
			return fmt.Errorf("its centre is %v, and must be within %g m of its origin", s.center, maxSize)
		}
		return checkSize(s.size)
	}
	if len(s.points) == 0 || len(s.points) > math.MaxInt32 || len(s.indices) > math.MaxInt32 {
		return fmt.Errorf("its shape has %d points", len(s.points))
	}
	for i, point := range s.points {
		if !within(Widen(point), maxSize) {
			return fmt.Errorf("it has a point at %v, and all must be within %g m of its origin", point, maxSize)
		}
		if s.form == C.PhBlocks && i%2 == 1 {
			if err := checkSize(point.Sub(s.points[i-1])); err != nil {
				return err
			}
		}
	}
	if s.size.Len() < minSize {
		return fmt.Errorf("its points are all within %g m of each other", minSize)
	}
	if s.form == C.PhMesh && (len(s.indices) == 0 || len(s.indices)%3 != 0 || int(slices.Max(s.indices)) >= len(s.points)) {
		return fmt.Errorf("its %d indices do not make triangles of its %d points", len(s.indices), len(s.points))
	}
	return nil
}

func checkSize(size mgl32.Vec3) error {
	for _, length := range size {
		if !(length >= minSize && length <= maxSize) {
			return fmt.Errorf("its size is %v, and must be from %g to %g m each way", size, minSize, maxSize)
		}
	}
	return nil
}

// outermost returns the furthest point in each of many directions, which wind evenly round a sphere.
func (s Shape) outermost() []mgl32.Vec3 {
	const goldenAngle = math.Pi * (3 - 2.2360679775) // radians; the number is the root of 5
	kept := make([]mgl32.Vec3, maxHullPoints)
	for i := range kept {
		y, angle := 1-2*float32(i)/(maxHullPoints-1), goldenAngle*float32(i)
		level := float32(math.Sqrt(float64(1 - y*y)))
		direction := mgl32.Vec3{level * geom.Cos(angle), y, level * geom.Sin(angle)}
		for axis, size := range s.size { // as if the shape were round, so that a long one keeps its sides
			direction[axis] /= max(size, minSize)
		}
		best := float32(math.Inf(-1))
		for _, point := range s.points {
			if along := point.Sub(s.center).Dot(direction); along > best {
				best, kept[i] = along, point
			}
		}
	}
	return kept
}
