package main

import (
	"image"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayouts(t *testing.T) {
	lighting := shaders.File("lighting.comp")
	rendertest.AssertLayout[cameraUniform](t, lighting, "Camera")
	rendertest.AssertLayout[lightUniform](t, lighting, "Lights")
	rendertest.AssertLayout[struct{ LocalLights []gpuLight }](t, lighting, "LocalLights")
	rendertest.AssertLayout[struct{ Instances []Instance }](t, shaders.File("mesh.vert"), "Instances")
}

const side, middle = 33, 16 // pixels; not a whole number of tiles

// studio has a camera 5 m in front of the origin, and squares of 2 m that face it.
type studio struct {
	*App
	t        *testing.T
	screen   *rendertest.Screen
	renderer *Renderer
	counts   gpu.Counts
}

func newStudio(t *testing.T) *studio {
	s := &studio{t: t, screen: rendertest.NewScreen(t, side, side)}
	assets, err := NewAssets(s.screen.Device, asset.Config{Builtin: fstest.MapFS{
		"square.obj": {Data: []byte("mtllib square.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\no a\nusemtl solid\nf 1 2 3 4\no b\nusemtl glass\nf 1 2 3 4\n")},
		"square.mtl": {Data: []byte("newmtl solid\nKd 1 1 1\nKs 0.5 0.5 0.5\nNs 20\nnewmtl glass\nKd 1 1 1\nKs 0.5 0.5 0.5\nNs 20\nd 0.99\n")},
	}})
	require.NoError(t, err)
	t.Cleanup(assets.Destroy)
	s.renderer, err = NewRenderer(s.screen.Device, s.screen.Frames.Format(), assets.Factory)
	require.NoError(t, err)
	t.Cleanup(s.renderer.Destroy)
	s.App = NewApp(NewCamera(mgl32.Vec3{0, 0, 5}, 0, 0), &input.State{}, assets)
	t.Cleanup(s.Scene.Clear)
	s.Scene.Backdrop, s.Scene.Shadows.Resolution = Backdrop{}, 128
	return s
}

func (s *studio) square(parent entity.ID, at mgl32.Vec3, finish string, style Style) entity.ID {
	file := s.Assets.Library.Resolve("builtin:square.obj")
	return s.Scene.Spawn(parent, geom.At(at), With(MeshRenderer{
		s.Assets.Meshes.Acquire(asset.Ref{File: file, Key: "a/solid"}),
		s.Assets.Materials.Acquire(material.Recipe{Base: asset.Ref{File: file, Key: finish}}), style,
	}))
}

func (s *studio) draw() *image.NRGBA {
	require.NoError(s.t, finishLoading(s.App))
	drawListSystem(s.App, 0)
	shadowSystem(s.App, 0)
	return s.screen.Draw(func(frame *gpu.Frame) error {
		defer func() { s.counts = frame.Counts }()
		return s.renderer.Draw(frame, &s.DrawList)
	})
}

func glowing(color mgl32.Vec3) Style { return Style{Tint: mgl32.Vec4{0, 0, 0, 1}, Glow: color} }

func TestInstancesFollowTheScene(t *testing.T) {
	s, red, none := newStudio(t), mgl32.Vec3{0.5, 0, 0}, mgl32.Vec3{}
	world := s.Scene.Entities
	for i := range 1000 {
		s.square(entity.None, mgl32.Vec3{100 + float32(i), 0, 0}, "solid", defaultStyle)
	}
	parent := s.Scene.Spawn(entity.None, geom.Identity())
	id := s.square(parent, none, "solid", Style{Tint: white, Glow: red, CastsShadow: true})
	rendertest.AssertLight(t, red, s.draw(), middle, middle)
	assert.Equal(t, []int{1001, 2}, []int{s.counts.VisibleInstances, s.counts.DrawCalls}, "one batch, and the resolve")
	s.draw()
	assert.Zero(t, s.renderer.Uploaded)

	world.SetLocal(parent, geom.At(mgl32.Vec3{50, 0, 0}))
	rendertest.AssertLight(t, none, s.draw(), middle, middle)
	assert.LessOrEqual(t, s.renderer.Uploaded, pageSize*instanceBytes)
	assert.Zero(t, s.counts.VisibleInstances, "the whole batch is out of sight now")

	mirrored := geom.Identity()
	mirrored.Scale[0] = -1
	world.SetLocal(parent, mirrored)
	rendertest.AssertLight(t, red, s.draw(), middle, middle)
	assert.Equal(t, 1, s.counts.VisibleInstances, "it has a batch to itself")

	s.Selected = parent
	rendertest.AssertLight(t, red.Add(selectionGlow), s.draw(), middle, middle)
	require.NoError(t, world.SetParent(id, entity.None))
	rendertest.AssertLight(t, red, s.draw(), middle, middle)

	s.Index.Update(s.Assets)
	picked, _ := s.Index.Pick(s.Camera.Ray(mgl32.Vec2{0.5, 0.5}, 1))
	assert.Equal(t, id, picked)

	s.Scene.Remove(id)
	s.Scene.ApplyQueues()
	s.square(entity.None, none, "solid", glowing(mgl32.Vec3{0, 3, 0.25})) // The new entity reuses the removed entity's index.
	rendertest.AssertLight(t, mgl32.Vec3{0, 1, 0.25}, s.draw(), middle, middle)
	assert.Equal(t, 1001, s.counts.Instances)
}

func TestBlendedInstancesAreDrawnFarToNear(t *testing.T) {
	s := newStudio(t)
	for _, z := range []float32{1, -1, 0} {
		s.square(entity.None, mgl32.Vec3{0, 0, z}, "glass", Style{Tint: mgl32.Vec4{0, 0, 0, 0.5 / 0.99}, Glow: mgl32.Vec3{max(z, 0), 1 - z*z, max(-z, 0)}})
	}
	rendertest.AssertLight(t, mgl32.Vec3{0.5, 0.25, 0.125}, s.draw(), middle, middle)
}

// Both ways of lighting must give Blinn-Phong's answer, with many more lights than a uniform buffer held.
func TestLightFollowsTheFormula(t *testing.T) {
	const lights, strength = 200, 0.004
	s, tint := newStudio(t), mgl32.Vec3{0.9, 0.02, 1.5}
	far := mgl32.Vec3{3000, 0, -2000} // This far from the origin, a careless reconstruction loses float precision.
	s.Camera.Position = s.Camera.Position.Add(far)
	light := PointLight{LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: strength, Diffuse: 1, Specular: 1}, Falloff{Range: 100, Constant: 1, Quadratic: 4}}
	for range lights {
		s.Scene.Spawn(entity.None, geom.At(far.Add(mgl32.Vec3{0.3, 0, 0.4})), With(light))
		s.Scene.Spawn(entity.None, geom.At(far.Add(mgl32.Vec3{0, 0, 106})), With(light)) // out of reach, behind the camera
	}
	highlight := 0.5 * float32(math.Pow(math.Cos(math.Acos(0.8)/2), 20))
	want := tint.Add(mgl32.Vec3{1, 1, 1}.Mul(highlight)).Mul(lights * strength * 0.8 / (1 + 4*0.25))
	for finish, alpha := range map[string]float32{"solid": 1, "glass": 0.99} {
		id := s.square(entity.None, far, finish, Style{Tint: tint.Vec4(1)})
		rendertest.AssertLight(t, want.Mul(alpha), s.draw(), middle, middle)
		assert.Equal(t, lights, s.counts.Lights)
		s.Scene.Remove(id)
	}
}

func TestViews(t *testing.T) {
	s := newStudio(t)
	s.square(entity.None, mgl32.Vec3{0, 0, -3}, "solid", Style{Tint: mgl32.Vec4{0.2, 0.4, 0.6, 1}})
	shown := func(v float64) float32 { return float32(math.Pow(v, 2.2)) }
	for view, want := range map[string]mgl32.Vec3{
		"albedo": {0.2, 0.4, 0.6}, "normal": {shown(0.5), shown(0.5), 1}, "depth": {shown(0.7), shown(0.7), shown(0.7)}, // 8 m is three doublings
	} {
		s.View = view
		shot := s.draw()
		rendertest.AssertLight(t, want, shot, middle, middle)
		assert.Zero(t, shot.NRGBAAt(0, 0).R, "nothing is drawn in the corner")
	}
}
