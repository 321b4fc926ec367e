package render_test

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
)

func TestShadows(t *testing.T) {
	l := newLab(t, 288, 96) // wide, where a gap between cascades would show
	l.Camera = render.NewCamera(mgl32.Vec3{0, 3, 0}, 0, -15)
	l.Camera.FieldOfView, l.Shadows.Resolution, l.Shadows.Distance = 45, 1024, 100
	l.View().ShadowMap.Want.Usage |= vk.ImageUsageTransferSrcBit
	run := func(name string, test func(*testing.T, *yard)) {
		l.run(name, func(t *testing.T, l *lab) {
			y := &yard{lab: l}
			y.sheet(origin, mgl32.Vec3{3000, 3000, 1}, quad{})
			y.setSun(30, 60)
			test(t, y)
		})
	}
	run("agree with rays to the sun", raysToTheSun)
	run("every layer holds the floor", everyLayerHoldsTheFloor)
	run("no acne at any height of the sun", noAcne)
	run("no gap under a box in any cascade", noGap)
	run("no strip between cascades", noStrip)
	run("what casts", whatCasts)
	run("any settings draw", anySettings)
}

// yard is a white floor at y = 0, under a sun.
type yard struct {
	*lab
	sun    entity.ID
	toSun  mgl32.Vec3
	boxes  []geom.Box
	pixels []mgl32.Vec3
}

// sheet spawns a quad that faces up.
func (y *yard) sheet(position, scale mgl32.Vec3, q quad) {
	y.quad(pose(position, scale, -90, mgl32.Vec3{1, 0, 0}), q)
}

func (y *yard) addBox(center, size mgl32.Vec3) {
	y.cube(center, size, engine.DefaultStyle())
	y.boxes = append(y.boxes, geom.Box{Min: center.Sub(size.Mul(0.5)), Max: center.Add(size.Mul(0.5))})
}

// setSun takes degrees, measured as a camera's pitch and yaw are.
func (y *yard) setSun(elevation, bearing float32) {
	y.Remove(y.sun)
	y.toSun = (&render.Camera{Yaw: bearing, Pitch: elevation}).Forward()
	y.sun = y.Sun(y.toSun.Mul(-1))
}

func (y *yard) draw() { y.pixels = y.Light() }

// lit returns the fraction of the sunlight that reached the floor at a pixel.
func (y *yard) lit(px, py int) float32 { return y.pixels[py*y.width+px].Y() / y.toSun.Y() }

func (y *yard) litAt(point mgl32.Vec3) float32 {
	at, _ := geom.Project(y.Camera.WorldToClip(y.aspect()), point)
	require.True(y.T, min(at.X(), at.Y()) > 0 && max(at.X(), at.Y()) < 1, "%v is out of view.", point)
	return y.lit(int(at.X()*float32(y.width)), int(at.Y()*float32(y.height)))
}

func (y *yard) blocked(ray geom.Ray) bool {
	return slices.ContainsFunc(y.boxes, func(box geom.Box) bool {
		_, hit := ray.HitBox(box)
		return hit
	})
}

// drawFloor draws, and calls visit for each pixel that shows the floor, short of the final fade.
func (y *yard) drawFloor(visit func(point mgl32.Vec3, cascade int, lit float32)) {
	y.draw()
	for i := range y.pixels {
		px, py := i%y.width, i/y.width
		ray := y.ray(px, py)
		ray.Direction = ray.Direction.Mul(-ray.Origin.Y() / ray.Direction.Y())
		depth := ray.At(1).Sub(y.Camera.Position).Dot(y.Camera.Forward())
		if depth <= 0 || depth >= y.Shadows.Distance*(1-render.BlendFraction) || y.blocked(ray) {
			continue
		}
		for cascade := range render.MaxCascades {
			if _, end, _ := y.View().Cascade(cascade); depth < end {
				visit(ray.At(1), cascade, y.lit(px, py))
				break
			}
		}
	}
}

func raysToTheSun(t *testing.T, y *yard) {
	y.Camera = render.NewCamera(mgl32.Vec3{0, 1.7, 0}, 0, -12)
	for i := range 40 { // further boxes are bigger, and every other one floats
		distance := 2.5 * pow(1.095, float32(i))
		size := distance / 7
		y.addBox(mgl32.Vec3{distance * geom.Sin(2.4*float32(i)), size * (0.5 + float32(i%2)), -distance}, white.Mul(size))
	}
	var total, agreed, shadowed [render.MaxCascades]float32
	y.drawFloor(func(point mgl32.Vec3, cascade int, lit float32) {
		inShadow := func(dx, dz float32) bool {
			return y.blocked(geom.Ray{Origin: point.Add(mgl32.Vec3{dx, 0, dz}), Direction: y.toSun.Mul(500)})
		}
		_, _, texel := y.View().Cascade(cascade)
		want, edge := inShadow(0, 0), 8*texel
		if want == inShadow(edge, edge) && want == inShadow(edge, -edge) && want == inShadow(-edge, edge) && want == inShadow(-edge, -edge) {
			total[cascade]++
			shadowed[cascade] += render.BoolToFloat(want)
			agreed[cascade] += render.BoolToFloat(want == (lit < 0.5))
		}
	})
	for i := range total {
		assert.GreaterOrEqual(t, agreed[i]/total[i], float32(0.99), "cascade %d", i)
		assert.Greater(t, min(shadowed[i], total[i]-shadowed[i]), float32(10), "Cascade %d must have both light and shadow.", i)
	}
}

func everyLayerHoldsTheFloor(t *testing.T, y *yard) {
	if y.Screen.Device.Limits.DepthFormat != vk.FormatD32Sfloat {
		t.Skip("Depth is not stored as floats.")
	}
	const side = 128
	y.Shadows.Resolution, y.Shadows.Bias = side, false
	for layer, elevation := range []float32{5, 10, 30, 60} {
		y.setSun(elevation, 60)
		y.Debug = render.DebugOptions{ShowShadowMap: true, ShadowLayer: layer}
		shot, depths := y.Draw(0), make([]float32, render.MaxCascades*side*side)
		require.NoError(t, y.Screen.Device.ReadImage(y.View().ShadowMap.Image, 0, gpu.SliceBytes(depths)))
		toClip, _, _ := y.View().Cascade(layer)
		toWorld, _ := geom.Inverse(toClip)
		for i, depth := range depths[layer*side*side:][:side*side] {
			at := mgl32.Vec2{(float32(i%side) + 0.5) / side, (float32(i/side) + 0.5) / side}
			low, high := geom.Unproject(toWorld, at.Vec3(0)).Y(), geom.Unproject(toWorld, at.Vec3(1)).Y()
			require.InDelta(t, low/(low-high), depth, 1e-3, "layer %d, texel %d", layer, i)
		}
		// The inset is 38 pixels high. At its top is the floor that is furthest from the sun.
		top, bottom := shot.NRGBAAt(y.width-19, 1), shot.NRGBAAt(y.width-19, 36)
		assert.Equal(t, top.R, top.B, "A texel that was drawn is grey.")
		assert.Less(t, top.R, uint8(60))
		assert.Greater(t, bottom.R, uint8(220))
	}
}

func noAcne(t *testing.T, y *yard) {
	darkest := func() float32 {
		least := float32(math.Inf(1))
		y.drawFloor(func(_ mgl32.Vec3, _ int, lit float32) { least = min(least, lit) })
		return least
	}
	for i, elevation := range []float32{5, 10, 20, 45, 70, 89, 90} {
		y.setSun(elevation, 50*float32(i))
		y.Shadows.FilterSize = []int{3, 7, 1}[i%3]
		assert.InDelta(t, 1, darkest(), 0.03, "at %v degrees", elevation)
	}
	y.setSun(20, 0)
	y.Shadows.Bias = false
	assert.Less(t, darkest(), float32(0.8), "Without bias there is acne.")
}

func noGap(t *testing.T, y *yard) {
	y.Camera = render.NewCamera(mgl32.Vec3{0, 1, 0}, 0, 0)
	y.draw()
	y.Debug.FreezeCulling = true // the cascades stay while the camera goes to look
	y.turnOff("frustum", "occlusion")
	for cascade, distance := range []float32{2.5, 7, 18, 60} {
		_, _, texel := y.View().Cascade(cascade)
		y.addBox(mgl32.Vec3{0, 4 * texel, -distance - 8*texel}, mgl32.Vec3{16, 8, 16}.Mul(texel))
		y.Camera = render.NewCamera(mgl32.Vec3{0, 20 * texel, -distance + 12*texel}, 0, -60)
		y.setSun([]float32{30, 5, 30, 30}[cascade], 0)
		y.draw()
		assert.Less(t, y.litAt(mgl32.Vec3{0, 0, -distance + texel}), float32(0.05), "a texel from a box 8 texels high, in cascade %d", cascade)
		assert.Greater(t, y.litAt(mgl32.Vec3{14 * texel, 0, -distance + texel}), float32(0.95), "beside the box, in cascade %d", cascade)
	}
}

func noStrip(t *testing.T, y *yard) {
	y.Camera = render.NewCamera(mgl32.Vec3{0, 1, 0}, 20, -12)
	y.sheet(mgl32.Vec3{0, 200, 0}, mgl32.Vec3{2000, 2000, 1}, quad{}) // a roof, beyond the near cascades' depth range
	var seen [render.MaxCascades]int
	y.drawFloor(func(point mgl32.Vec3, cascade int, lit float32) {
		seen[cascade]++
		require.Less(t, lit, float32(0.01), "at %v", point)
	})
	assert.NotContains(t, seen, 0)
}

func whatCasts(t *testing.T, y *yard) {
	halves := image.NewNRGBA(image.Rect(0, 0, 64, 1))
	copy(halves.Pix[128:], bytes.Repeat([]byte{255}, 128))
	y.setSun(45, 180) // behind the camera, so every caster is out of view
	over := func(x, up float32) mgl32.Vec3 { return mgl32.Vec3{x, up, up - 8} }
	y.addBox(over(-7.5, 12), white)
	y.addBox(over(-5, 200), white)
	y.sheet(over(-2.5, 6), mgl32.Vec3{1, 1, -1}, quad{}) // mirrored, and facing away from the sun
	y.sheet(over(1, 6), mgl32.Vec3{1.5, 1, 1}, quad{material: `"alphaMode": "MASK",`, pbr: `"baseColorTexture": {"index": 0},`, image: halves})
	y.cube(over(5, 6), white, engine.Style{Tint: white.Vec4(1), CastsShadow: false})
	y.draw()
	for x, want := range map[float32]float64{-7.5: 0, -5: 0, -2.5: 0, 0.3: 1, 1.7: 0, 5: 1} {
		assert.InDelta(t, want, y.litAt(mgl32.Vec3{x, 0, -8}), 0.03, "at x = %v", x)
	}
}

func anySettings(t *testing.T, y *yard) {
	y.Debug = render.DebugOptions{ShowShadowMap: true, ShadowLayer: 3, TintCascades: true}
	for _, y.Shadows = range []render.ShadowSettings{{}, {Cascades: 99, SplitWeight: -3, Distance: -1, Resolution: 300, FilterSize: 99, NormalBias: 1e9, Bias: true}} {
		y.draw()
		assert.InDelta(t, 1, y.lit(10, y.height-10), 0.03, "The floor is lit beyond the end of the shadows.")
	}
}
