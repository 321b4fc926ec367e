package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayouts(t *testing.T) {
	rendertest.AssertLayout[shadowUniform](t, shaders.File("mesh.frag"), "Shadows")
	rendertest.AssertLayout[casterConstants](t, shaders.File("shadow.vert"), "Caster")
}

const width, height = 384, 128 // wide, where a gap between cascades would show

// yard is a white floor at y = 0 under a sun that lights it to exactly 0.5.
type yard struct {
	*App
	t        *testing.T
	screen   *rendertest.Screen
	renderer *Renderer
	sun      entity.ID
	toSun    mgl32.Vec3
	boxes    []geom.Box
	shot     *image.NRGBA
}

const floorOBJ = "mtllib sheet.mtl\nusemtl m\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nv -1 0 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"

func newYard(t *testing.T) *yard {
	y := &yard{t: t, screen: rendertest.NewScreen(t, width, height)}
	assets, err := NewAssets(y.screen.Device, asset.Config{Builtin: yardFiles(t)})
	require.NoError(t, err)
	t.Cleanup(assets.Destroy)
	y.renderer, err = NewRenderer(y.screen.Device, y.screen.Frames.Format(), assets.Factory)
	require.NoError(t, err)
	t.Cleanup(y.renderer.Destroy)
	y.App = NewApp(NewCamera(mgl32.Vec3{0, 3, 0}, 0, -15), &input.State{}, assets)
	t.Cleanup(y.Scene.Clear)
	y.Aspect, y.Camera.FieldOfView = float32(width)/height, 45
	y.Scene.Shadows.Resolution, y.Scene.Shadows.Distance = 1024, 100

	y.add("floor.obj", mgl32.Vec3{}, mgl32.Vec3{3000, 1, 3000})
	y.sun = y.Scene.Spawn(entity.None, geom.Identity())
	y.Scene.ApplyQueues()
	y.setSun(30, 60)
	return y
}

// yardFiles are a cube, a one-sided sheet, and a sheet whose half towards -X is cut out.
func yardFiles(t *testing.T) fstest.MapFS {
	cube, err := fs.ReadFile(courtyard.Files(), "cube.obj")
	require.NoError(t, err)
	halves := image.NewNRGBA(image.Rect(0, 0, 64, 1))
	for i := len(halves.Pix) / 2; i < len(halves.Pix); i++ {
		halves.Pix[i] = 0xff
	}
	var mask bytes.Buffer
	require.NoError(t, png.Encode(&mask, halves))
	return fstest.MapFS{
		"cube.obj": {Data: cube}, "cube.mtl": {Data: []byte("newmtl plain\nKd 1 1 1")}, "mask.png": {Data: mask.Bytes()},
		"floor.obj": {Data: []byte(floorOBJ)}, "sheet.mtl": {Data: []byte("newmtl m\nKd 1 1 1\nKs 0 0 0")},
		"cut.obj": {Data: []byte(strings.Replace(floorOBJ, "sheet", "cut", 1))}, "cut.mtl": {Data: []byte("newmtl m\nmap_Kd mask.png\nmap_d mask.png")},
	}
}

func (y *yard) add(file string, position, scale mgl32.Vec3) entity.ID {
	at := geom.Transform{Position: position, Rotation: mgl32.QuatIdent(), Scale: scale}
	return y.Scene.Spawn(entity.None, at, With(Model{File: y.Assets.File(asset.BuiltinPrefix + file), Style: defaultStyle}))
}

func (y *yard) addBox(center, size mgl32.Vec3) {
	y.add("cube.obj", center, size)
	y.boxes = append(y.boxes, geom.Box{Min: center.Sub(size.Mul(0.5)), Max: center.Add(size.Mul(0.5))})
}

// setSun takes degrees, measured as a camera's pitch and yaw are.
func (y *yard) setSun(elevation, bearing float32) {
	y.toSun = (&Camera{Yaw: bearing, Pitch: elevation}).Forward()
	y.Scene.Entities.SetLocal(y.sun, facing(mgl32.Vec3{}, y.toSun.Mul(-1)))
	light := DirectionalLight{LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: 0.5 / y.toSun.Y(), Diffuse: 1}}
	entity.TableOf[DirectionalLight](y.Scene.Entities).Set(y.sun, light)
}

func (y *yard) draw() {
	require.NoError(y.t, finishLoading(y.App))
	drawListSystem(y.App, 0)
	shadowSystem(y.App, 0)
	y.shot = y.screen.Draw(func(frame *gpu.Frame) error { return y.renderer.Draw(frame, &y.DrawList) })
}

// lit returns the fraction of sunlight that reached the floor at a pixel.
func (y *yard) lit(px, py int) float32 {
	return 2 * picture.ToLinear(float32(y.shot.NRGBAAt(px, py).G)/255)
}

func (y *yard) litAt(point mgl32.Vec3) float32 {
	at, _ := geom.Project(y.Camera.Projection(y.Aspect).Mul4(y.Camera.View()), point)
	require.True(y.t, min(at.X(), at.Y()) > 0 && max(at.X(), at.Y()) < 1, "%v is out of view", point)
	return y.lit(int(at.X()*width), int(at.Y()*height))
}

func (y *yard) blocked(ray geom.Ray) bool {
	return slices.ContainsFunc(y.boxes, func(box geom.Box) bool {
		_, hit := ray.HitBox(box)
		return hit
	})
}

// floorPixels calls visit for each pixel that shows floor, short of the final fade.
func (y *yard) floorPixels(visit func(point mgl32.Vec3, cascade int, lit float32)) {
	u := &y.DrawList.Shadows.uniform
	for py := range height {
		for px := range width {
			ray := y.Camera.Ray(mgl32.Vec2{(float32(px) + 0.5) / width, (float32(py) + 0.5) / height}, y.Aspect)
			ray.Direction = ray.Direction.Mul(-ray.Origin.Y() / ray.Direction.Y())
			point := ray.At(1)
			depth := point.Sub(y.Camera.Position).Dot(y.Camera.Forward())
			if depth > 0 && depth < y.Scene.Shadows.Distance*(1-blendFraction) && !y.blocked(ray) {
				visit(point, slices.IndexFunc(u.Ends[:], func(end float32) bool { return depth < end }), y.lit(px, py))
			}
		}
	}
}

func TestShadowsAgreeWithRaysToTheSun(t *testing.T) {
	y := newYard(t)
	y.Camera = NewCamera(mgl32.Vec3{0, 1.7, 0}, 0, -12)
	for i := range 40 { // further boxes are bigger, and every other one floats
		distance := 2.5 * float32(math.Pow(1.095, float64(i)))
		size := distance / 7
		y.addBox(mgl32.Vec3{distance * geom.Sin(2.4*float32(i)), size * (0.5 + float32(i%2)), -distance}, mgl32.Vec3{size, size, size})
	}
	y.draw()

	var total, agreed, shadowed [maxCascades]float64
	y.floorPixels(func(point mgl32.Vec3, cascade int, lit float32) {
		inShadow := func(dx, dz float32) bool {
			return y.blocked(geom.Ray{Origin: point.Add(mgl32.Vec3{dx, 0, dz}), Direction: y.toSun.Mul(500)})
		}
		want, edge := inShadow(0, 0), 8*y.DrawList.Shadows.uniform.Texels[cascade]
		if want != inShadow(edge, edge) || want != inShadow(edge, -edge) || want != inShadow(-edge, edge) || want != inShadow(-edge, -edge) {
			return
		}
		total[cascade]++
		if want {
			shadowed[cascade]++
		}
		if want == (lit < 0.5) {
			agreed[cascade]++
		}
	})
	for i := range total {
		t.Logf("cascade %d: %.0f of %.0f points agree; %.0f are in shadow", i, agreed[i], total[i], shadowed[i])
		assert.GreaterOrEqual(t, agreed[i]/total[i], 0.99)
		assert.Greater(t, min(shadowed[i], total[i]-shadowed[i]), 20.0, "both answers are tested")
	}
}

func TestEveryLayerHoldsTheFloor(t *testing.T) {
	y := newYard(t)
	if y.screen.Device.Limits.DepthFormat != vk.FormatD32Sfloat {
		t.Skip("depth is not stored as floats")
	}
	const side = 128
	y.Scene.Shadows.Resolution, y.Scene.Shadows.Bias = side, false
	for layer := range maxCascades {
		y.setSun([]float32{5, 10, 30, 60}[layer], 60)
		y.ShadowViews = shadowViews(fmt.Sprint("depth", layer))
		y.draw()
		depths := make([]float32, maxCascades*side*side)
		require.NoError(t, y.screen.Device.ReadImage(y.renderer.shadows.depth, 0, gpu.SliceBytes(depths)))
		toWorld, _ := geom.Inverse(y.DrawList.Shadows.uniform.Matrices[layer])
		for i, depth := range depths[layer*side*side:][:side*side] {
			at := mgl32.Vec2{(float32(i%side) + 0.5) / side, (float32(i/side) + 0.5) / side}
			low, high := geom.Unproject(toWorld, at.Vec3(0)).Y(), geom.Unproject(toWorld, at.Vec3(1)).Y()
			require.InDelta(t, low/(low-high), depth, 1e-3, "layer %d, texel %d", layer, i)
		}
		// The view runs from y = 0 to 51. The top of the map is the floor furthest from the sun.
		top, bottom := y.shot.NRGBAAt(width-25, 2), y.shot.NRGBAAt(width-25, 48)
		assert.Equal(t, top.R, top.B, "grey, not the blue of an empty texel")
		assert.Less(t, top.R, uint8(60))
		assert.Greater(t, bottom.R, uint8(220))
	}
}

func TestNoAcneAtAnyHeightOfTheSun(t *testing.T) {
	y := newYard(t)
	darkest := func() float32 {
		y.draw()
		least := float32(1)
		y.floorPixels(func(_ mgl32.Vec3, _ int, lit float32) { least = min(least, lit) })
		return least
	}
	for i, elevation := range []float32{5, 10, 20, 45, 70, 89, 90} {
		y.setSun(elevation, 50*float32(i))
		y.Scene.Shadows.FilterSize = []int{3, 7, 1}[i%3]
		assert.Greater(t, darkest(), float32(0.97), "at %v degrees", elevation)
	}
	y.setSun(20, 0)
	y.Scene.Shadows.Bias = false
	assert.Less(t, darkest(), float32(0.8), "without bias there is acne")
}

func TestNoGapUnderARestingBox(t *testing.T) {
	y := newYard(t)
	y.addBox(mgl32.Vec3{0, 0.5, -2.5}, mgl32.Vec3{1, 1, 1})
	y.Camera = NewCamera(mgl32.Vec3{0, 0.3, -1.6}, 0, -37) // a pixel is about 3 mm
	for _, elevation := range []float32{5, 30, 70} {
		y.setSun(elevation, 0)
		y.draw()
		assert.Less(t, y.litAt(mgl32.Vec3{0, 0, -2 + y.DrawList.Shadows.uniform.Texels[0]}), float32(0.05), "a texel from the foot, at %v degrees", elevation)
	}
}

func TestNoGapInAnyCascade(t *testing.T) {
	y := newYard(t)
	y.setSun(30, 0)
	y.Overlays.Freeze, y.CullCamera = true, NewCamera(mgl32.Vec3{0, 1, 0}, 0, 0) // the cascades stay while we go and look
	for cascade, distance := range []float32{2.5, 7, 18, 60} {
		texel := fitCascade(cascade, y.Scene.Shadows, &y.CullCamera, y.Aspect, y.toSun).Texel
		y.addBox(mgl32.Vec3{0, 4 * texel, -distance - 8*texel}, mgl32.Vec3{16, 8, 16}.Mul(texel))
		y.Camera = NewCamera(mgl32.Vec3{0, 20 * texel, -distance + 12*texel}, 0, -60)
		y.draw()
		assert.Less(t, y.litAt(mgl32.Vec3{0, 0, -distance + texel}), float32(0.05), "a box 8 texels high, in cascade %d", cascade)
		assert.Greater(t, y.litAt(mgl32.Vec3{14 * texel, 0, -distance + texel}), float32(0.95), "beside it")
	}
}

func TestCullingCastersChangesNothing(t *testing.T) {
	y := newYard(t)
	for i := range 60 {
		n := float32(i)
		y.addBox(mgl32.Vec3{geom.Sin(2.4 * n), 0.1 * float32(i%4), geom.Cos(2.4 * n)}.Mul(4+n*n/15), mgl32.Vec3{2, 2, 2})
	}
	y.draw()
	var all []Object
	for id, meshRenderer := range entity.TableOf[MeshRenderer](y.Scene.Entities).All() {
		all = append(all, Object{Mesh: meshRenderer.Mesh.Value, Material: meshRenderer.Material.Value, Model: y.Scene.Entities.Matrix(id)})
	}
	require.Less(t, len(y.DrawList.Shadows.Casters[0]), len(all)/2)
	y.DrawList.Shadows.Casters = [maxCascades][]Object{all, all, all, all}
	unculled := y.screen.Draw(func(frame *gpu.Frame) error { return y.renderer.Draw(frame, &y.DrawList) })
	assert.True(t, bytes.Equal(y.shot.Pix, unculled.Pix))
}

func TestNoStripBetweenCascades(t *testing.T) {
	y := newYard(t)
	y.Camera = NewCamera(mgl32.Vec3{0, 1, 0}, 20, -12)
	y.add("floor.obj", mgl32.Vec3{0, 200, 0}, mgl32.Vec3{2000, 1, 2000}) // a roof, beyond the near cascades' depth range
	y.draw()
	var seen [maxCascades]int
	y.floorPixels(func(point mgl32.Vec3, cascade int, lit float32) {
		seen[cascade]++
		require.Less(t, lit, float32(0.01), "at %v", point)
	})
	assert.NotContains(t, seen, 0)
}

func TestWhatCasts(t *testing.T) {
	y := newYard(t)
	y.setSun(45, 180) // behind the camera
	over := func(x, up float32) mgl32.Vec3 { return mgl32.Vec3{x, up, up - 8} }
	one := mgl32.Vec3{1, 1, 1}
	y.addBox(over(-7.5, 12), one)
	y.addBox(over(-5, 200), one)
	y.add("floor.obj", over(-2.5, 6), mgl32.Vec3{1, -1, 1}) // mirrored, and facing away from the sun
	y.add("cut.obj", over(1, 6), mgl32.Vec3{1.5, 1, 1})
	y.Scene.Spawn(entity.None, geom.At(over(5, 6)), With(Model{File: y.Assets.File("builtin:cube.obj")}))
	y.draw()
	for x, want := range map[float32]float64{-7.5: 0, -5: 0, -2.5: 0, 0.3: 1, 1.7: 0, 5: 1} {
		assert.InDelta(t, want, y.litAt(mgl32.Vec3{x, 0, -8}), 0.03, "at x = %v", x)
	}
}

func TestShadowsDoNotCrawl(t *testing.T) {
	direction, settings := mgl32.Vec3{1, -0.7, 0.4}, defaultShadows
	for _, out := range []float32{0, 2000} {
		fixed := mgl32.Vec3{out + 1, 0, out - 3}
		// drift is how far the point moves within its texel, as the camera moves and turns.
		drift := func(cascade int) (worst float64) {
			var first mgl32.Vec3
			for step := range 50 {
				n := float32(step)
				camera := NewCamera(mgl32.Vec3{out + 0.013*n, 2 + 0.007*n, out}, 7*n, -n/2)
				at, _ := geom.Project(fitCascade(cascade, settings, &camera, 2, direction).Matrix, fixed)
				if step == 0 {
					first = at
				}
				for _, moved := range at.Sub(first).Vec2() {
					worst = max(worst, math.Abs(math.Remainder(float64(moved)*float64(settings.Resolution), 1)))
				}
			}
			return worst
		}
		for cascade := range maxCascades {
			settings.Snap = true
			assert.Less(t, drift(cascade), 0.01+float64(out)/25000, "cascade %d, %v m out", cascade, out) // floats are coarser there
			settings.Snap = false
			assert.Greater(t, drift(cascade), 0.3)
		}
	}
}

func TestAnySettingsDraw(t *testing.T) {
	y := newYard(t)
	for _, settings := range []ShadowSettings{{}, {Cascades: 99, SplitWeight: -3, Distance: -1, Resolution: 300, FilterSize: 99, NormalBias: 1e9, Bias: true}} {
		y.Scene.Shadows, y.ShadowViews = settings, ShadowViews{Map: true, Layer: 3, Tint: true}
		y.draw()
		assert.InDelta(t, 1, y.lit(10, height-10), 0.03, "beyond the shadows' end")
	}
}
