// Package polygon makes the faces of a model fit to draw: it cuts them into
// triangles, and gives them normals where the file has none.
//
// A face is a list of indices into the positions of its model, in
// counter-clockwise order when seen from the front.
package polygon

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// areaVector returns the normal of a face, as long as twice its area. Summing
// over a fan makes it right for concave faces, and a fair mean for bent ones.
func areaVector(positions []mgl32.Vec3, face []int32) mgl64.Vec3 {
	var sum mgl64.Vec3
	origin := positions[face[0]]
	previous := edge(origin, positions[face[1]])
	for _, index := range face[2:] {
		next := edge(origin, positions[index])
		sum, previous = sum.Add(previous.Cross(next)), next
	}
	return sum
}

// edge works in float64, where products of very small or large sides survive.
func edge(from, to mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{
		float64(to[0]) - float64(from[0]),
		float64(to[1]) - float64(from[1]),
		float64(to[2]) - float64(from[2]),
	}
}
