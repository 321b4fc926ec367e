package main

import (
	"fmt"
	"image"
	"slices"
	"strings"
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
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayouts(t *testing.T) {
	cull := shaders.File("cull.comp")
	rendertest.AssertLayout[struct {
		WorldToClip           mgl32.Mat4
		Volumes               [viewCount * 12]geom.Plane
		BatchCount, Occlusion uint32
		_                     [2]uint32
		Batches               []gpuBatch
	}](t, cull, "Culling")
	assert.EqualValues(t, 64+viewCount*12*16+16, gpu.SizeOf[CullList]())
	rendertest.AssertLayout[struct{ Commands []drawCommand }](t, cull, "Commands")
	rendertest.AssertLayout[lightUniform](t, shaders.File("lighting.comp"), "Lights")
}

type stage struct {
	*App
	t        *testing.T
	screen   *rendertest.Screen
	renderer *Renderer
}

func newStage(t *testing.T, width, height uint32) *stage {
	s := &stage{t: t, screen: rendertest.NewScreen(t, width, height)}
	assets, err := NewAssets(s.screen.Device, asset.Config{Builtin: courtyard.Files()})
	require.NoError(t, err)
	t.Cleanup(assets.Destroy)
	s.renderer, err = NewRenderer(s.screen.Device, s.screen.Frames.Format(), assets.Factory)
	require.NoError(t, err)
	t.Cleanup(s.renderer.Destroy)
	s.App = NewApp(NewCamera(mgl32.Vec3{0, 0, 10}, 0, 0), &input.State{}, assets)
	t.Cleanup(s.Scene.Clear)
	t.Cleanup(func() { clear(offFlag) })
	s.Aspect, s.Scene.Shadows.Resolution, s.Scene.ShowSky = float32(width)/float32(height), 256, false
	return s
}

func (s *stage) draw(off string) *image.NRGBA {
	clear(offFlag)
	for name := range strings.SplitSeq(off, ",") {
		offFlag[name] = true
	}
	require.NoError(s.t, finishLoading(s.App))
	drawListSystem(s.App, 0)
	shadowSystem(s.App, 0)
	shot := s.screen.Draw(func(frame *gpu.Frame) error { return s.renderer.Draw(frame, &s.DrawList) })
	require.NoError(s.t, s.screen.Frames.Finish())
	return shot
}

func (s *stage) cube(at, size, glow mgl32.Vec3) entity.ID {
	data := s.Kinds.MeshRenderer.Initial()
	data.Glow = glow
	meshRenderer := MeshRenderer{s.Assets.Meshes.Acquire(data.Mesh), s.Assets.Materials.Acquire(data.Material), data.Style}
	return s.Scene.Spawn(entity.None, geom.Transform{Position: at, Rotation: mgl32.QuatIdent(), Scale: size}, With(meshRenderer))
}

func differentPixels(a, b *image.NRGBA) (count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		if !slices.Equal(a.Pix[i:i+3], b.Pix[i:i+3]) {
			count++
		}
	}
	return count
}

// The camera jumps between frames, so the early phase always starts from out-of-date visibility.
func TestNoTechniqueChangesThePicture(t *testing.T) {
	path := []Camera{
		NewCamera(mgl32.Vec3{0, 1.7, 0}, 0, 5), NewCamera(mgl32.Vec3{0.5, 1.7, -3}, 12, 0), NewCamera(mgl32.Vec3{1, 1.7, -6}, 170, -10),
		NewCamera(mgl32.Vec3{-40, 70, 30}, 50, -50), NewCamera(mgl32.Vec3{4.9, 0.4, 12}, 100, 20),
	}
	for _, size := range [][2]uint32{{161, 91}, {601, 23}} { // smaller than the pyramid, and wider
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			s := newStage(t, size[0], size[1])
			s.Aspect = float32(size[0]) / float32(size[1])
			LoadDemo(s.App, "city", 400)
			scatterLights(&s.Scene, 40, geom.Box{Min: mgl32.Vec3{-30, 0, -30}, Max: mgl32.Vec3{30, 5, 30}})
			var want []*image.NRGBA
			for _, off := range []string{"frustum,occlusion,clusters", "", "frustum", "occlusion,clusters"} {
				for i, camera := range path {
					s.Camera = camera
					if shot := s.draw(off); len(want) < len(path) {
						want = append(want, shot)
					} else { // where two surfaces tie in depth, the order of drawing decides
						assert.LessOrEqual(t, differentPixels(want[i], shot), 2, "-off %q, camera %d", off, i)
					}
				}
			}
		})
	}
}

func TestVisibleInstancesMatchTheCPU(t *testing.T) {
	s := newStage(t, 32, 18)
	LoadDemo(s.App, "swarm", 3000)
	s.Camera = NewCamera(mgl32.Vec3{3, 2, 9}, 30, -15)
	c := &s.renderer.culler
	var visibleIndices []uint32
	var commands []drawCommand
	pass, err := s.renderer.Graph.Add("peek", c.visibleIndices.CopiedFrom(), c.commands.CopiedFrom())
	require.NoError(t, err)
	pass.Record = func(frame *gpu.Frame) error {
		require.NoError(t, frame.ReadBack(c.commands.Buffer, c.commandOffset(viewCount, 0), func(data []byte, _ *gpu.Counts) { commands = gpu.SliceOf[drawCommand](data) }))
		return frame.ReadBack(c.visibleIndices.Buffer, c.visibleIndices.Size, func(data []byte, _ *gpu.Counts) { visibleIndices = gpu.SliceOf[uint32](data) })
	}
	s.draw("occlusion")

	world := s.Scene.Entities
	for view, volume := range s.DrawList.Cull.Volumes[:lateView] {
		var want, got []uint32
		for id, meshRenderer := range entity.TableOf[MeshRenderer](world).All() {
			if box := meshRenderer.Mesh.Value.Bounds.Transformed(world.Matrix(id)); volume[0].Touches(&box) && volume[1].Touches(&box) {
				at := s.Objects.places[s.Objects.instances[id.Index()]]
				want = append(want, uint32(at.batch.First+at.index))
			}
		}
		for _, command := range commands[view*len(s.Objects.List):][:len(s.Objects.List)] {
			got = append(got, visibleIndices[command.FirstInstance:][:command.InstanceCount]...)
		}
		slices.Sort(want)
		slices.Sort(got)
		assert.Equal(t, want, got, viewNames[view])
		assert.Equal(t, len(want), c.VisibleCounts[view])
	}
	for _, view := range []int{0, earlyView} {
		assert.InDelta(t, 1500, c.VisibleCounts[view], 1400, "some are in %s, and some are not", viewNames[view])
	}
	assert.Equal(t, c.VisibleCounts[earlyView], s.screen.Frames.Counts().VisibleInstances)
}

func TestOcclusion(t *testing.T) {
	s, red, blue, one := newStage(t, 65, 65), mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{1, 1, 1}
	wall := s.cube(mgl32.Vec3{0, 0, 3}, mgl32.Vec3{6, 6, 0.1}, blue)
	for z := range 100 {
		s.cube(mgl32.Vec3{0, 0, -float32(z)}, one, red)
	}
	expect := func(color mgl32.Vec3, early, late int) {
		t.Helper()
		rendertest.AssertLight(t, color, s.draw(""), 32, 32)
		assert.Equal(t, []int{early, late}, s.renderer.culler.VisibleCounts[earlyView:])
	}
	expect(blue, 0, 101)
	expect(blue, 101, 0)
	expect(blue, 1, 0)

	s.Overlays.Freeze, s.Camera = true, NewCamera(mgl32.Vec3{10, 0, 0}, -90, 0)
	expect(s.Scene.ClearColor, 1, 0) // from the side, what the frozen camera cannot see is not there
	s.Aspect = 2                     // The pyramid now belongs to another view, so it must be ignored.
	expect(red, 101, 0)
	s.Overlays.Freeze, s.Aspect = false, 1
	rendertest.AssertLight(t, red, s.draw(""), 32, 32)

	s.Camera = NewCamera(mgl32.Vec3{0, 0, 10}, 0, 0)
	s.draw("")
	s.draw("")
	s.Scene.Remove(wall)
	rendertest.AssertLight(t, red, s.draw(""), 32, 32)
}

func TestACrowdedClusterLosesNoLightAndShowsIt(t *testing.T) {
	const room = clusterBytes/4 - 1
	s := newStage(t, 33, 33)
	s.cube(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{})
	light := PointLight{LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: 0.002, Ambient: 1}, Falloff{Range: 50, Constant: 1}}
	lights := 0
	for _, count := range []int{room, room + 1, 400} {
		for ; lights < count; lights++ {
			s.Scene.Spawn(entity.None, geom.At(mgl32.Vec3{0, 0, 1}), With(light))
		}
		s.View = ""
		rendertest.AssertLight(t, light.Color.Mul(light.Intensity*float32(count)), s.draw(""), 16, 16)
		s.View = "clusters"
		shown := s.draw("").NRGBAAt(16, 16)
		assert.Equal(t, count > room, shown.B > 150 && shown.R > 150, "%d lights show as %v", count, shown)
	}
}
