package main

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/prop"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayouts(t *testing.T) {
	rendertest.AssertLayout[cameraUniform](t, shaders.File("mesh.frag"), "Camera")
	rendertest.AssertLayout[objectConstants](t, shaders.File("mesh.frag"), "Object")
	rendertest.AssertLayout[lightUniform](t, shaders.File("mesh.frag"), "Lights")
}

// The tests look from eye at a wall in the plane z = 0.
const pictureSize = 64

var (
	eye      = mgl32.Vec3{0, 0, 4}
	diffuse  = mgl32.Vec3{0.6, 0.5, 0.4}
	specular = mgl32.Vec3{0.3, 0.4, 0.5}
)

const shininess = 20

func wallAt(x, y int) mgl32.Vec3 {
	half := eye.Z() * float32(math.Tan(math.Pi/6))
	return mgl32.Vec3{(2*(float32(x)+0.5)/pictureSize - 1) * half, (1 - 2*(float32(y)+0.5)/pictureSize) * half, 0}
}

func pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }

func wantLight(s LightColor, at, toLight mgl32.Vec3) (light mgl32.Vec3) {
	lambert := max(toLight.Z(), 0)
	highlight := pow(max(toLight.Add(eye.Sub(at).Normalize()).Normalize().Z(), 0), shininess)
	for i := range light {
		light[i] = s.Color[i] * s.Intensity * (diffuse[i]*(s.Ambient+s.Diffuse*lambert) + specular[i]*s.Specular*highlight*lambert)
	}
	return light
}

func wantPoint(s LightColor, f Falloff, position, at mgl32.Vec3) mgl32.Vec3 {
	d := position.Sub(at).Len()
	window := pow(max(1-pow(d/f.Range, 4), 0), 2)
	return wantLight(s, at, position.Sub(at).Normalize()).Mul(window / (f.Constant + f.Linear*d + f.Quadratic*d*d))
}

func wantSpot(l SpotLight, position, direction, at mgl32.Vec3) mgl32.Vec3 {
	cos := func(degrees float32) float32 { return float32(math.Cos(float64(degrees) * math.Pi / 180)) }
	cosine := at.Sub(position).Normalize().Dot(direction.Normalize())
	t := mgl32.Clamp((cosine-cos(l.OuterCone))/(cos(l.InnerCone)-cos(l.OuterCone)), 0, 1)
	return wantPoint(l.LightColor, l.Falloff, position, at).Mul(t * t * (3 - 2*t))
}

// newWall returns a world with the wall in it, and a function that draws it.
func newWall(t *testing.T, change func(*model.Model)) (*World, func() *image.NRGBA) {
	screen := rendertest.NewScreen(t, pictureSize, pictureSize)
	loader, err := prop.NewLoader(screen.Device)
	require.NoError(t, err)
	t.Cleanup(loader.Destroy)
	renderer, err := NewRenderer(screen.Device, screen.Frames.Format(), loader.MaterialLayout)
	require.NoError(t, err)
	t.Cleanup(renderer.Destroy)

	material := model.DefaultMaterial()
	material.Diffuse, material.Specular, material.Shininess = diffuse.Vec4(1), specular, shininess
	quad := rendertest.Quad(material)
	change(quad)
	wall, err := loader.Upload("wall", quad)
	require.NoError(t, err)
	world := &World{Objects: []Object{{Prop: wall, Model: mgl32.Scale3D(3, 3, 1), Tint: mgl32.Vec4{1, 1, 1, 1}}}}
	camera := NewCamera(eye, 0, 0)
	return world, func() *image.NRGBA {
		return screen.Draw(func(frame *gpu.Frame) error { return renderer.Draw(frame, &camera, world) })
	}
}

func TestLightsMatchTheFormulas(t *testing.T) {
	lightColor := LightColor{Color: mgl32.Vec3{1, 0.8, 0.6}, Intensity: 1.2, Ambient: 0.1, Diffuse: 0.7, Specular: 0.9}
	falloff := Falloff{Range: 3, Constant: 0.8, Linear: 0.2, Quadratic: 0.1}
	spot := SpotLight{LightColor: lightColor, Falloff: falloff, InnerCone: 20, OuterCone: 45}
	position, direction := mgl32.Vec3{0.5, 0.3, 1.5}, mgl32.Vec3{-0.4, -0.2, -2}
	faint := spot
	faint.Intensity = 0.05
	row := func(i int) mgl32.Vec3 { return mgl32.Vec3{float32(i)/8 - 2, 0, 1} }

	world, draw := newWall(t, func(*model.Model) {})
	for name, test := range map[string]struct {
		add  func(*LightSystem)
		want func(at mgl32.Vec3) mgl32.Vec3
	}{
		"directional": {
			func(s *LightSystem) { s.AddDirectional(DirectionalLight{lightColor}, direction) },
			func(at mgl32.Vec3) mgl32.Vec3 { return wantLight(lightColor, at, direction.Normalize().Mul(-1)) },
		},
		"point": {
			func(s *LightSystem) { s.AddPoint(PointLight{lightColor, falloff}, position) },
			func(at mgl32.Vec3) mgl32.Vec3 { return wantPoint(lightColor, falloff, position, at) },
		},
		"spot": {
			func(s *LightSystem) { s.AddSpot(spot, position, direction) },
			func(at mgl32.Vec3) mgl32.Vec3 { return wantSpot(spot, position, direction, at) },
		},
		"behind the wall": {
			func(s *LightSystem) { s.AddDirectional(DirectionalLight{lightColor}, mgl32.Vec3{0, 1, 0.01}) },
			func(at mgl32.Vec3) mgl32.Vec3 { return wantLight(lightColor, at, mgl32.Vec3{0, -1, -0.01}) },
		},
		"every slot, summed": {
			func(s *LightSystem) {
				for i := range maxPointLights {
					s.AddPoint(PointLight{faint.LightColor, falloff}, row(i))
				}
				for i := range maxSpotLights {
					s.AddSpot(faint, row(i), direction)
				}
			},
			func(at mgl32.Vec3) (sum mgl32.Vec3) {
				for i := range maxPointLights {
					sum = sum.Add(wantPoint(faint.LightColor, falloff, row(i), at))
				}
				for i := range maxSpotLights {
					sum = sum.Add(wantSpot(faint, row(i), direction, at))
				}
				return sum
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			world.Lights.Clear()
			test.add(&world.Lights)
			shot := draw()
			for y := 2; y < pictureSize; y += 5 {
				for x := 2; x < pictureSize; x += 5 {
					rendertest.AssertLight(t, test.want(wallAt(x, y)), shot, x, y)
				}
			}
		})
	}
}

func TestMapsMaskHighlightAndEmission(t *testing.T) {
	world, draw := newWall(t, func(m *model.Model) {
		for _, texel := range []*image.NRGBA{picture.Solid(255, 0, 0), picture.Solid(0, 255, 0)} {
			var file bytes.Buffer
			require.NoError(t, png.Encode(&file, texel))
			m.Images = append(m.Images, model.Image{Name: "map", Data: file.Bytes()})
		}
		m.Materials[0].Maps[model.SpecularMap].Image, m.Materials[0].Maps[model.EmissionMap].Image, m.Materials[0].Emission = 0, 1, mgl32.Vec3{1, 0.8, 1}
	})
	world.Objects[0].Emission, world.Objects[0].Glow = 0.5, mgl32.Vec3{0, 0, 0.1}
	world.Lights.AddDirectional(DirectionalLight{LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Specular: 1}}, mgl32.Vec3{0, 0, -1})
	rendertest.AssertLight(t, mgl32.Vec3{specular.X(), 0.4, 0.1}, draw(), pictureSize/2, pictureSize/2)
}

func TestTooManyLightsWarnOnce(t *testing.T) {
	before := len(notice.Recent())
	var lights LightSystem
	for range 3 {
		lights.Clear()
		for range maxPointLights + 5 {
			lights.AddPoint(lanternLight, mgl32.Vec3{})
		}
	}
	assert.Equal(t, maxPointLights, lights.Count())
	require.Len(t, notice.Recent(), before+1)
	assert.Contains(t, notice.Recent()[before].Text, "point lights")
}
