package main

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/prop"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayouts(t *testing.T) {
	rendertest.AssertLayout[cameraUniform](t, shaders.File("mesh.vert"), "Camera")
	rendertest.AssertLayout[objectConstants](t, shaders.File("mesh.vert"), "Object")
	rendertest.AssertLayout[lightUniform](t, shaders.File("mesh.frag"), "Lights")
}

func TestDiffuseLight(t *testing.T) {
	const size, middle, albedo = 64, 32, 0.8
	screen := rendertest.NewScreen(t, size, size)
	loader, err := prop.NewLoader(screen.Device)
	require.NoError(t, err)
	defer loader.Destroy()
	renderer, err := NewRenderer(screen.Device, screen.Frames.Format(), loader.MaterialLayout)
	require.NoError(t, err)
	defer renderer.Destroy()
	quad, err := loader.Upload("quad", rendertest.Quad(model.DefaultMaterial()))
	require.NoError(t, err)

	white, grey := mgl32.Vec4{1, 1, 1, 1}, mgl32.Vec3{albedo, albedo, albedo}
	headOn := DirectionalLight{Direction: mgl32.Vec3{0, 0, -1}, Color: white.Vec3(), Intensity: 1}
	draw := func(lights []DirectionalLight, objects ...Object) *image.NRGBA {
		camera := NewCamera(mgl32.Vec3{0, 0, 4}, 0, 0)
		return screen.Draw(func(frame *gpu.Frame) error {
			return renderer.Draw(frame, &camera, &World{Objects: objects, Lights: lights})
		})
	}

	t.Run("the last light alone, at 60 degrees", func(t *testing.T) {
		lights := make([]DirectionalLight, maxLights+1) // the extra one is left out
		lights[maxLights] = headOn
		lights[maxLights-1] = DirectionalLight{Direction: mgl32.Vec3{1.732, 0, -1}, Color: mgl32.Vec3{1, 0.5, 0.25}, Intensity: 2, Ambient: 0.1}
		shot := draw(lights, Object{Prop: quad, Model: mgl32.Ident4(), Tint: mgl32.Vec4{0.5, 1, 1, 1}})
		rendertest.AssertLight(t, mgl32.Vec3{0.5, 0.5, 0.25}.Mul(2*albedo*(0.1+0.5)), shot, middle, middle)
	})
	t.Run("normals under non-uniform scale", func(t *testing.T) {
		stretched := mgl32.Scale3D(3, 1, 1).Mul4(mgl32.HomogRotate3DY(mgl32.DegToRad(45)))
		normal := stretched.Col(0).Vec3().Cross(stretched.Col(1).Vec3()).Normalize() // from the edges
		shot := draw([]DirectionalLight{headOn}, Object{Prop: quad, Model: stretched, Tint: white})
		rendertest.AssertLight(t, grey.Mul(normal.Z()), shot, middle, middle)
	})
	t.Run("up is up, near hides far, and backs are culled", func(t *testing.T) {
		shot := draw([]DirectionalLight{headOn},
			Object{Prop: quad, Model: mgl32.Translate3D(1.2, 1.2, 0), Tint: mgl32.Vec4{1, 0, 0, 1}},
			Object{Prop: quad, Model: mgl32.Translate3D(1.2, 1.2, -0.1), Tint: white})
		rendertest.AssertLight(t, mgl32.Vec3{albedo, 0, 0}, shot, 48, 16)
		rendertest.AssertLight(t, mgl32.Vec3{}, shot, 48, 48)
		back := DirectionalLight{Color: white.Vec3(), Intensity: 1, Ambient: 1}
		shot = draw([]DirectionalLight{back}, Object{Prop: quad, Model: mgl32.HomogRotate3DY(3.14), Tint: white})
		rendertest.AssertLight(t, mgl32.Vec3{}, shot, middle, middle)
	})
}
