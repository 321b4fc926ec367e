package fog

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/sky"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const side, middle = 33, 33 * 33 / 2 // pixels

var red, black = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{}

// run starts a case with an empty scene. The cases share a lab, since its pipelines take most of the time.
func run(t *testing.T, o *enginetest.Lab, name string, test func(t *testing.T)) {
	o.Clear()
	t.Run(name, test)
}

func TestLayout(t *testing.T) { rendertest.AssertLayout[uniform](t, shaders.File("fog.comp"), "Fog") }

func TestFog(t *testing.T) {
	o := enginetest.New(t, side, side, Feature())
	settings := enginetest.Find[*Settings](o)
	o.Shadows.Resolution = 512
	ahead := mgl32.Vec3{0, 0, -1}
	run(t, o, "Beer and Lambert", func(t *testing.T) {
		o.Backdrop.ClearColor = mgl32.Vec3{0, 0.5, 0} // this is the colour of the air
		defer func() { o.Backdrop = render.Backdrop{} }()
		for _, distance := range []float32{0.5, 7, 90, 400} {
			*settings = Settings{On: true, Density: 1.5 / distance, Base: 1000, Thickness: 1, Samples: 2}
			id := o.Box(mgl32.Vec3{-500, -500, -distance - 1}, mgl32.Vec3{500, 500, -distance}, engine.Style{Glow: red})
			pixels := o.Look(black, ahead)
			for i, further := range map[int]float64{middle: 1, 0: math.Sqrt(1 + 2*math.Pow(math.Tan(math.Pi/6)*32/33, 2))} {
				assert.InEpsilon(t, math.Exp(-1.5*further), pixels[i].X(), 0.02, "%v m", distance)
				assert.InEpsilon(t, 0.5*(1-math.Exp(-1.5*further)), pixels[i].Y(), 0.02, "%v m", distance)
			}
			o.Remove(id)
		}
	})

	run(t, o, "fog thins with height", func(t *testing.T) {
		*settings = Settings{On: true, Density: 0.05, Base: 3, Thickness: 6, Samples: 1}
		o.Box(mgl32.Vec3{-500, -500, -41}, mgl32.Vec3{500, 500, -40}, engine.Style{Glow: red})
		const steps = 1000
		var air float64
		for i := range steps { // along 50 m that rise by 30
			air += 0.05 * min(math.Exp((3-30*(float64(i)+0.5)/steps)/6), 1) * 50 / steps
		}
		assert.InEpsilon(t, math.Exp(-air), o.Look(black, mgl32.Vec3{0, 30, -40})[middle].X(), 0.02)
	})

	run(t, o, "glass is fogged at its own distance", func(t *testing.T) {
		*settings = Settings{On: true, Density: 0.1, Base: 1000, Thickness: 1, Samples: 1}
		pane := o.WriteFile(".obj", []byte("mtllib pane.mtl\nusemtl glass\nv -5 -5 -10\nv 5 -5 -10\nv 0 5 -10\nf 1 2 3\n"))
		require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(pane), "pane.mtl"), []byte("newmtl glass\nKd 0 0 0\nKe 1 0 0\nd 0.5\n"), 0o600))
		o.Spawn(entity.None, geom.Identity(), o.Model(pane))
		assert.InEpsilon(t, 0.5/math.E, o.Look(black, ahead)[middle].X(), 0.02)
	})

	run(t, o, "shafts and glow", func(t *testing.T) {
		*settings = Settings{On: true, Density: 0.05, Base: 1000, Thickness: 1, Glow: 1, Samples: 4}
		o.Sun(mgl32.Vec3{0, -1, 0})
		o.Wall(mgl32.Vec3{-50, -50, -21}, mgl32.Vec3{50, 5, -20}, black)
		assert.InEpsilon(t, 0.25*(1-math.Exp(-1)), o.Look(black, ahead)[middle].X(), 0.03, "all 20 m are in the sun")
		o.Wall(mgl32.Vec3{-50, 5, -10}, mgl32.Vec3{50, 6, 10}, black)
		shaded := o.Look(black, ahead)[middle]
		assert.InEpsilon(t, 0.25*(math.Exp(-0.5)-math.Exp(-1)), shaded.X(), 0.05, "a roof shades the first 10")

		lamp := render.PointLight{LightColor: render.LightColor{Color: red, Intensity: 5, Diffuse: 1}, Falloff: render.Falloff{Range: 1.5, Constant: 1}}
		o.Spawn(entity.None, geom.At(mgl32.Vec3{0, 0, -6}), engine.With(lamp))
		pixels := o.Look(black, ahead)
		const windowed = 2 * 1.5 * (1 - 2.0/5 + 1.0/9) // metres: the integral of the range's window across the lamp
		assert.InEpsilon(t, 0.25*5*0.05*math.Exp(-0.3)*windowed, pixels[middle].X()-shaded.X(), 0.1)
		assert.InDelta(t, pixels[0].Y(), pixels[0].X(), 1e-3, "out of its range")
	})

	run(t, o, "the sky follows the sun", func(t *testing.T) {
		evening := render.Backdrop{Sky: sky.Evening(), ShowSky: true}
		o.Backdrop, *settings = evening, Settings{On: true, SkyFollows: true}
		toSun := mgl32.Vec3{1, 0.1, 0}
		o.Sun(toSun.Mul(-1))
		disc := o.Look(black, toSun)[middle]
		assert.Greater(t, disc.X(), float32(5))
		assert.Less(t, disc.Z()/disc.X(), evening.Sky.SunColor.Z()/2, "it is redder when low")
		assert.Equal(t, evening, o.Backdrop)
	})
}
