package main

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/stress"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestEveryCubeIsWhereTheFieldHasIt(t *testing.T) {
	const count, width, height = 150, 320, 180
	screen := rendertest.NewScreen(t, width, height)
	f, err := newField(screen.Device, screen.Frames.Format(), count)
	require.NoError(t, err)
	defer f.destroy()
	screen.Frame(f.draw)
	shot := screen.Draw(f.draw)

	scene := stress.Field(count)
	pitch := mgl32.DegToRad(scene.Pitch)
	view := geom.LookAt(scene.Eye, scene.Eye.Add(mgl32.Vec3{0, geom.Sin(pitch), -geom.Cos(pitch)}), geom.Up())
	camera := geom.Perspective(math.Pi/3, float32(width)/height, 1, scene.Far).Mul4(view)
	for object := range scene.Objects {
		at, _ := geom.Project(camera, mgl32.TransformCoordinate(mgl32.Vec3{0, 0.5, 0}, object.Transform.Matrix()))
		pixel := shot.NRGBAAt(int(at.X()*width), int(at.Y()*height))
		require.InDeltaSlice(t, []uint8{128, 255, 128}, []uint8{pixel.R, pixel.G, pixel.B}, 1, "the top of the cube at %v", object.Transform.Position)
	}
	assert.Zero(t, shot.NRGBAAt(0, 0).G)

	_, err = newField(screen.Device, screen.Frames.Format(), math.MaxInt32)
	assert.ErrorContains(t, err, "holds at most")
}
