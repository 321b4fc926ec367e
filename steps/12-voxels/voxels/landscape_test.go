package voxels

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/voxel"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const wide, high = 192, 108 // pixels

// survey has a landscape, and no effects.
type survey struct {
	*enginetest.Lab
	world    *voxel.World
	settings *voxel.Settings
}

func newSurvey(t *testing.T) *survey {
	lab := enginetest.New(t, wide, high, Feature())
	s := &survey{lab, enginetest.Find[*voxel.World](lab), enginetest.Find[*voxel.Settings](lab)}
	*s.settings = voxel.Settings{Enabled: true, Seed: 1}
	s.Shadows.Cascades, s.Shadows.Resolution, s.Shadows.Distance = 1, 256, 40
	return s
}

func (s *survey) draw(reach voxel.Range) *image.NRGBA {
	s.world.Range = reach
	return s.Draw(0)
}

func texels[T float32 | uint32](s *survey, of *graph.Image) []T {
	values := make([]T, wide*high)
	require.NoError(s.T, s.Screen.Device.ReadImage(of.Image, 0, gpu.SliceBytes(values)))
	return values
}

// The same voxels, as meshes and as points.
var (
	allMeshes = voxel.Range{Near: 100, Fine: 100, Far: 100}
	allPoints = voxel.Range{Near: 0, Fine: 100, Far: 100}
)

func TestLayouts(t *testing.T) {
	rendertest.AssertLayout[landscapeConstants](t, shaders.File("chunk_cull.comp"), "Landscape")
	rendertest.AssertLayout[struct{ Chunks []voxel.Chunk }](t, shaders.File("chunk_cull.comp"), "Chunks")
}

func TestPointsAgreeWithMeshes(t *testing.T) {
	s := newSurvey(t)
	for _, camera := range []render.Camera{render.NewCamera(mgl32.Vec3{20.3, 25.2, -45.1}, 25, -12), render.NewCamera(mgl32.Vec3{-9000.3, 90, 7000.6}, 200, -50)} {
		s.Camera = camera
		s.draw(allMeshes)
		depths, normals := texels[float32](s, s.View().Depth), texels[uint32](s, s.View().GBuffer.Normal)
		require.Zero(t, s.world.Stats().Far)
		s.draw(allPoints)
		tracedNormals, stats := texels[uint32](s, s.View().GBuffer.Normal), s.world.Stats()
		require.Zero(t, stats.Near)
		land, agreed := 0, 0
		for i, depth := range texels[float32](s, s.View().Depth) {
			if depth > 0 || depths[i] > 0 {
				if land++; geom.Abs(depth-depths[i]) < 0.001*depth && tracedNormals[i] == normals[i] {
					agreed++
				}
			}
		}
		bytes := float64(stats.PoolUsed+uint64(stats.Far)*gpu.SizeOf[voxel.Chunk]()) / float64(stats.Words[voxel.Points])
		t.Logf("%d of %d pixels agree; %.1f bytes a voxel", agreed, land, bytes)
		assert.Greater(t, land, wide*high/3)
		assert.Greater(t, float64(agreed)/float64(land), 0.98, "A sprite must give the depth and the normal that the cube's faces would.")
		assert.Less(t, bytes, 8.0)
	}
}

// Looking down, every pixel must be land. Through a crack there is nothing, as the ground is hollow.
func TestThereAreNoCracks(t *testing.T) {
	s := newSurvey(t)
	for i := range 5 {
		s.Camera = render.NewCamera(mgl32.Vec3{float32(i)*211.3 - 500, 95, 130 - float32(i)*37.7}, float32(i)*67, -68)
		s.Camera.FieldOfView = 50
		s.draw(voxel.Range{Near: 12, Fine: 24, Far: 200})
		require.True(t, slices.ContainsFunc(s.world.Chunks(), func(c voxel.Chunk) bool { return c.Scale == 8 }))
		depths := texels[float32](s, s.View().Depth)
		assert.Zero(t, len(depths)-len(slices.DeleteFunc(depths, func(depth float32) bool { return depth == 0 })), "empty pixels in view %d", i)
	}
}

func TestNearAndFarBlocksCastShadows(t *testing.T) {
	s := newSurvey(t)
	s.Sun(mgl32.Vec3{1, -1, 0})
	s.Camera = render.NewCamera(mgl32.Vec3{12, 6, 12}, 0, -89)
	for _, reach := range []voxel.Range{{Near: 60, Fine: 60, Far: 60}, {Near: 0, Fine: 60, Far: 60}} {
		s.settings.Edits = nil
		var lit *image.NRGBA
		for range 10 { // The engine keeps a shadow map that has stood still for this long.
			lit = s.draw(reach)
		}
		for i := range 16 { // a roof, out of sight, whose shadow falls under the camera
			s.settings.Edits = append(s.settings.Edits, voxel.Edit{At: voxel.Position{-20 + i%4, 30, 10 + i/4}, Block: "stone"})
		}
		shaded := s.draw(reach)
		assert.Greater(t, lit.NRGBAAt(wide/2, high/2).G, uint8(90))
		assert.Zero(t, shaded.NRGBAAt(wide/2, high/2).G, "%+v", reach)
		assert.Equal(t, lit.NRGBAAt(20, high/2), shaded.NRGBAAt(20, high/2))
	}
}

func TestCullingDropsOnlyWhatIsOutOfSight(t *testing.T) {
	s, runs := newSurvey(t), uint32(0)
	commands := s.View().Graph.FindBuffer("chunk commands")
	count, err := s.View().Graph.Add("count runs", commands.CopiedFrom())
	require.NoError(t, err)
	count.Record = func(frame *gpu.Frame) error {
		return frame.ReadBack(commands.Buffer, voxel.Layers*gpu.SizeOf[render.DrawCommand](), func(data []byte, _ *gpu.Counts) {
			runs = gpu.SliceOf[render.DrawCommand](data)[voxel.Points].InstanceCount
		})
	}
	s.Sun(mgl32.Vec3{1, -0.5, 0.2})
	s.Camera = render.NewCamera(mgl32.Vec3{-60, 12, -50}, -50, -15) // with the lake in view
	reach := voxel.Range{Near: 24, Fine: 48, Far: 120}
	culled := s.draw(reach)
	require.NoError(t, s.Screen.Frames.Finish())
	few := runs

	*s.Switch("frustum") = false
	assert.True(t, slices.Equal(culled.Pix, s.draw(reach).Pix))
	require.NoError(t, s.Screen.Frames.Finish())
	assert.GreaterOrEqual(t, int(runs)*runLength, s.world.Stats().Words[voxel.Points])
	assert.Less(t, few, runs/2)
}

// From chunk to chunk, the nearer of two panes must be laid on last.
func TestSeeThroughBlocksBlendFarToNear(t *testing.T) {
	s := newSurvey(t)
	s.Sun(mgl32.Vec3{0, -0.01, -1})
	s.Camera = render.NewCamera(mgl32.Vec3{0.5, 20.42, 12}, 0, 0)
	s.Camera.FieldOfView = 10
	reach, red := voxel.Range{Near: 32, Fine: 32, Far: 32}, map[string]float64{}
	for name, order := range map[string][2]string{"glass first": {"glass", "water"}, "water first": {"water", "glass"}} {
		s.settings.Edits = []voxel.Edit{{At: voxel.Position{0, 20, 3}, Block: order[0]}, {At: voxel.Position{0, 20, -3}, Block: order[1]}}
		red[name] = float64(s.draw(reach).NRGBAAt(wide/2, high/2).R)
	}
	assert.Greater(t, red["glass first"], red["water first"]+20, "pale glass shows before deep blue water, and hardly behind it")
}

func TestEachViewHasItsOwnLandscape(t *testing.T) {
	s := newSurvey(t)
	s.Sun(mgl32.Vec3{1, -1, 0})
	here, there := render.NewCamera(mgl32.Vec3{0, 20, 0}, 0, -30), render.NewCamera(mgl32.Vec3{500, 70, 0}, 0, -50)
	alone := func(camera render.Camera) []byte {
		s.Camera = camera
		return slices.Clone(s.draw(voxel.Range{Near: 32, Fine: 64, Far: 64}).Pix)
	}
	wantThere, wantHere := alone(there), alone(here)
	second, err := s.NewView(engine.ViewConfig{Format: s.Screen.Frames.Format(), Camera: &there})
	require.NoError(t, err)
	assert.True(t, slices.Equal(wantThere, s.Screen.Draw(second.Draw).Pix))
	assert.True(t, slices.Equal(wantHere, alone(here)), "The first view is as it was.")

	// The first view pauses while a block is built.
	block := voxel.Position{0, 16, -6}
	s.settings.Edits = []voxel.Edit{{At: block, Block: "stone"}}
	s.Screen.Draw(second.Draw)
	assert.Equal(t, s.world.Blocks().ID("stone"), s.world.Block(block))
	assert.False(t, slices.Equal(wantHere, alone(here)))

	s.View().Destroy()
	assert.True(t, slices.Equal(wantThere, s.Screen.Draw(second.Draw).Pix), "The second view takes over the scene's world.")
	assert.NotZero(t, s.world.Stats().Near+s.world.Stats().Far)
}

func TestOnlyANewLandscapeIsWild(t *testing.T) {
	s := newSurvey(t)
	s.Document.New()
	s.Step(0)
	assert.True(t, s.settings.Wild)
	require.NoError(t, s.Document.ParseSettings("voxels", `{"enabled": true, "seed": 7}`))
	assert.Equal(t, voxel.Settings{Enabled: true, Seed: 7}, *s.settings, "A saved seed keeps the terrain that it was saved with.")
}
