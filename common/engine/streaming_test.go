package engine_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/picture"
)

var streaming = engine.Options{HotReload: true, Streaming: true}

// paintLarge writes a square picture of one colour.
func (l assetLab) paintLarge(name string, side int, c [3]uint8) {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(color.NRGBA{c[0], c[1], c[2], 255}), image.Point{}, draw.Src)
	require.NoError(l.T, picture.Save(l.path(name), pixels))
}

// writeGrid writes the model of writeQuad, cut into side by side squares, with a larger picture.
func (l assetLab) writeGrid(name string, side, pictureSide int) string {
	path := l.writeQuad(name)
	l.paintLarge(name+".png", pictureSide, redTexel)
	obj := []byte("mtllib " + name + ".mtl\nusemtl m\nvn 0 0 1\n")
	for i := range (side + 1) * (side + 1) {
		u, v := float32(i%(side+1))/float32(side), float32(i/(side+1))/float32(side)
		obj = fmt.Appendf(obj, "v %g %g 0\nvt %g %g\n", 2*u-1, 2*v-1, u, v)
	}
	for i := range side * side {
		corner := 1 + i + i/side
		obj = fmt.Appendf(obj, "f %[1]d/%[1]d/1 %[2]d/%[2]d/1 %[3]d/%[3]d/1 %[4]d/%[4]d/1\n", corner, corner+1, corner+side+2, corner+side+1)
	}
	l.write(name+".obj", string(obj))
	return path
}

// frame draws as a window does, without waiting for assets, and returns the colour in the middle. It checks the budget.
func (l assetLab) frame() [3]uint8 {
	l.T.Helper()
	before := l.Screen.Device.UploadedBytes()
	l.Step(0)
	pixel := l.Screen.Draw(l.View().Draw).NRGBAAt(8, 8)
	require.LessOrEqual(l.T, l.Screen.Device.UploadedBytes()-before, uint64(engine.UploadBudget))
	return [3]uint8{pixel.R, pixel.G, pixel.B}
}

// changes draws until the picture goes from one colour to another with nothing in between, and returns how many frames that took.
func (l assetLab) changes(from, to [3]uint8) (frames int) {
	l.T.Helper()
	deadline := time.Now().Add(time.Minute)
	for shown := l.frame(); shown != to; shown = l.frame() {
		require.Equal(l.T, from, shown, "frame %d", frames)
		require.True(l.T, time.Now().Before(deadline), "Gave up waiting for %v.", to)
		frames++
	}
	return frames
}

func TestALargeModelArrivesWholeWithinTheBudget(t *testing.T) {
	const side, pictureSide = 300, 2048
	const bytes = (side+1)*(side+1)*44 + side*side*6*4 + pictureSide*pictureSide*4
	l, messages := newAssetLabWith(t, streaming), notice.Count()
	l.Spawn(entity.None, geom.Identity(), l.Model(l.writeGrid("a", side, pictureSide)))
	l.ApplyQueues()
	l.Assets.Library.Wait()
	frames := l.changes([3]uint8{}, redTexel)
	assert.GreaterOrEqual(t, frames, bytes/engine.UploadBudget)
	assert.LessOrEqual(t, frames, 2*bytes/engine.UploadBudget)

	before := l.Screen.Device.UploadedBytes()
	l.paintLarge("a.png", pictureSide, greenTexel)
	l.changes(redTexel, greenTexel)
	assert.InDelta(t, pictureSide*pictureSide*4, l.Screen.Device.UploadedBytes()-before, 1024, "The mesh is not uploaded again.")
	assert.Equal(t, messages, notice.Count())
}

func TestASmallAssetDoesNotWaitBehindALargeOne(t *testing.T) {
	l := newAssetLabWith(t, streaming)
	l.paintLarge("large.png", 2048, redTexel)
	l.Preload(l.path("large.png"), engine.CubeFile)
	l.Load()
	large := l.Assets.Textures.Acquire(engine.TextureKey{Ref: l.ref("large.png"), Space: gpu.SRGB})
	defer large.Release()
	l.Box(mgl32.Vec3{-1, -1, -1}, mgl32.Vec3{1, 1, 1}, engine.DefaultStyle())
	assert.Equal(t, [3]uint8{255, 255, 255}, l.frame())
	assert.Nil(t, large.Value)

	linear := l.Assets.Textures.Acquire(engine.TextureKey{Ref: l.ref("large.png"), Space: gpu.Linear}) // This one must be decoded again.
	defer linear.Release()
	l.Load()
	assert.NotNil(t, large.Value, "WaitForAssets ignores the budget.")
	assert.NotNil(t, linear.Value)
}

// The lab's end checks that the upload which is cut short by closing leaks nothing either.
func TestAnUploadThatNobodyWantsIsDropped(t *testing.T) {
	l := newAssetLabWith(t, streaming)
	path, device := l.writeGrid("a", 1, 2048), l.Screen.Device
	begin := func() entity.ID {
		id := l.Spawn(entity.None, geom.Identity(), l.Model(path))
		l.ApplyQueues()
		l.Assets.Library.Wait()
		l.frame()
		require.Zero(t, l.frame())
		return id
	}
	id := begin()
	used, uploaded := device.MemoryUse().Used, device.UploadedBytes()
	l.Remove(id)
	l.ApplyQueues()
	l.frame()
	require.NoError(t, device.WaitIdle())
	assert.Equal(t, uploaded, device.UploadedBytes())
	assert.Less(t, device.MemoryUse().Used, used-2048*2048*4)
	assert.Empty(t, maps.Collect(l.Assets.Files.All()))
	begin()
}

func TestAModelAppearsThoughItsPictureFailsInTheQueue(t *testing.T) {
	l := newAssetLabWith(t, streaming)
	path, obj := l.writeQuad("a"), ""
	for i := range 150 { // These parts are out of sight, and spend the first frame's budget.
		obj += fmt.Sprintf("o part%d\nv 0 0 9\nv 1 0 9\nv 0 %[1]d 10\nf -3 -2 -1\n", i)
	}
	l.write("a.obj", "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\n"+obj+"o last\nusemtl m\nf 1 2 3\n")
	l.Screen.Device.Limits.MaxImageSize = 512
	l.paintLarge("a.png", 513, redTexel)
	l.Spawn(entity.None, geom.Identity(), l.Model(path))
	l.ApplyQueues()
	l.Assets.Library.Wait()
	for range 5 {
		l.frame()
	}
	assert.NotZero(t, l.frame(), "A placeholder stands in for the picture.")
}

const paintedSurface = "Surface surface(Point p, float time) {\nSurface s = standardSurface(p);\ns.diffuse = %s;\nreturn s; }"

func TestAProgramTakesOverOnlyWhenItsPipelinesAreBuilt(t *testing.T) {
	l, white := newAssetLabWith(t, streaming), [3]uint8{255, 255, 255}
	l.write("paint.glsl", fmt.Sprintf(paintedSurface, "vec3(0, 0, 1)"))
	l.Place(l.ref("paint.glsl"), entity.None, mgl32.Vec3{0, -0.5, 0})
	l.Load()
	l.Document.Select(entity.None) // A selected object glows.
	assert.Positive(t, l.changes(white, blueTexel), "The standard program stands in at first.")

	before := notice.Count()
	l.write("paint.glsl", fmt.Sprintf(paintedSurface, "mistake"))
	for deadline := time.Now().Add(time.Minute); notice.Count() == before && time.Now().Before(deadline); {
		require.Equal(t, blueTexel, l.frame())
	}
	assert.Contains(t, notice.Recent()[len(notice.Recent())-1].Text, "paint.glsl:3: error")

	l.write("paint.glsl", fmt.Sprintf(paintedSurface, "vec3(1, 0, 0)"))
	l.changes(blueTexel, redTexel)
	assert.Equal(t, before+1, notice.Count())
}

func TestARequiredProgramThatDoesNotCompileIsAnError(t *testing.T) {
	for _, options := range []engine.Options{{}, streaming} {
		l := newAssetLabWith(t, options)
		l.write("paint.glsl", fmt.Sprintf(paintedSurface, "mistake"))
		l.Place(l.ref("paint.glsl"), entity.None, mgl32.Vec3{})
		require.NoError(t, l.Assets.Require(l.path("paint.glsl"), l.Assets.Library.Kind(l.ref("paint.glsl").File)))
		assert.ErrorContains(t, l.WaitForAssets(), "paint.glsl:3: error")
	}
}

// BenchmarkArrival reports the longest that one frame spends on updating and recording while an asset
// arrives in a running scene, and how many frames the asset takes to appear once it is imported.
func BenchmarkArrival(b *testing.B) {
	for _, kind := range []string{"model", "picture", "shader"} {
		for _, streaming := range []bool{false, true} {
			b.Run(fmt.Sprintf("%s/streaming=%v", kind, streaming), func(b *testing.B) {
				l := newAssetLabWith(b, engine.Options{Streaming: streaming})
				name, want := "a.obj", redTexel
				switch kind {
				case "model":
					l.writeGrid("a", 708, 1)
				case "picture":
					l.writeGrid("a", 1, 4096)
				default:
					name = "a.glsl"
					l.write(name, fmt.Sprintf(paintedSurface, "vec3(1, 0, 0)"))
				}
				// The scene is drawing something already, so the cost of its first frames is left out.
				l.Spawn(entity.None, geom.At(mgl32.Vec3{0, 9, 0}), l.Model(l.writeQuad("first")))
				l.Draw(0)
				l.Draw(0)
				var worst time.Duration
				frames := 0
				for b.Loop() {
					id := l.Place(l.ref(name), entity.None, mgl32.Vec3{0, -0.5, 0})
					l.Document.Update()
					l.Document.Select(entity.None)
					l.Assets.Library.Wait()
					longest, count := l.timeFramesUntil(want)
					worst, frames = worst+longest, frames+count
					l.Document.Delete(id)
					l.Draw(0)
				}
				b.ReportMetric(worst.Seconds()*1000/float64(b.N), "worst-ms")
				b.ReportMetric(float64(frames)/float64(b.N), "frames")
			})
		}
	}
}

// timeFramesUntil draws at most 60 frames a second until the middle has some colour. It leaves out the time for which the GPU draws.
func (l assetLab) timeFramesUntil(want [3]uint8) (worst time.Duration, frames int) {
	tick := time.NewTicker(time.Second / 60)
	defer tick.Stop()
	for pixel := (color.NRGBA{}); [3]uint8{pixel.R, pixel.G, pixel.B} != want; frames++ {
		<-tick.C
		start := time.Now()
		l.Step(0)
		spent := time.Since(start)
		pixel = l.Screen.Draw(func(frame *gpu.Frame) error {
			start := time.Now()
			err := l.View().Draw(frame)
			spent += time.Since(start)
			return err
		}).NRGBAAt(8, 8)
		worst = max(worst, spent)
	}
	return worst, frames
}
