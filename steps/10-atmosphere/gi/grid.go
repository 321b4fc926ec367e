package gi

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

// sunMapSize is the width and height of the reflective shadow map, in texels.
const sunMapSize = 256

// cells is the number of cells along each axis. It must equal CELLS in lpv.glsl.
var cells = mgl32.Vec3{32, 16, 32}

// uniform must match the GI block in lpv.glsl.
type uniform struct {
	Matrices   [4]mgl32.Mat4 // Each matrix takes world space to the clip space of one cull view.
	SunToWorld mgl32.Mat4    // This is the inverse of the sun's matrix.
	Corner     mgl32.Vec4    // xyz is the grid's lowest corner, and w is the width of a cell.
	Center     mgl32.Vec4    // xyz is the grid's centre before snapping, and w is the strength.
	Sunlight   mgl32.Vec4    // This is the sunlight that one texel catches, divided by the area of a cell's face.
	ToSun      mgl32.Vec4
	FirstView  uint32 // This is the index of the first of the four cull views.
	_          [3]uint32
}

// snap rounds x to a multiple of step.
func snap(x, step float32) float32 { return step * float32(math.Round(float64(x/step))) }

// fitGrid centres the grid a little ahead of the camera. The grid moves by whole cells and the
// reflective shadow map by whole texels, so that static objects are always sampled at the same points.
func fitGrid(camera *render.Camera, s Settings, sun render.Sun) uniform {
	cellSize := mgl32.Clamp(s.CellSize, 0.25, 8)
	size, forward := cells.Mul(cellSize), camera.Forward()
	center := camera.Position.Add(mgl32.Vec3{forward.X() * size.X(), forward.Y() * size.Y(), forward.Z() * size.Z()}.Mul(0.25))
	u := uniform{Center: center.Vec4(min(s.Strength, 4)), ToSun: sun.Direction.Mul(-1).Vec4(0)}
	for axis := range 3 {
		const offset = 0.13 // This fraction of a cell keeps walls at round coordinates off the cells' centres.
		u.Corner[axis] = snap(center[axis], cellSize) - size[axis]/2 + offset*cellSize
	}
	u.Corner[3] = cellSize

	// row returns a matrix row that maps one coordinate to low at the grid's corner, and to 1 at its far side.
	row := func(axis int, low float32) (r mgl32.Vec4) {
		r[axis] = (1 - low) / size[axis]
		r[3] = low - r[axis]*u.Corner[axis]
		return r
	}
	for axis := range 3 {
		u.Matrices[axis] = mgl32.Mat4FromRows(row((axis+1)%3, -1), row((axis+2)%3, -1), row(axis, 0), mgl32.Vec4{0, 0, 0, 1})
	}

	// The sun's view covers a sphere round the grid, as a shadow cascade covers a sphere round its slice.
	radius := size.Len() / 2
	texelSize := 2 * radius / sunMapSize
	rotation := geom.LookAt(mgl32.Vec3{}, sun.Direction, geom.Up())
	at := rotation.Mul4x1(center.Vec4(1))
	view := mgl32.Translate3D(-snap(at[0], texelSize), -snap(at[1], texelSize), -at[2]).Mul4(rotation)
	u.Matrices[sunView] = geom.Ortho(-radius, radius, -radius, radius, -radius, radius).Mul4(view)
	u.SunToWorld, _ = geom.Inverse(u.Matrices[sunView])
	u.Sunlight = sun.Light.Mul(texelSize * texelSize / (cellSize * cellSize)).Vec4(0)
	return u
}
