package post

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const side = 200 // pixels

// effects are the settings of those that come after the lighting. The zero value has all of them off.
type effects struct {
	bloom   BloomSettings
	tonemap TonemapSettings
	fxaa    FXAASettings
}

// lab runs those effects on a picture of our own making.
type lab struct {
	*enginetest.Lab
	bloom   *BloomSettings
	tonemap *TonemapSettings
	fxaa    *FXAASettings
	pixels  []geom.Half4
}

func newLab(t *testing.T) *lab {
	l := &lab{Lab: enginetest.New(t, side, side, Feature())}
	l.bloom, l.tonemap, l.fxaa = enginetest.Find[*BloomSettings](l.Lab), enginetest.Find[*TonemapSettings](l.Lab), enginetest.Find[*FXAASettings](l.Lab)
	enginetest.Find[*SSAOSettings](l.Lab).On = false
	l.OnView(func(v *render.View) {
		v.Color.Want.Usage |= vk.ImageUsageTransferDstBit
		v.AddPass(render.StageParticles, "fill", v.Color.Stored(0).Discard()).Record = func(frame *gpu.Frame) error {
			return rendertest.Paint(v.Device, frame, v.Color.Image, gpu.SliceBytes(l.pixels))
		}
	})
	return l
}

func (l *lab) run(chosen effects, paint func(x, y int) geom.Half4) []mgl32.Vec3 {
	*l.bloom, *l.tonemap, *l.fxaa, l.pixels = chosen.bloom, chosen.tonemap, chosen.fxaa, nil
	for i := range side * side {
		l.pixels = append(l.pixels, paint(i%side, i/side))
	}
	return l.Light()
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
	l := newLab(t)
	all := effects{*l.bloom, *l.tonemap, *l.fxaa}
	bloom := effects{bloom: all.bloom}

	t.Run("bloom keeps energy", func(t *testing.T) {
		for _, brightness := range []float32{5, 60, 5000} {
			pixels := l.run(bloom, dot(grey(brightness), 0))
			assert.InEpsilon(t, brightness, total(pixels), 0.05)
			assert.Greater(t, pixels[middle+4].X(), pixels[middle+20].X())
			assert.Positive(t, pixels[middle+20].X())
			assert.Less(t, total(pixels)-float64(pixels[middle].X()), float64(all.bloom.Limit), "no firefly")
		}
		pixels := l.run(bloom, func(int, int) geom.Half4 { return grey(3) })
		assert.InDeltaSlice(t, []float32{3, 3}, []float32{pixels[0].X(), pixels[len(pixels)-1].X()}, 0.03, "an even picture stays so, to its corners")
	})

	t.Run("the tone curve", func(t *testing.T) {
		light := func(x, y int) mgl32.Vec3 { // 17 stops, from grey to orange
			fraction := float32(y) / side
			return mgl32.Vec3{1, 1 - 0.6*fraction, 1 - fraction}.Mul(float32(math.Exp2(float64(x)/12 - 10)))
		}
		curve := func(x float32) float32 { return min(x*(2.51*x+0.03)/(x*(2.43*x+0.59)+0.14), 1) }
		pixels := l.run(effects{tonemap: TonemapSettings{On: true, Exposure: 1}}, func(x, y int) geom.Half4 { return geom.Halve(light(x, y).Vec4(1)) })
		for i, got := range pixels {
			x := light(i%side, i/side).Mul(2 * 0.7)
			for channel := range x {
				want := (curve(x[channel]) + x[channel]/x[0]*curve(x[0])) / 2
				require.InDelta(t, want, got[channel], float64(0.004*want+1e-6), "pixel %d", i)
			}
		}
	})

	t.Run("the neutral curve", func(t *testing.T) {
		// These are the equations of Khronos' specification, with its names.
		const f90, ks, kd = 0.04, 0.8 - 0.04, 0.15
		specified := func(c mgl32.Vec3) mgl32.Vec3 {
			x, f := min(c[0], c[1], c[2]), float32(f90)
			if x <= 2*f90 {
				f = x - x*x/(4*f90)
			}
			c = c.Sub(mgl32.Vec3{f, f, f})
			p := max(c[0], c[1], c[2])
			if p <= ks {
				return c
			}
			pn := 1 - (1-ks)*(1-ks)/(p+1-2*ks)
			g := 1 / (kd*(p-pn) + 1)
			return c.Mul(pn / p * g).Add(mgl32.Vec3{pn, pn, pn}.Mul(1 - g))
		}
		light := func(x, y int) mgl32.Vec3 { // 17 stops, from grey to sea green
			fraction := float32(y) / side
			return mgl32.Vec3{1 - fraction, 1, 1 - 0.3*fraction}.Mul(float32(math.Exp2(float64(x)/12 - 10)))
		}
		pixels := l.run(effects{tonemap: TonemapSettings{On: true, Curve: "neutral"}}, func(x, y int) geom.Half4 { return geom.Halve(light(x, y).Vec4(1)) })
		for i, got := range pixels {
			want := specified(light(i%side, i/side))
			require.InDelta(t, 0, got.Sub(want).Len(), float64(0.004*want.Len()+1e-4), "pixel %d", i)
		}
	})

	t.Run("dither shows what lies between two steps", func(t *testing.T) {
		for _, light := range []float32{0.05, 0.0505, 0.051, 0.6} {
			even := func(int, int) geom.Half4 { return grey(light) }
			want := 255 * picture.ToSRGB(l.run(effects{tonemap: TonemapSettings{On: true}}, even)[0].X())
			var mean float64
			for _, pixel := range l.run(effects{tonemap: all.tonemap}, even) {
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
					covered += render.BoolToFloat(v > slope*u+0.013) / float32(samples*samples)
				}
				return 0.05 + 0.7*covered
			}
			var before, after float32
			for i, pixel := range l.run(effects{fxaa: all.fxaa}, func(x, y int) geom.Half4 { return grey(coverage(x, y, 1)) }) {
				want := coverage(i%side, i/side, 8)
				before, after = before+(want-coverage(i%side, i/side, 1))*(want-coverage(i%side, i/side, 1)), after+(want-pixel.X())*(want-pixel.X())
			}
			t.Logf("slope %v: squared error %.2f, from %.2f", slope, after, before)
			assert.Less(t, after, before/2)
		}
	})

	t.Run("a bad pixel does not spread", func(t *testing.T) {
		const nan, infinity, minusInfinity = 0x7e00, 0x7c00, 0xfc00
		for _, chosen := range []effects{all, bloom, {fxaa: all.fxaa}} {
			want := l.run(chosen, dot(grey(0.2), 0.2))
			for _, bad := range []uint16{nan, infinity, minusInfinity} {
				for i, pixel := range l.run(chosen, dot(geom.Half4{bad, bad, bad, bad}, 0.2)) {
					require.False(t, math.IsNaN(float64(pixel.Len())) || math.IsInf(float64(pixel.Len()), 0), "pixel %d", i)
					if away := max(i%side-side/2, side/2-i%side, i/side-side/2, side/2-i/side); away > 16 || away > 1 && bad != infinity {
						require.InDelta(t, want[i].X(), pixel.X(), 0.003, "pixel %d", i) // infinity glows, as any very bright pixel does
					}
				}
			}
		}
	})
}

func TestNoEffectTouchesTheDepthView(t *testing.T) {
	const topRight = 31
	l := enginetest.New(t, 32, 32, Feature())
	l.Sun(mgl32.Vec3{0, -1, 0}) // with nothing to cast, so the map is blue
	l.Debug.ShowShadowMap = true
	got := l.Light()[topRight]
	assert.InDeltaSlice(t, []float32{0.02, 0.08, 0.3}, got[:], 0.001)
}

func TestAmbientOcclusion(t *testing.T) {
	l := enginetest.NewWith(t, 96, 96, engine.Config{
		Features: []engine.Feature{Feature()}, Options: engine.Options{Off: map[string]bool{"bloom": true, "tonemap": true, "fxaa": true}},
	})
	l.Camera = render.NewCamera(mgl32.Vec3{0, 2, 2}, 0, -45) // it looks at the origin
	box := func(at, size mgl32.Vec3) entity.ID {
		return l.Box(at.Sub(size.Mul(0.5)), at.Add(size.Mul(0.5)), engine.Style{Tint: mgl32.Vec4{1, 1, 1, 1}})
	}
	lamp := l.Sun(mgl32.Vec3{0, -1, 0})
	draw := func(light render.LightColor) *image.NRGBA {
		light.Color, light.Intensity = mgl32.Vec3{1, 1, 1}, 0.5
		l.Attach(lamp, engine.With(render.DirectionalLight{LightColor: light}))
		return l.Draw(0)
	}

	half := mgl32.Vec3{0.5, 0.5, 0.5}

	box(mgl32.Vec3{0, -0.5, 0}, mgl32.Vec3{100, 1, 100})
	shot := draw(render.LightColor{Ambient: 1})
	for i := range 96 * 96 {
		rendertest.AssertLight(t, half, shot, i%96, i/96)
	}

	floating := box(mgl32.Vec3{0, 1.5, 1.5}, mgl32.Vec3{0.1, 0.1, 0.1})
	rendertest.AssertLight(t, half, draw(render.LightColor{Ambient: 1}), 60, 48) // no halo on the floor beside it
	l.Remove(floating)

	box(mgl32.Vec3{0, 2, -0.6}, mgl32.Vec3{100, 4, 1})
	shot = draw(render.LightColor{Ambient: 1})
	assert.Less(t, picture.ToLinear(float32(shot.NRGBAAt(48, 48).R)/255), float32(0.35), "10 cm from the wall")
	rendertest.AssertLight(t, half, shot, 48, 90)
	rendertest.AssertLight(t, half, draw(render.LightColor{Diffuse: 1}), 48, 48) // direct light is left alone
}
