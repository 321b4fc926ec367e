package engine_test

import (
	"fmt"
	"maps"
	"os"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/resource"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/enginetest"
)

// assetLab has an empty assets folder that is watched, and light in which every surface shows its diffuse colour.
type assetLab struct{ *enginetest.Lab }

func newAssetLab(t *testing.T) assetLab { return newAssetLabWith(t, engine.Options{HotReload: true}) }

func newAssetLabWith(t testing.TB, options engine.Options) assetLab {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	l := enginetest.NewWith(t, 16, 16, engine.Config{AssetFolder: t.TempDir(), Options: options})
	ambient := render.LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Ambient: 1}
	l.Spawn(entity.None, geom.Identity(), engine.With(render.DirectionalLight{LightColor: ambient}))
	l.Camera.Position, *l.Switch("shadows"), *l.Switch("occlusion") = mgl32.Vec3{0, 0, 4}, false, false
	return assetLab{l}
}

// path does not clean the name, so that tests can spell one file in several ways.
func (l assetLab) path(name string) string { return l.Engine.AssetFolder + "/" + name }

func (l assetLab) ref(name string) asset.Ref {
	return asset.Ref{File: l.Assets.Library.Resolve(l.path(name))}
}

// write saves by renaming, as most programs do.
func (l assetLab) write(name, text string) {
	require.NoError(l.T, os.WriteFile(l.path(".saving"), []byte(text), 0o600))
	require.NoError(l.T, os.Rename(l.path(".saving"), l.path(name)))
}

func (l assetLab) paint(name string, color [3]uint8) {
	require.NoError(l.T, picture.Save(l.path(name), picture.Solid(color[0], color[1], color[2])))
}

const quadOBJ = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n"

var redTexel, greenTexel, blueTexel = [3]uint8{255, 0, 0}, [3]uint8{0, 255, 0}, [3]uint8{0, 0, 255}

// writeQuad writes NAME.obj, covered with a red NAME.png, and returns the model's path.
func (l assetLab) writeQuad(name string) string {
	l.paint(name+".png", redTexel)
	l.write(name+".mtl", "newmtl m\nKd 1 1 1\nmap_Kd "+name+".png\n")
	l.write(name+".obj", "mtllib "+name+".mtl\nusemtl m\n"+quadOBJ)
	return l.path(name + ".obj")
}

// shown draws a frame, and returns the colour in a column of its middle row.
func (l assetLab) shown(x int) [3]uint8 {
	pixel := l.Draw(0).NRGBAAt(x, 8)
	return [3]uint8{pixel.R, pixel.G, pixel.B}
}

// await takes in imports until something has happened.
func (l assetLab) await(what string, happened func() bool) {
	l.T.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(10 * time.Millisecond) {
		require.True(l.T, time.Now().Before(deadline), "Gave up waiting for %s.", what)
		l.Load()
	}
}

// spoil writes a file that cannot be imported, and returns the message about it.
func (l assetLab) spoil(name, text string) string {
	before := notice.Count()
	l.write(name, text)
	l.await("a message about "+name, func() bool { return notice.Count() > before })
	return notice.Recent()[len(notice.Recent())-1].Text
}

func TestTexturesAreIdentifiedByPathContentAndColourSpace(t *testing.T) {
	l := newAssetLab(t)
	l.paint("a.png", redTexel)
	l.paint("copy.png", redTexel)
	require.NoError(t, os.Mkdir(l.path("x"), 0o700))
	texture := func(name string, space gpu.ColorSpace) *resource.Handle[engine.TextureKey, *gpu.Image] {
		h := l.Assets.Textures.Acquire(engine.TextureKey{Ref: l.ref(name), Space: space})
		t.Cleanup(h.Release)
		l.Load()
		require.NotNil(t, h.Value)
		return h
	}
	a := texture("./a.png", gpu.SRGB)
	assert.Same(t, a, texture("x/../a.png", gpu.SRGB))
	assert.NotSame(t, a, texture("copy.png", gpu.SRGB))
	assert.Same(t, a.Value, texture("copy.png", gpu.SRGB).Value)
	assert.Equal(t, vk.FormatR8G8B8A8Unorm, texture("a.png", gpu.Linear).Value.Format)
	requests, loads, saved := l.Assets.Totals()
	assert.Equal(t, []uint64{5, 2, 3 * a.Value.Bytes()}, []uint64{requests, loads, saved})
}

func TestEqualFilesShareStorageButReloadApart(t *testing.T) {
	const left, right = 4, 12
	l := newAssetLab(t)
	l.Spawn(entity.None, geom.At(mgl32.Vec3{-1.2, 0, 0}), l.Model(l.writeQuad("left")))
	l.Spawn(entity.None, geom.At(mgl32.Vec3{1.2, 0, 0}), l.Model(l.writeQuad("right")))
	both := func() [2][3]uint8 { return [2][3]uint8{l.shown(left), l.shown(right)} }
	require.Equal(t, [2][3]uint8{redTexel, redTexel}, both())
	shared := l.Batches()[0].Mesh.Value
	_, _, saved := l.Assets.Totals()
	assert.Greater(t, saved, shared.Bytes(), "The quad and its texture are shared.")

	l.paint("right.png", greenTexel)
	l.await("the new texture", func() bool { return l.shown(right) == greenTexel })
	_, _, saved = l.Assets.Totals()
	assert.Equal(t, shared.Bytes(), saved, "Only the quad is still shared.")
	for _, batch := range l.Batches() {
		assert.Same(t, shared, batch.Mesh.Value, "What did not change is not uploaded again.")
	}
	for _, name := range []string{"right.png", "left.obj"} {
		assert.Contains(t, l.spoil(name, "f 1 2"), name)
		assert.Equal(t, [2][3]uint8{redTexel, greenTexel}, both(), "The old asset stays.")
	}

	before := notice.Count()
	l.write("left.obj", "o renamed\n"+quadOBJ)
	l.await("the new model", func() bool { return l.shown(left)[1] > 0 })
	l.Step(0)
	assert.Equal(t, 2, entity.TableOf[engine.MeshRenderer](l.Entities).Len())
	assert.Equal(t, before, notice.Count(), "Nothing misses the old mesh.")
}

// The material cannot be built again, so it stays as it was, and must keep the picture that the file no longer has.
func TestAMaterialThatLeavesItsFileKeepsItsPicture(t *testing.T) {
	l := newAssetLab(t)
	model := l.Spawn(entity.None, geom.Identity(), l.Model(l.writeQuad("a")))
	require.Equal(t, redTexel, l.shown(8))
	var data engine.MeshRendererData
	for _, r := range entity.TableOf[engine.MeshRenderer](l.Entities).All() {
		data = engine.MeshRendererData{Mesh: r.Mesh.Key, Material: r.Material.Key, Style: r.Style}
	}
	data.Mesh = l.Kinds.MeshRenderer.Initial().Mesh
	l.Spawn(entity.None, geom.Identity(), l.Mesh(data))
	l.Remove(model)
	require.Equal(t, redTexel, l.shown(8))

	l.write("a.mtl", "newmtl other\nKd 1 1 1\nmap_Kd a.png\n")
	l.paint("a.png", greenTexel)
	l.spoil("a.obj", "mtllib a.mtl\nusemtl other\n"+quadOBJ)
	for range 4 { // A picture is freed after the frames in flight.
		assert.Equal(t, redTexel, l.shown(8))
	}
}

func TestAViewDrawsNothingThatWasFreedSinceTheUpdate(t *testing.T) {
	l := newAssetLab(t)
	l.Spawn(entity.None, geom.Identity(), l.Model(l.writeQuad("a")))
	require.Equal(t, redTexel, l.shown(8))
	l.Clear()
	for range 4 { // The material is freed after the frames in flight.
		l.Screen.Draw(l.View().Draw)
	}
	require.NoError(t, l.Screen.Frames.Finish())
	assert.Zero(t, l.Screen.Frames.Counts().VisibleInstances)
}

func TestACustomSurfaceReloads(t *testing.T) {
	l := newAssetLab(t)
	l.write("paint.glsl", fmt.Sprintf(paintedSurface, "vec3(0, 0, 1)"))
	l.Place(l.ref("paint.glsl"), entity.None, mgl32.Vec3{0, -0.5, 0})
	l.Load()
	l.Document.Select(entity.None) // a selected object glows
	require.Equal(t, blueTexel, l.shown(8))

	before := notice.Count()
	l.write("paint.glsl", fmt.Sprintf(paintedSurface, "mistake"))
	l.await("a message", func() bool { return l.shown(8) != blueTexel || notice.Count() > before })
	assert.Contains(t, notice.Recent()[len(notice.Recent())-1].Text, "paint.glsl:3: error")
	assert.Equal(t, blueTexel, l.shown(8), "The old program stays.")

	l.write("paint.glsl", fmt.Sprintf(paintedSurface, "vec3(1, 0, 0)"))
	l.await("the new program", func() bool { return l.shown(8) == redTexel })
}

func TestLoadingAndReleasingLeaksNothing(t *testing.T) {
	l := newAssetLab(t)
	path := l.writeQuad("a")
	cycle := func(times int) (objects int, bytes, loads uint64) {
		for range times {
			id := l.Spawn(entity.None, geom.Identity(), l.Model(path))
			l.Load()
			l.Step(0)
			l.Screen.Frame(l.View().Draw)
			l.Remove(id) // with that frame still in flight
			l.ApplyQueues()
		}
		require.NoError(t, l.Screen.Device.WaitIdle())
		_, loads, _ = l.Assets.Totals()
		return vk.LiveObjects(), l.Screen.Device.MemoryUse().Used, loads
	}
	objects, bytes, loads := cycle(5) // pipelines and pools are made on first use
	objectsAfter, bytesAfter, loadsAfter := cycle(50)
	assert.Equal(t, objects, objectsAfter)
	assert.Equal(t, bytes, bytesAfter)
	assert.Equal(t, 11*loads, loadsAfter, "Each cycle loads everything afresh.")
	assert.Empty(t, maps.Collect(l.Assets.Files.All()))
}

func TestAPlacedModelStandsWhereItIsPutAndStaysThere(t *testing.T) {
	l := newAssetLab(t)
	bounds := func() geom.Box {
		l.Load()
		l.Step(0)
		all := geom.EmptyBox()
		for _, batch := range l.Batches() {
			all = all.Union(batch.Bounds(0))
		}
		return all
	}
	l.write("sail.obj", "v 99 7 0\nv 101 7 0\nv 100 8 0\nf 1 2 3\n")
	id := l.Place(l.ref("sail.obj"), entity.None, mgl32.Vec3{1, 2, 3})
	assert.Equal(t, geom.Box{Min: mgl32.Vec3{0, 2, 3}, Max: mgl32.Vec3{2, 3, 3}}, bounds())
	assert.Equal(t, geom.At(mgl32.Vec3{1, 2, 3}), l.Document.Transform(id), "The entity is at the model's foot.")

	l.Document.SetTransform(id, geom.Identity())
	l.write("sail.obj", "v 99 7 0\nv 101 7 0\nv 100 12 0\nf 1 2 3\n")
	taller := geom.Box{Min: mgl32.Vec3{-1, 0, 0}, Max: mgl32.Vec3{1, 5, 0}}
	l.await("the taller sail", func() bool { return bounds() == taller })

	l.Document.Delete(id)
	assert.True(t, bounds().Empty())
	assert.Empty(t, maps.Collect(l.Assets.Meshes.All()), "What undo keeps holds no handle.")
	l.Document.Undo()
	assert.Equal(t, taller, bounds())
	assert.Equal(t, 1, entity.TableOf[engine.MeshRenderer](l.Entities).Len(), "The model is not instantiated twice.")
}

func TestAPlacedPictureGoesOntoAMeshOrACubeAndIsUndone(t *testing.T) {
	l := newAssetLab(t)
	l.paint("a.png", redTexel)
	diffuseMaps := func() (refs []asset.Ref) {
		l.Load()
		for _, renderer := range entity.TableOf[engine.MeshRenderer](l.Entities).All() {
			refs = append(refs, renderer.Material.Key.Maps[model.DiffuseMap])
		}
		return refs
	}
	box, red := l.Box(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}, engine.DefaultStyle()), l.ref("a.png")
	l.Load()
	assert.Equal(t, box, l.Place(red, box, mgl32.Vec3{}))
	assert.Equal(t, []asset.Ref{red}, diffuseMaps())
	l.Place(red, entity.None, mgl32.Vec3{})
	assert.Equal(t, []asset.Ref{red, red}, diffuseMaps())

	l.Document.Undo()
	assert.Equal(t, []asset.Ref{red}, diffuseMaps())
	l.Document.Undo()
	assert.Equal(t, []asset.Ref{{}}, diffuseMaps())
	assert.False(t, l.Document.Dirty())
}
