package graph

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func add(t *testing.T, g *Graph, name string, uses ...Use) *Pass {
	pass, err := g.Add(name, uses...)
	require.NoError(t, err)
	pass.Record = func(*gpu.Frame) error { return nil }
	return pass
}

func intercept(t *testing.T, record func(vk.CommandBuffer, *vk.DependencyInfo)) {
	pipelineBarrier = record
	t.Cleanup(func() { pipelineBarrier = vk.CmdPipelineBarrier2 })
}

func newGraph(t *testing.T) (*Graph, *rendertest.Screen) {
	screen := rendertest.NewScreen(t, 32, 16)
	g := New(screen.Device)
	t.Cleanup(g.Destroy)
	return g, screen
}

// planned says what each pass of the latest frame waited for.
func planned(g *Graph) (lines []string) {
	names := map[vk.PipelineStageFlags2]string{
		0: "nothing", gpu.ColorWrite.Stage: "color", gpu.DepthWrite.Stage: "depth", gpu.ShaderRead.Stage: "read",
		gpu.ComputeWrite.Stage: "store", gpu.CopyWrite.Stage: "copy", gpu.CopyWrite.Stage | gpu.ShaderRead.Stage: "copy+read",
	}
	for _, p := range g.Passes() {
		line := p.Name + ":"
		for _, b := range p.Barriers {
			line += fmt.Sprintf(" %s after %s,", b.Resource, names[b.From.Stage])
		}
		lines = append(lines, strings.TrimSuffix(line, ","))
	}
	return lines
}

func TestThePlanOfTwoFrames(t *testing.T) {
	g, screen := newGraph(t)
	objects := g.Buffer("objects")
	depth := g.Image(gpu.ImageDesc{Name: "z", Format: screen.Device.Limits.DepthFormat})
	lit := g.Image(gpu.ImageDesc{Name: "lit", Format: vk.FormatR16G16B16A16Sfloat})
	upload := add(t, g, "upload", objects.CopiedTo())
	add(t, g, "draw", objects.Read(0), depth.AsDepth().Discard())
	add(t, g, "light", depth.Fetched(0), objects.Read(1), lit.Stored(2).Discard())
	add(t, g, "peek", depth.Fetched(0), objects.Read(1))
	add(t, g, "show", lit.Fetched(0), g.Screen.AsColor().Discard())
	calls := 0
	intercept(t, func(cmd vk.CommandBuffer, info *vk.DependencyInfo) {
		calls++
		vk.CmdPipelineBarrier2(cmd, info)
	})

	screen.Frame(g.Run)
	assert.Equal(t, []string{
		"upload:",
		"draw: objects after copy, z after nothing",
		"light: z after depth, lit after nothing",
		"peek:",
		"show: lit after store, screen after color",
	}, planned(g))
	assert.Equal(t, 3, calls)

	screen.Frame(g.Run)
	assert.Equal(t, []string{ // what is discarded still waits for the frame before to stop reading it
		"upload: objects after copy+read",
		"draw: objects after copy, z after read",
		"light: z after depth, lit after read",
		"peek:",
		"show: lit after store, screen after color",
	}, planned(g))
	assert.Equal(t, 3+4, calls)
	assert.Equal(t, vk.ImageLayoutUndefined, g.Passes()[1].Barriers[1].From.Layout)

	upload.When = func() bool { return false }
	screen.Frame(g.Run)
	assert.Equal(t, []string{"upload:", "draw: z after read"}, planned(g)[:2])
	assert.False(t, upload.Ran)
}

func TestTheLayerCatchesARemovedBarrier(t *testing.T) {
	for _, remove := range []bool{false, true} {
		var log strings.Builder
		device, err := gpu.Open(gpu.Config{Validate: true, Log: &log})
		require.NoError(t, err)
		frames, err := device.NewFrames(gpu.FramesConfig{Extent: vk.Extent2D{Width: 8, Height: 8}})
		require.NoError(t, err)
		g := New(device)
		buffer := g.Buffer("twice")
		for _, name := range []string{"first", "second"} {
			add(t, g, name, buffer.CopiedTo()).Record = func(frame *gpu.Frame) error {
				return buffer.Update(frame.Cmd, 0, []byte(name))
			}
		}
		if remove {
			intercept(t, func(vk.CommandBuffer, *vk.DependencyInfo) {})
		}
		frame, err := frames.Begin()
		require.NoError(t, err)
		require.NoError(t, g.Run(frame))
		require.NoError(t, frames.End())
		g.Destroy()
		frames.Destroy()
		assert.Equal(t, remove, device.Close() != nil)
		assert.Equal(t, remove, strings.Contains(log.String(), "SYNC-HAZARD"), log.String())
	}
}

func TestResourcesFollowWhatIsWanted(t *testing.T) {
	g, screen := newGraph(t)
	desc := gpu.ImageDesc{Format: vk.FormatR32Sfloat}
	full, half, unused, buffer := g.Image(desc), g.Image(desc), g.Image(desc), g.Buffer("list")
	half.Fit = func(size vk.Extent2D) vk.Extent2D { return vk.Extent2D{Width: size.Width / 2, Height: size.Height / 2} }
	pass := add(t, g, "shrink", full.Fetched(0), half.Stored(1), buffer.Read(2))
	add(t, g, "never", unused.Stored(0)).When = func() bool { return false }
	screen.Frame(g.Run)
	assert.Equal(t, []uint32{32, 16}, []uint32{full.Extent.Width, half.Extent.Width})
	assert.Nil(t, unused.Image)

	set, image := pass.Set(), half.Image
	screen.Frame(func(frame *gpu.Frame) error {
		assert.Zero(t, testing.AllocsPerRun(5, func() { _ = g.Run(frame) }))
		return nil
	})
	assert.Equal(t, set, pass.Set())

	full.Want.Extent = vk.Extent2D{Width: 5, Height: 7}
	buffer.Reserve(1000)
	buffer.Reserve(10)
	screen.Frame(g.Run)
	assert.Equal(t, full.Want.Extent, full.Extent)
	assert.EqualValues(t, 1000, buffer.Size)
	assert.NotEqual(t, set, pass.Set())
	assert.Same(t, image, half.Image)

	buffer.Reserve(screen.Device.Limits.MaxStorageBytes + 1)
	screen.Frame(func(frame *gpu.Frame) error {
		assert.ErrorContains(t, g.Run(frame), "pass shrink: buffer list: it needs")
		return nil
	})
}

func TestMipLevelsHaveTheirOwnPasts(t *testing.T) {
	g, screen := newGraph(t)
	chain := g.Image(gpu.ImageDesc{Name: "chain", Format: vk.FormatR32Sfloat, MipLevels: 3})
	add(t, g, "0", chain.Stored(0))
	add(t, g, "1", chain.Fetched(0).Level(0), chain.Stored(1).Level(1))
	add(t, g, "2", chain.Fetched(0).Level(1), chain.Stored(1).Level(2))
	all := add(t, g, "all", chain.Fetched(0))
	screen.Frame(g.Run)
	require.Len(t, all.Barriers, 1)
	assert.Equal(t, []uint32{2, 1}, []uint32{all.Barriers[0].firstLevel, all.Barriers[0].levels})
}

func TestImpossibleUsesAreRefused(t *testing.T) {
	g, _ := newGraph(t)
	image, buffer := g.Image(gpu.ImageDesc{Name: "picture"}), g.Buffer("list")
	for want, uses := range map[string][]Use{
		"pass p: it uses picture in two ways":          {image.AsColor(), image.Fetched(0)},
		"pass p: picture and list are both at binding": {image.Fetched(3), buffer.Read(3)},
		"pass p: picture has no level 1":               {image.Stored(0).Level(1)},
	} {
		_, err := g.Add("p", uses...)
		assert.ErrorContains(t, err, want)
	}
}

func TestARunOfPassesCanWorkInRounds(t *testing.T) {
	g, screen := newGraph(t)
	list, order := g.Buffer("list"), ""
	passes := []*Pass{add(t, g, "a"), add(t, g, "b", list.CopiedTo()), add(t, g, "c", list.Read(0)), add(t, g, "d", g.Screen.AsColor().Discard())}
	for _, pass := range passes {
		pass.Record = func(*gpu.Frame) error {
			order += pass.Name
			return nil
		}
	}
	passes[2].GoBack = func() *Pass {
		if strings.Count(order, "c") < 3 {
			return passes[1]
		}
		return nil
	}
	screen.Draw(g.Run)
	assert.Equal(t, "abcbcbcd", order)
	assert.Equal(t, "b: list after copy+read", planned(g)[1], "Each round must wait for the one before.")
}
