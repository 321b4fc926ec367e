package geom

import "github.com/go-gl/mathgl/mgl32"

// Terrain is solid ground that is too large to be one shape, cut into the cells of a grid.
// Two values that are equal describe the same ground.
type Terrain interface {
	// Cell returns the cell that holds a point.
	Cell(point mgl32.Vec3) [3]int
	// CellBounds returns the space that a cell fills.
	CellBounds(cell [3]int) Box
	// CellBoxes returns boxes that fill what is solid in a cell, in metres from its lowest corner.
	CellBoxes(cell [3]int) []Box
}
