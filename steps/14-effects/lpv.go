package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// GISettings are those of global illumination: sunlight that has bounced once.
type GISettings struct {
	On       bool
	Strength float32 `range:"0,4"`
	CellSize float32 `range:"0.25,8"` // metres
	Steps    int     `range:"0,24"`   // light travels at most one cell in each
}

var defaultGI = GISettings{On: true, Strength: 1, CellSize: 1, Steps: 10}

const (
	maxGISteps     = 24
	reflectiveSide = 256 // texels along a side of the reflective shadow map
)

// giCells must equal CELLS in lpv.glsl.
var giCells = mgl32.Vec3{32, 16, 32}

// giUniform is the GI block of lpv.glsl.
type giUniform struct {
	Matrices   [4]mgl32.Mat4 // into clip space: along each axis of the grid, and for the sun
	SunToWorld mgl32.Mat4
	Corner     mgl32.Vec4 // of the grid; w is a cell's size
	Center     mgl32.Vec4 // where it would be if it could move freely; w is the strength, or 0
	Sunlight   mgl32.Vec4 // that falls on one texel, spread over one side of a cell
	ToSun      mgl32.Vec4
}

// GIList is the part of the draw list that is about bounced light.
type GIList struct {
	Draws   [4][]Draw // for each of the matrices
	uniform giUniform
}

// giSystem places the grid, and finds what is in it. It follows the systems that gather and colour the lights.
func giSystem(app *App, _ float32) {
	list, settings := &app.DrawList, &app.DrawList.Effects.GI
	sun, direction, ok := list.Lights.Sun()
	if settings.On = settings.On && ok; !settings.On {
		list.GI.uniform = giUniform{}
		return
	}
	list.GI.uniform = fitGrid(&app.Culling, *settings, list.Lights.uniform.Directional[sun].shine(), direction)
	for i, matrix := range list.GI.uniform.Matrices {
		volume, draws := geom.FrustumOf(matrix), list.GI.Draws[i][:0]
		if firstGIView+i == reflectiveView {
			volume = volume.WithoutNear() // as for a cascade
		}
		if !offFlag["frustum"] {
			list.Cull.Volumes[firstGIView+i][0] = volume
		}
		for b, batch := range app.Objects.List {
			if draw, visible := batch.Draw(b, &volume); visible && batch.Casts && !draw.Material.Blends() {
				draws = append(draws, draw)
			}
		}
		list.GI.Draws[i] = draws
	}
}

// fitGrid puts the grid round what the camera is near to and looking at. Like a cascade, it
// moves by whole cells and its map by whole texels, so that still things are always sampled alike.
func fitGrid(camera *Camera, s GISettings, sunlight, direction mgl32.Vec3) giUniform {
	cell := mgl32.Clamp(s.CellSize, 0.25, 8)
	snap := func(x, step float32) float32 { return step * float32(math.Round(float64(x/step))) }
	size, ahead := giCells.Mul(cell), camera.Forward()
	center := camera.Position.Add(mgl32.Vec3{ahead.X() * size.X(), ahead.Y() * size.Y(), ahead.Z() * size.Z()}.Mul(0.25))
	u := giUniform{Center: center.Vec4(min(s.Strength, 4)), ToSun: direction.Mul(-1).Vec4(0)}
	for axis := range 3 {
		const odd = 0.13 // of a cell, so that walls at round numbers do not run through cells' centres
		u.Corner[axis] = snap(center[axis], cell) - size[axis]/2 + odd*cell
	}
	u.Corner[3] = cell

	// These three look along an axis, with one pixel on each row of cells.
	share := func(axis int, low float32) (row mgl32.Vec4) { // from low at the corner to 1 at the far side
		row[axis] = (1 - low) / size[axis]
		row[3] = low - row[axis]*u.Corner[axis]
		return row
	}
	for axis := range 3 {
		u.Matrices[axis] = mgl32.Mat4FromRows(share((axis+1)%3, -1), share((axis+2)%3, -1), share(axis, 0), mgl32.Vec4{0, 0, 0, 1})
	}

	radius := size.Len() / 2
	texel, turn := 2*radius/reflectiveSide, geom.LookAt(mgl32.Vec3{}, direction, geom.Up())
	at := turn.Mul4x1(center.Vec4(1))
	view := mgl32.Translate3D(-snap(at[0], texel), -snap(at[1], texel), -at[2]).Mul4(turn)
	u.Matrices[3] = geom.Ortho(-radius, radius, -radius, radius, -radius, radius).Mul4(view)
	u.SunToWorld, _ = geom.Inverse(u.Matrices[3])
	u.Sunlight = sunlight.Mul(texel * texel / (cell * cell)).Vec4(0)
	return u
}
