package main

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const side = 200 // pixels

// lab runs the effects that come after the lighting on a picture of our own making.
type lab struct {
	Renderer
	t      *testing.T
	screen *rendertest.Screen
	pixels []geom.Half4
}

func newLab(t *testing.T) *lab {
	l := &lab{t: t, screen: rendertest.NewScreen(t, side, side)}
	g := graph.New(l.screen.Device)
	l.Renderer = Renderer{Graph: g, device: l.screen.Device, list: &DrawList{}, computePipelines: map[string]*gpu.Pipeline{}}
	l.color = g.Image(gpu.ImageDesc{Name: "color", Format: colorFormat, Usage: vk.ImageUsageTransferSrcBit | vk.ImageUsageTransferDstBit})
	l.owned.Add(g, &l.uniforms)
	t.Cleanup(l.Destroy)
	require.NoError(t, l.uniforms.Create(l.device))
	fill, err := g.Add("fill", l.color.Stored(0).Discard())
	require.NoError(t, err)
	fill.Record = func(frame *gpu.Frame) error {
		return rendertest.Paint(l.device, frame, l.color.Image, gpu.SliceBytes(l.pixels))
	}
	for _, add := range []func() error{l.addBloomPasses, l.addTonemapPass, l.addFXAAPasses} {
		require.NoError(t, add())
	}
	return l
}

func (l *lab) run(effects Effects, paint func(x, y int) geom.Half4) []mgl32.Vec3 {
	l.list.Effects, l.pixels = effects, nil
	for i := range side * side {
		l.pixels = append(l.pixels, paint(i%side, i/side))
	}
	l.screen.Frame(l.Graph.Run)
	return rendertest.ReadLight(l.t, l.device, l.color.Image)
}

func grey(value float32) geom.Half4 { return geom.Halve(mgl32.Vec4{value, value, value, 1}) }

// dot returns a painter of one pixel in the middle of a plain ground.
func dot(color geom.Half4, ground float32) func(x, y int) geom.Half4 {
	return func(x, y int) geom.Half4 {
		if x == side/2 && y == side/2 {
			return color
		}
		return grey(ground)
	}
}

func total(pixels []mgl32.Vec3) (sum float64) {
	for _, pixel := range pixels {
		sum += float64(pixel.X())
	}
	return sum
}

const middle = side/2*side + side/2

func TestPictureEffects(t *testing.T) {
	l, bloom := newLab(t), Effects{Bloom: defaultBloom}

	t.Run("bloom keeps energy", func(t *testing.T) {
		for _, brightness := range []float32{5, 60, 5000} {
			pixels := l.run(bloom, dot(grey(brightness), 0))
			assert.InEpsilon(t, brightness, total(pixels), 0.05)
			assert.Greater(t, pixels[middle+4].X(), pixels[middle+20].X())
			assert.Positive(t, pixels[middle+20].X())
			assert.Less(t, total(pixels)-float64(pixels[middle].X()), float64(defaultBloom.Limit), "no firefly")
		}
		pixels := l.run(bloom, func(int, int) geom.Half4 { return grey(3) })
		assert.InDeltaSlice(t, []float32{3, 3}, []float32{pixels[0].X(), pixels[len(pixels)-1].X()}, 0.03, "an even picture stays so, to its corners")
	})

	t.Run("the tone curve", func(t *testing.T) {
		light := func(x, y int) mgl32.Vec3 { // 17 stops, from grey to orange
			share := float32(y) / side
			return mgl32.Vec3{1, 1 - 0.6*share, 1 - share}.Mul(float32(math.Exp2(float64(x)/12 - 10)))
		}
		curve := func(x float32) float32 { return min(x*(2.51*x+0.03)/(x*(2.43*x+0.59)+0.14), 1) }
		pixels := l.run(Effects{Tonemap: TonemapSettings{On: true, Exposure: 1}}, func(x, y int) geom.Half4 { return geom.Halve(light(x, y).Vec4(1)) })
		for i, got := range pixels {
			x := light(i%side, i/side).Mul(2 * 0.7)
			for channel := range x {
				want := (curve(x[channel]) + x[channel]/x[0]*curve(x[0])) / 2
				require.InDelta(t, want, got[channel], float64(0.004*want+1e-6), "pixel %d", i)
			}
		}
	})

	t.Run("dither shows what lies between two steps", func(t *testing.T) {
		for _, light := range []float32{0.05, 0.0505, 0.051, 0.6} {
			even := func(int, int) geom.Half4 { return grey(light) }
			want := 255 * picture.ToSRGB(l.run(Effects{Tonemap: TonemapSettings{On: true}}, even)[0].X())
			var mean float64
			for _, pixel := range l.run(Effects{Tonemap: defaultTonemap}, even) {
				mean += math.Round(float64(255*picture.ToSRGB(pixel.X()))) / (side * side)
			}
			assert.InDelta(t, want, mean, 0.12)
		}
	})

	t.Run("FXAA nears a supersampled edge", func(t *testing.T) {
		for _, slope := range []float32{0.07, 0.3, -0.2, 5} {
			coverage := func(x, y, samples int) (covered float32) {
				for i := range samples * samples {
					u, v := float32(x-side/2)+(float32(i%samples)+0.5)/float32(samples), float32(y-side/2)+(float32(i/samples)+0.5)/float32(samples)
					covered += one(v > slope*u+0.013) / float32(samples*samples)
				}
				return 0.05 + 0.7*covered
			}
			var before, after float32
			for i, pixel := range l.run(Effects{FXAA: defaultFXAA}, func(x, y int) geom.Half4 { return grey(coverage(x, y, 1)) }) {
				want := coverage(i%side, i/side, 8)
				before, after = before+(want-coverage(i%side, i/side, 1))*(want-coverage(i%side, i/side, 1)), after+(want-pixel.X())*(want-pixel.X())
			}
			t.Logf("slope %v: squared error %.2f, from %.2f", slope, after, before)
			assert.Less(t, after, before/2)
		}
	})

	t.Run("a bad pixel does not spread", func(t *testing.T) {
		const nan, infinity, minusInfinity = 0x7e00, 0x7c00, 0xfc00
		for _, effects := range []Effects{defaultEffects, bloom, {FXAA: defaultFXAA}} {
			want := l.run(effects, dot(grey(0.2), 0.2))
			for _, bad := range []uint16{nan, infinity, minusInfinity} {
				for i, pixel := range l.run(effects, dot(geom.Half4{bad, bad, bad, bad}, 0.2)) {
					require.False(t, math.IsNaN(float64(pixel.Len())) || math.IsInf(float64(pixel.Len()), 0), "pixel %d", i)
					if away := max(i%side-side/2, side/2-i%side, i/side-side/2, side/2-i/side); away > 16 || away > 1 && bad != infinity {
						require.InDelta(t, want[i].X(), pixel.X(), 0.003, "pixel %d", i) // infinity glows, as any very bright pixel does
					}
				}
			}
		}
	})
}

func TestAmbientOcclusion(t *testing.T) {
	screen := rendertest.NewScreen(t, 96, 96)
	assets, err := NewAssets(screen.Device, asset.Config{Builtin: courtyard.Files()})
	require.NoError(t, err)
	t.Cleanup(assets.Destroy)
	renderer, err := NewRenderer(screen.Device, screen.Frames.Format(), assets.Factory)
	require.NoError(t, err)
	t.Cleanup(renderer.Destroy)
	app := NewApp(NewCamera(mgl32.Vec3{0, 2, 2}, 0, -45), &input.State{}, assets) // it looks at the origin
	t.Cleanup(app.Scene.Clear)
	app.Scene.Effects, app.Scene.Shadows.Resolution = Effects{SSAO: defaultSSAO}, 128
	box := func(at, size mgl32.Vec3) entity.ID {
		return app.Scene.Spawn(entity.None, geom.Transform{Position: at, Rotation: mgl32.QuatIdent(), Scale: size},
			With(Model{File: assets.File("builtin:cube.obj"), Style: Style{Tint: plain.Tint}}))
	}
	lamp := app.Scene.Spawn(entity.None, facing(mgl32.Vec3{}, mgl32.Vec3{0, -1, 0}))
	draw := func(shine Shine) *image.NRGBA {
		require.NoError(t, finishLoading(app))
		shine.Color, shine.Intensity = mgl32.Vec3{1, 1, 1}, 0.5
		entity.TableOf[DirectionalLight](app.Scene.Entities).Set(lamp, DirectionalLight{shine})
		drawListSystem(app, 0)
		shadowSystem(app, 0)
		return screen.Draw(func(frame *gpu.Frame) error { return renderer.Draw(frame, &app.DrawList) })
	}
	half := mgl32.Vec3{0.5, 0.5, 0.5}

	box(mgl32.Vec3{0, -0.5, 0}, mgl32.Vec3{100, 1, 100})
	shot := draw(Shine{Ambient: 1})
	for i := range 96 * 96 {
		rendertest.AssertLight(t, half, shot, i%96, i/96)
	}

	floating := box(mgl32.Vec3{0, 1.5, 1.5}, mgl32.Vec3{0.1, 0.1, 0.1})
	rendertest.AssertLight(t, half, draw(Shine{Ambient: 1}), 60, 48) // no halo on the floor beside it
	app.Scene.Remove(floating)

	box(mgl32.Vec3{0, 2, -0.6}, mgl32.Vec3{100, 4, 1})
	shot = draw(Shine{Ambient: 1})
	assert.Less(t, picture.ToLinear(float32(shot.NRGBAAt(48, 48).R)/255), float32(0.35), "10 cm from the wall")
	rendertest.AssertLight(t, half, shot, 48, 90)
	rendertest.AssertLight(t, half, draw(Shine{Diffuse: 1}), 48, 48) // direct light is left alone
}
