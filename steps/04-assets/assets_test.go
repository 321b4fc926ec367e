package main

import (
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const size = 64

// rig is the step without its window: a camera at z = 4 and an empty assets folder.
type rig struct {
	*App
	t        testing.TB
	dir      string
	screen   *rendertest.Screen
	renderer *Renderer
}

func newRig(t testing.TB) *rig {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	r := &rig{t: t, dir: t.TempDir(), screen: rendertest.NewScreen(t, size, size)}
	assets, err := NewAssets(r.screen.Device, asset.Config{Folder: r.dir, Builtin: courtyard.Files(), Watch: true})
	require.NoError(t, err)
	t.Cleanup(assets.Destroy)
	r.renderer, err = NewRenderer(r.screen.Device, r.screen.Frames.Format(), assets.Factory)
	require.NoError(t, err)
	t.Cleanup(r.renderer.Destroy)
	r.App = NewApp(NewCamera(mgl32.Vec3{0, 0, 4}, 0, 0), &input.State{}, assets)
	t.Cleanup(r.Scene.Clear)
	return r
}

func (r *rig) path(name string) string { return r.dir + "/" + name }

// write saves by renaming, as most programs do.
func (r *rig) write(name, text string) {
	require.NoError(r.t, os.WriteFile(r.path(".saving"), []byte(text), 0o600))
	require.NoError(r.t, os.Rename(r.path(".saving"), r.path(name)))
}

func (r *rig) paint(name string, red, green, blue uint8) {
	require.NoError(r.t, picture.Save(r.path(name), picture.Solid(red, green, blue)))
}

func (r *rig) spawn(name string, x float32) entity.ID {
	return r.Scene.Spawn(entity.None, geom.At(mgl32.Vec3{x, 0, 0}), With(Model{File: r.Assets.File(r.path(name)), Style: defaultStyle}))
}

// ambient lights the scene so that every surface shows its diffuse colour.
func (r *rig) ambient() {
	r.Scene.Spawn(entity.None, geom.Identity(), With(DirectionalLight{LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Ambient: 1}}))
}

func (r *rig) draw() *image.NRGBA {
	require.NoError(r.t, finishLoading(r.App))
	drawListSystem(r.App, 0)
	return r.screen.Draw(func(frame *gpu.Frame) error { return r.renderer.Draw(frame, &r.DrawList) })
}

func (r *rig) shows(x int, red, green, blue uint8) bool {
	pixel := r.draw().NRGBAAt(x, size/2)
	return pixel.R == red && pixel.G == green && pixel.B == blue
}

// await runs frames until something has happened.
func (r *rig) await(what string, happened func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(10 * time.Millisecond) {
		require.True(r.t, time.Now().Before(deadline), "gave up waiting for %s", what)
		r.draw()
	}
}

const quad = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n"

// writeQuad writes NAME.obj, covered with NAME.png.
func (r *rig) writeQuad(name string) {
	r.write(name+".mtl", "newmtl m\nKd 1 1 1\nmap_Kd "+name+".png\n")
	r.write(name+".obj", "mtllib "+name+".mtl\nusemtl m\n"+quad)
}

func TestIdentityByPathContentAndColourSpace(t *testing.T) {
	r := newRig(t)
	r.paint("a.png", 9, 9, 9)
	r.paint("copy.png", 9, 9, 9)
	require.NoError(t, os.Mkdir(r.path("x"), 0o700))
	texture := func(name string, space gpu.ColorSpace) *Handle[TextureKey, *gpu.Image] {
		h := r.Assets.Textures.Acquire(TextureKey{asset.Ref{File: r.Assets.Library.Resolve(r.path(name))}, space})
		t.Cleanup(h.Release)
		require.NoError(t, finishLoading(r.App))
		require.NotNil(t, h.Value)
		return h
	}
	a := texture("./a.png", gpu.SRGB)
	assert.Same(t, a, texture("x/../a.png", gpu.SRGB))
	assert.NotSame(t, a, texture("copy.png", gpu.SRGB))
	assert.Same(t, a.Value, texture("copy.png", gpu.SRGB).Value)
	assert.Equal(t, vk.FormatR8G8B8A8Unorm, texture("a.png", gpu.Linear).Value.Format)

	requests, loads, saved := r.Assets.Totals()
	assert.Equal(t, []uint64{5, 2, 3 * a.Value.Bytes()}, []uint64{requests, loads, saved})

	path := r.path("x/../a.png")
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		r.Assets.File(path).Release()
		r.Assets.Textures.Acquire(a.Key).Release()
	}))
}

func TestOnlyStorageIsShared(t *testing.T) {
	r := newRig(t)
	r.ambient()
	for _, name := range []string{"left", "right"} {
		r.paint(name+".png", 255, 0, 0)
		r.writeQuad(name)
	}
	r.spawn("left.obj", -1.2)
	r.spawn("right.obj", 1.2)
	require.True(t, r.shows(16, 255, 0, 0) && r.shows(48, 255, 0, 0))
	assert.Len(t, r.Assets.geometry.handles, 1, "one mesh, two materials")
	assert.Len(t, r.Assets.images.handles, 1)

	r.paint("right.png", 0, 255, 0)
	r.await("the new texture", func() bool { return r.shows(48, 0, 255, 0) })
	assert.True(t, r.shows(16, 255, 0, 0))
	assert.EqualValues(t, 1, r.Assets.geometry.Builds, "what did not change was not uploaded again")

	_, _, saved := r.Assets.Totals()
	assert.Equal(t, r.DrawList.Objects[0].Mesh.Bytes(), saved, "only the quad is still shared")

	for _, name := range []string{"right.png", "left.obj"} {
		before := notice.Count()
		r.write(name, "f 1 2")
		r.await("a message", func() bool { return notice.Count() > before })
		assert.Contains(t, notice.Recent()[len(notice.Recent())-1].Text, name)
		assert.True(t, r.shows(16, 255, 0, 0) && r.shows(48, 0, 255, 0), "the old asset stays")
	}

	before := notice.Count()
	r.write("left.obj", "o renamed\n"+quad)
	r.await("the new model", func() bool { return !r.shows(16, 255, 0, 0) && len(r.DrawList.Objects) == 2 })
	r.draw()
	assert.Equal(t, before, notice.Count(), "nobody misses the old mesh")
}

func TestDroppingTwiceSharesAssets(t *testing.T) {
	r := newRig(t)
	r.write("a.obj", quad)
	r.Input.Dropped = []string{r.path("a.obj"), r.path("./a.obj"), r.path("gone.obj"), r.path("a.mtl"), r.path("a.png")}
	spawnKeys()(r.App, 0)
	r.draw()
	require.Len(t, r.DrawList.Objects, 2)
	assert.Equal(t, r.DrawList.Objects[0], r.DrawList.Objects[1])
	assert.Equal(t, 3+2, r.Scene.Entities.Len())
}

func TestACustomSurfaceReloads(t *testing.T) {
	r := newRig(t)
	glowing := func(color string) {
		r.write("glow.glsl", "Surface surface(Point p, float time) {\nSurface s = standardSurface(p);\ns.emission = "+color+";\nreturn s; }")
	}
	glowing("vec3(0, 0, 1)")
	spawnFile(r.App, r.path("glow.glsl"))
	require.True(t, r.shows(32, 0, 0, 255))

	before := notice.Count()
	glowing("mistake")
	r.await("a message", func() bool { return notice.Count() > before })
	assert.Contains(t, notice.Recent()[len(notice.Recent())-1].Text, "glow.glsl:3: error")
	assert.True(t, r.shows(32, 0, 0, 255))
	glowing("vec3(1, 0, 0)")
	r.await("the new program", func() bool { return r.shows(32, 255, 0, 0) })
}

func TestLoadAndReleaseCycles(t *testing.T) {
	r := newRig(t)
	r.paint("a.png", 255, 0, 0)
	r.writeQuad("a")
	cycle := func() {
		id := r.spawn("a.obj", 0)
		r.Scene.Spawn(r.Scene.Entities.Reserve(), geom.Identity(), With(Model{File: r.Assets.File(r.path("a.obj"))})) // an orphan
		require.NoError(t, finishLoading(r.App))
		drawListSystem(r.App, 0)
		require.Len(t, r.DrawList.Objects, 1)
		r.screen.Frame(func(frame *gpu.Frame) error { return r.renderer.Draw(frame, &r.DrawList) })
		r.Scene.Remove(id) // with that frame still in flight
		r.Scene.ApplyQueues()
	}
	settled := func() (int, uint64) {
		require.NoError(t, r.screen.Device.WaitIdle())
		return vk.LiveObjects(), r.screen.Device.MemoryUse().Used
	}
	for range 5 { // pipelines and pools are made on first use
		cycle()
	}
	objects, bytes := settled()
	for range 1000 {
		cycle()
	}
	objectsAfter, bytesAfter := settled()
	assert.Equal(t, objects, objectsAfter)
	assert.Equal(t, bytes, bytesAfter)
	assert.Empty(t, r.Assets.Files.handles)
	assert.EqualValues(t, 1005, r.Assets.geometry.Builds)
}

func BenchmarkRepeatRequest(b *testing.B) {
	r := newRig(b)
	path := filepath.Join(r.dir, "a.obj")
	defer r.Assets.File(path).Release()
	b.ReportAllocs()
	for b.Loop() {
		r.Assets.File(path).Release()
	}
}
