package detail

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestTheUniformMatchesTheHook(t *testing.T) {
	rendertest.AssertLayout[uniform](t, render.GLSL.File("cull.comp").Replace(shaders.File("level_hook.glsl")), "Detail")
}

// drawnTriangles draws a frame, and returns how many triangles the camera drew, and how many the one cascade did.
func drawnTriangles(l *enginetest.Lab) (camera, cascade int) {
	l.Draw(0)
	require.NoError(l.T, l.Screen.Frames.Finish())
	return l.Screen.Frames.Counts().Triangles, l.View().CullViews()[0].Triangles
}

func TestTheGPUChoosesByProjectedError(t *testing.T) {
	// The unit cube gets three made-up levels, which their triangle counts tell apart.
	feature := Feature()
	feature.Simplifier = asset.Simplifier{Levels: func(m *model.Mesh) []model.Level {
		return []model.Level{{Indices: m.Indices[:3*6], Error: 0.01}, {Indices: m.Indices[:3*3], Error: 0.1}, {Indices: m.Indices[:3*1], Error: 0.5}}
	}}
	l := enginetest.New(t, 20, 100, feature)
	l.Camera.FieldOfView, *l.Switch("occlusion") = 90, false // A metre at a distance of one metre is 50 pixels.
	cube := l.Wall(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{1, 1, 1})
	l.Load()
	place := func(distance, scale float32) { // The distance is to the nearest face.
		at := geom.At(mgl32.Vec3{0, 0, -distance - 0.5})
		at.Scale[1] = scale
		l.Entities.SetLocal(cube, at)
	}
	expect := func(want int, why string, args ...float32) {
		t.Helper()
		got, _ := drawnTriangles(l)
		assert.Equal(t, want, got, "%s %v", why, args)
	}

	// A level takes over at 50 times its error, and the cube's diagonal of √3 is one pixel at 86.6 m.
	for distance, want := range map[float32]int{0.49: 12, 0.51: 6, 4.9: 6, 5.1: 3, 24.9: 3, 25.1: 1, 86: 1, 87: 0} {
		place(distance, 1)
		expect(want, "at", distance)
	}
	place(9, 2)
	expect(6, "The longest axis doubles the error.")
	place(9, 1)
	settings := enginetest.Find[*Settings](l)
	settings.PixelError = 3
	expect(1, "Three pixels are allowed.")
	settings.PixelError = 1
	*l.Switch("lod") = false
	place(1000, 1)
	expect(12, "With -off lod nothing is simplified or dropped.")

	// The cascade is about 21 m wide, and a level may be half a texel out. Its level follows its texels, and not the camera's distance.
	*l.Switch("lod"), l.Shadows.Cascades, l.Shadows.Distance = true, 1, 10
	l.Sun(mgl32.Vec3{0, -1, 0})
	for resolution, want := range map[int]int{128: 6, 2048: 12} {
		for _, distance := range []float32{0.3, 8} {
			l.Shadows.Resolution = resolution
			place(distance, 1)
			_, got := drawnTriangles(l)
			assert.Equal(t, want, got, "%d texels, %v m away", resolution, distance)
		}
	}
}

// lumpyBall returns an OBJ file of a smooth ball with waves on it.
func lumpyBall(rings int) []byte {
	var obj bytes.Buffer
	obj.WriteString("s 1\n")
	for i := range (rings + 1) * rings {
		down, round := math.Pi*float64(i/rings)/float64(rings), 2*math.Pi*float64(i%rings)/float64(rings)
		x, y, z := math.Sin(down)*math.Cos(round), math.Cos(down), math.Sin(down)*math.Sin(round)
		radius := 1 + 0.1*math.Sin(4*x+y)*math.Sin(3*z)
		fmt.Fprintf(&obj, "v %.6f %.6f %.6f\n", radius*x, radius*y, radius*z)
	}
	for i := range rings * rings {
		next := i/rings*rings + (i+1)%rings
		fmt.Fprintln(&obj, "f", i+1, next+1, next+rings+1, i+rings+1)
	}
	return obj.Bytes()
}

func TestLevelsLookLikeTheFullMesh(t *testing.T) {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	l := enginetest.New(t, 320, 180, Feature())
	l.Shadows.Resolution, l.Shadows.Distance = 512, 60
	l.Camera = render.NewCamera(mgl32.Vec3{0, 3, 4}, 0, -15)
	l.Sun(mgl32.Vec3{1, -1, -1})
	ball := l.Model(l.WriteFile(".obj", lumpyBall(64)))
	for i := range 30 {
		l.Spawn(entity.None, geom.At(mgl32.Vec3{float32(i%3-1) * 4, 0, float32(i/3) * -5}), ball)
	}
	simplified := l.Draw(0)
	few, _ := drawnTriangles(l)
	*l.Switch("lod") = false
	full := l.Draw(0)
	all, _ := drawnTriangles(l)

	sum := 0.0
	for i := range full.Pix {
		sum += math.Abs(float64(full.Pix[i]) - float64(simplified.Pix[i]))
	}
	assert.Less(t, sum/float64(len(full.Pix)*3/4), 2.0, "The mean difference is small, even in a picture that is so full of outlines.")
	assert.Less(t, few, all/5)

	// Picking uses the full mesh, whose top is at a height of 1.
	*l.Switch("lod") = true
	_, along := l.Index.Pick(geom.Ray{Origin: mgl32.Vec3{0, 2, -45}, Direction: mgl32.Vec3{0, -2, 0}})
	assert.InDelta(t, 0.5, along, 1e-4)
}

func TestTheDebugViewTintsByLevel(t *testing.T) {
	feature := Feature()
	feature.Simplifier = asset.Simplifier{Levels: func(m *model.Mesh) []model.Level { return []model.Level{{Indices: m.Indices, Error: 0.1}} }}
	l := enginetest.New(t, 33, 33, feature)
	l.Debug.View = "lod"
	l.Box(mgl32.Vec3{-0.5, -0.5, -1}, mgl32.Vec3{0.5, 0.5, 0}, engine.DefaultStyle())
	for distance, want := range map[float32]mgl32.Vec3{1: {0.7, 0.7, 0.7}, 5: {0.9, 0.05, 0.05}} {
		l.Camera.Position[2] = distance
		rendertest.AssertLight(t, want, l.Draw(0), 16, 16)
	}
}
