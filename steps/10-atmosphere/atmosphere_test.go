package main

import (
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
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayouts(t *testing.T) {
	rendertest.AssertLayout[giUniform](t, shaders.File("mesh.frag"), "GI")
	rendertest.AssertLayout[fogUniform](t, shaders.File("mesh.frag"), "Fog")
}

const side, middle = 33, 33 * 33 / 2 // pixels

var white, red, black = mgl32.Vec3{1, 1, 1}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{}

// outdoors starts each case with an empty scene and no effects, and reads the light before it is encoded.
type outdoors struct {
	*App
	t        *testing.T
	screen   *rendertest.Screen
	renderer *Renderer
}

func newOutdoors(t *testing.T) *outdoors {
	o := &outdoors{t: t, screen: rendertest.NewScreen(t, side, side)}
	assets, err := NewAssets(o.screen.Device, asset.Config{Builtin: courtyard.Files()})
	require.NoError(t, err)
	t.Cleanup(assets.Destroy)
	o.renderer, err = NewRenderer(o.screen.Device, o.screen.Frames.Format(), assets.Factory)
	require.NoError(t, err)
	t.Cleanup(o.renderer.Destroy)
	o.renderer.color.Want.Usage |= vk.ImageUsageTransferSrcBit
	o.App = NewApp(Camera{}, &input.State{}, assets)
	t.Cleanup(o.Scene.Clear)
	return o
}

func (o *outdoors) run(name string, test func(t *testing.T)) {
	o.Scene.Clear()
	o.Scene.Effects, o.Scene.Backdrop, o.Scene.Shadows.Resolution = Effects{}, Backdrop{}, 512
	o.t.Run(name, test)
}

func (o *outdoors) box(low, high mgl32.Vec3, style Style) entity.ID {
	form := o.Kinds.Look.Initial()
	at := geom.Transform{Position: low.Add(high).Mul(0.5), Rotation: mgl32.QuatIdent(), Scale: high.Sub(low)}
	return o.Scene.Spawn(entity.None, at, With(Look{o.Assets.Meshes.Acquire(form.Mesh), o.Assets.Materials.Acquire(material.Recipe{}), style}))
}

func (o *outdoors) wall(low, high, color mgl32.Vec3) entity.ID {
	return o.box(low, high, Style{Tint: color.Vec4(1), CastsShadow: true})
}

func (o *outdoors) ground(color mgl32.Vec3) {
	o.wall(mgl32.Vec3{-60, -1, -60}, mgl32.Vec3{60, 0, 60}, color)
}

func (o *outdoors) sun(travelling mgl32.Vec3) {
	o.Scene.Spawn(entity.None, facing(black, travelling), With(DirectionalLight{Shine{Color: white, Intensity: 1, Diffuse: 1}}))
}

func (o *outdoors) look(from, at mgl32.Vec3) []mgl32.Vec3 {
	way := at.Sub(from).Normalize()
	o.Camera = NewCamera(from, mgl32.RadToDeg(float32(math.Atan2(float64(way.X()), float64(-way.Z())))), mgl32.RadToDeg(float32(math.Asin(float64(way.Y())))))
	require.NoError(o.t, finishLoading(o.App))
	for _, system := range []System{drawListSystem, daylightSystem, shadowSystem, giSystem} {
		system(o.App, 0)
	}
	o.screen.Frame(func(frame *gpu.Frame) error { return o.renderer.Draw(frame, &o.DrawList) })
	return rendertest.ReadLight(o.t, o.screen.Device, o.renderer.color.Image)
}

func TestAtmosphere(t *testing.T) {
	o := newOutdoors(t)
	testGI(o)
	testFog(o)
	o.run("no effect touches the depth view", func(t *testing.T) {
		const topRight = side - 1
		o.sun(mgl32.Vec3{0, -1, 0}) // with nothing to cast, so the map is blue
		o.ShadowViews.Map = true
		o.Scene.Effects = Effects{Bloom: defaultBloom, Tonemap: defaultTonemap, FXAA: defaultFXAA, Fog: defaultFog}
		got := o.look(black, mgl32.Vec3{0, 0, -1})[topRight]
		assert.InDeltaSlice(t, []float32{0.02, 0.08, 0.3}, got[:], 0.001)
	})
}

func testGI(o *outdoors) {
	o.run("a red wall tints the floor", func(t *testing.T) {
		o.Scene.Effects.GI = defaultGI
		o.ground(white)
		o.wall(mgl32.Vec3{-8, 0, -0.1}, mgl32.Vec3{8, 5, 0}, red)
		o.sun(mgl32.Vec3{0, -1, -2})
		tint := func(eye mgl32.Vec3, z float32) float32 {
			color := o.look(eye, mgl32.Vec3{0, 0, z})[middle]
			return color.X() - color.Y()
		}
		// By the form factor, 0.41 of what the wall gives off, which is 0.89.
		near := tint(mgl32.Vec3{0, 3, 4}, 1)
		t.Logf("the tint is %.3f", near)
		assert.InDelta(t, 0.41*0.89, near, 0.15)
		assert.Less(t, tint(mgl32.Vec3{0, 3, 9}, 6), near*0.6)
		assert.Less(t, tint(mgl32.Vec3{0, 3, -4}, -0.6), near/50, "behind the wall")
		for step := range 6 { // across a jump of the grid
			assert.InEpsilon(t, near, tint(mgl32.Vec3{0.23 * float32(step), 3, 4 + 0.21*float32(step)}, 1), 0.02, "no flicker")
		}
	})

	o.run("a closed room stays dark", func(t *testing.T) {
		o.Scene.Effects.GI = defaultGI
		o.ground(white)
		o.sun(mgl32.Vec3{1, -1, -0.6})
		const thick = 0.1
		low, high := mgl32.Vec3{-2.3, 0, -3}, mgl32.Vec3{2.5, 2.8, 2.7}
		roof := o.wall(mgl32.Vec3{low[0] - thick, high[1], low[2] - thick}, high.Add(white.Mul(thick)), white)
		for _, axis := range []int{0, 2} {
			for _, at := range []float32{low[axis] - thick, high[axis]} {
				from, to := low.Sub(white.Mul(thick)), high.Add(white.Mul(thick))
				from[axis], to[axis] = at, at+thick
				o.wall(from, to, white)
			}
		}
		o.View = "gi"
		defer func() { o.View = "" }()
		mean := func() (sum float32) {
			for _, corner := range []mgl32.Vec3{low, high} {
				for _, pixel := range o.look(mgl32.Vec3{0, 1.4, 0}, corner) {
					sum += pixel.X() / (2 * side * side)
				}
			}
			return sum
		}
		closed := mean()
		o.Scene.Remove(roof)
		open := mean()
		t.Logf("%.4f closed, %.4f with no roof", closed, open)
		assert.Greater(t, open, float32(0.08))
		assert.Less(t, closed, open/25)
	})
}

func testFog(o *outdoors) {
	ahead := mgl32.Vec3{0, 0, -1}
	o.run("Beer and Lambert", func(t *testing.T) {
		o.Scene.ClearColor = mgl32.Vec3{0, 0.5, 0} // which is the colour of the air
		for _, distance := range []float32{0.5, 7, 90, 400} {
			o.Scene.Effects.Fog = FogSettings{On: true, Density: 1.5 / distance, Base: 1000, Thickness: 1, Samples: 2}
			id := o.box(mgl32.Vec3{-500, -500, -distance - 1}, mgl32.Vec3{500, 500, -distance}, Style{Glow: red})
			pixels := o.look(black, ahead)
			for i, further := range map[int]float64{middle: 1, 0: math.Sqrt(1 + 2*math.Pow(math.Tan(math.Pi/6)*32/33, 2))} {
				assert.InEpsilon(t, math.Exp(-1.5*further), pixels[i].X(), 0.02, "%v m", distance)
				assert.InEpsilon(t, 0.5*(1-math.Exp(-1.5*further)), pixels[i].Y(), 0.02, "%v m", distance)
			}
			o.Scene.Remove(id)
		}
	})

	o.run("fog thins with height", func(t *testing.T) {
		o.Scene.Effects.Fog = FogSettings{On: true, Density: 0.05, Base: 3, Thickness: 6, Samples: 1}
		o.box(mgl32.Vec3{-500, -500, -41}, mgl32.Vec3{500, 500, -40}, Style{Glow: red})
		const steps = 1000
		var air float64
		for i := range steps { // along 50 m that rise by 30
			air += 0.05 * min(math.Exp((3-30*(float64(i)+0.5)/steps)/6), 1) * 50 / steps
		}
		assert.InEpsilon(t, math.Exp(-air), o.look(black, mgl32.Vec3{0, 30, -40})[middle].X(), 0.02)
	})

	o.run("glass is fogged at its own distance", func(t *testing.T) {
		o.Scene.Effects.Fog = FogSettings{On: true, Density: 0.1, Base: 1000, Thickness: 1, Samples: 1}
		id := o.box(mgl32.Vec3{-5, -5, -11}, mgl32.Vec3{5, 5, -10}, Style{Tint: black.Vec4(0.5), Glow: red})
		require.NoError(t, finishLoading(o.App))
		entity.TableOf[Look](o.Scene.Entities).Get(id).Material.Value.Alpha = model.Blend
		assert.InEpsilon(t, 0.5/math.E, o.look(black, ahead)[middle].X(), 0.02)
	})

	o.run("shafts and glow", func(t *testing.T) {
		o.Scene.Effects.Fog = FogSettings{On: true, Density: 0.05, Base: 1000, Thickness: 1, Glow: 1, Samples: 4}
		o.sun(mgl32.Vec3{0, -1, 0})
		o.wall(mgl32.Vec3{-50, -50, -21}, mgl32.Vec3{50, 5, -20}, black)
		assert.InEpsilon(t, 0.25*(1-math.Exp(-1)), o.look(black, ahead)[middle].X(), 0.03, "all 20 m are in the sun")
		o.wall(mgl32.Vec3{-50, 5, -10}, mgl32.Vec3{50, 6, 10}, black)
		shaded := o.look(black, ahead)[middle]
		assert.InEpsilon(t, 0.25*(math.Exp(-0.5)-math.Exp(-1)), shaded.X(), 0.05, "a roof shades the first 10")

		lamp := PointLight{Shine{Color: red, Intensity: 5, Diffuse: 1}, Falloff{Range: 1.5, Constant: 1}}
		o.Scene.Spawn(entity.None, geom.At(mgl32.Vec3{0, 0, -6}), With(lamp))
		pixels := o.look(black, ahead)
		const windowed = 2 * 1.5 * (1 - 2.0/5 + 1.0/9) // metres: the integral of the range's window across the lamp
		assert.InEpsilon(t, 0.25*5*0.05*math.Exp(-0.3)*windowed, pixels[middle].X()-shaded.X(), 0.1)
		assert.InDelta(t, pixels[0].Y(), pixels[0].X(), 1e-3, "out of its range")
	})

	o.run("the sky follows the sun", func(t *testing.T) {
		o.Scene.Backdrop, o.Scene.Effects.Fog = evening, FogSettings{On: true, SkyFollows: true}
		toSun := mgl32.Vec3{1, 0.1, 0}
		o.sun(toSun.Mul(-1))
		disc := o.look(black, toSun)[middle]
		assert.Greater(t, disc.X(), float32(5))
		assert.Less(t, disc.Z()/disc.X(), evening.Sky.SunColor.Z()/2, "it is redder when low")
		assert.Equal(t, evening, o.Scene.Backdrop)
	})
}
