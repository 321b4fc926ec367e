package gi

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

// reflectiveSide is the number of texels along a side of the reflective shadow map.
const reflectiveSide = 256

// cells must equal CELLS in lpv.glsl.
var cells = mgl32.Vec3{32, 16, 32}

// uniform is the GI block of lpv.glsl.
type uniform struct {
	Matrices   [4]mgl32.Mat4 // into clip space: along each axis of the grid, and for the sun
	SunToWorld mgl32.Mat4
	Corner     mgl32.Vec4 // the grid's lowest corner; w is a cell's size
	Center     mgl32.Vec4 // the grid's centre before snapping; w is the strength, or 0
	Sunlight   mgl32.Vec4 // the light that falls on one texel, spread over one side of a cell
	ToSun      mgl32.Vec4
	FirstView  uint32
	_          [3]uint32
}

// fitGrid centres the grid a little ahead of the camera. The grid moves by whole cells and the
// reflective shadow map by whole texels, so that static objects are always sampled at the same points.
func fitGrid(camera *render.Camera, s Settings, sun render.Sun) uniform {
	cell := mgl32.Clamp(s.CellSize, 0.25, 8)
	snap := func(x, step float32) float32 { return step * float32(math.Round(float64(x/step))) }
	size, ahead := cells.Mul(cell), camera.Forward()
	center := camera.Position.Add(mgl32.Vec3{ahead.X() * size.X(), ahead.Y() * size.Y(), ahead.Z() * size.Z()}.Mul(0.25))
	u := uniform{Center: center.Vec4(min(s.Strength, 4)), ToSun: sun.Direction.Mul(-1).Vec4(0)}
	for axis := range 3 {
		const odd = 0.13 // this fraction of a cell keeps walls at round coordinates off the cells' centres
		u.Corner[axis] = snap(center[axis], cell) - size[axis]/2 + odd*cell
	}
	u.Corner[3] = cell

	// The first three matrices each look along an axis, with one pixel on each row of cells.
	along := func(axis int, low float32) (row mgl32.Vec4) { // from low at the corner to 1 at the far side
		row[axis] = (1 - low) / size[axis]
		row[3] = low - row[axis]*u.Corner[axis]
		return row
	}
	for axis := range 3 {
		u.Matrices[axis] = mgl32.Mat4FromRows(along((axis+1)%3, -1), along((axis+2)%3, -1), along(axis, 0), mgl32.Vec4{0, 0, 0, 1})
	}

	radius := size.Len() / 2
	texel, turn := 2*radius/reflectiveSide, geom.LookAt(mgl32.Vec3{}, sun.Direction, geom.Up())
	at := turn.Mul4x1(center.Vec4(1))
	view := mgl32.Translate3D(-snap(at[0], texel), -snap(at[1], texel), -at[2]).Mul4(turn)
	u.Matrices[sunView] = geom.Ortho(-radius, radius, -radius, radius, -radius, radius).Mul4(view)
	u.SunToWorld, _ = geom.Inverse(u.Matrices[sunView])
	u.Sunlight = sun.Light.Mul(texel * texel / (cell * cell)).Vec4(0)
	return u
}
