package gpu

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

const (
	coverShader = "#version 450\nvoid main() { gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1); }"
	paintShader = "#version 450\n#include \"paint.glsl\"\nlayout(location = 0) out vec4 color;\nvoid main() { color = paint(); }"
)

func TestReloading(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	write("cover.vert", coverShader)
	write("paint.frag", paintShader)
	write("paint.glsl", "vec4 paint() { return vec4(1, 0, 0, 1); }")
	folder := shader.DiskFolder(dir)

	frames, _ := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
	d := frames.device
	p, err := d.NewPipeline(PipelineDesc{
		Name: "paint", Vertex: folder.File("cover.vert"), Fragment: folder.File("paint.frag"), ColorFormats: []vk.Format{frames.Format()},
	})
	require.NoError(t, err)
	defer p.Destroy()
	draw := func() {
		turn(t, frames, func(frame *Frame) {
			vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
				RenderArea: frame.Area(), LayerCount: 1,
				ColorAttachments: []vk.RenderingAttachmentInfo{{ImageView: frame.Target.View, ImageLayout: ColorWrite.Layout, LoadOp: vk.AttachmentLoadOpClear}},
			})
			SetViewport(frame.Cmd, frame.Area())
			vk.CmdBindPipeline(frame.Cmd, vk.PipelineBindPointGraphics, p.Handle)
			vk.CmdDraw(frame.Cmd, 3, 1, 0, 0)
			vk.CmdEndRendering(frame.Cmd)
		})
	}
	shown := func() []byte {
		draw()
		shot, err := frames.Screenshot()
		require.NoError(t, err)
		return shot.Pix[:3]
	}
	require.Equal(t, []byte{255, 0, 0}, shown())
	objects := vk.LiveObjects()

	for text, want := range map[string]string{
		"\nvec4 paint() { return nonsense; }": "paint.glsl:2: error: 'nonsense' : undeclared identifier",
		"#include \"gone.glsl\"":              "paint.glsl:1: cannot include gone.glsl",
		"layout(binding = 3) uniform sampler2D map; vec4 paint() { return texture(map, vec2(0)); }": "map is at set 0, binding 3",
		"layout(push_constant) uniform P { vec4 c; }; vec4 paint() { return c; }":                   "push constants take 16 bytes",
		"layout(location = 2) in vec4 c; vec4 paint() { return c; }":                                "input at location 2",
	} {
		write("paint.glsl", text)
		rebuilt, err := d.ReloadShaders()
		require.ErrorContains(t, err, want)
		assert.Empty(t, rebuilt)
		assert.Equal(t, []byte{255, 0, 0}, shown(), "the old pipeline keeps drawing")
	}

	for _, channels := range []string{"0, 1, 0", "1, 1, 0", "0, 0, 1"} { // with the old one still in flight
		write("paint.glsl", "vec4 paint() { return vec4("+channels+", 1); }")
		draw()
		rebuilt, err := d.ReloadShaders()
		require.NoError(t, err)
		assert.Equal(t, []string{"paint"}, rebuilt)
	}
	assert.Equal(t, []byte{0, 0, 255}, shown())
	assert.Equal(t, objects, vk.LiveObjects())

	rebuilt, err := d.ReloadShaders()
	require.NoError(t, err)
	assert.Empty(t, rebuilt, "nothing changed")
}

func TestPipelinesAreBuiltInTheBackground(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	write("empty.comp", "#version 450\nvoid main() {}")
	frames, _ := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
	d, folder := frames.device, shader.DiskFolder(dir)
	start := func(name string) *Pipeline {
		p := d.StartPipeline(PipelineDesc{Name: name, Compute: folder.File(name)})
		t.Cleanup(p.Destroy)
		return p
	}

	for range cap(d.workers) { // Every worker is busy.
		d.workers <- struct{}{}
	}
	good, missing, unwanted := start("empty.comp"), start("later.comp"), start("empty.comp")
	assert.False(t, good.Done())
	unwanted.Destroy() // This must not wait for a worker.
	for range cap(d.workers) {
		<-d.workers
	}
	require.NoError(t, good.Wait())
	assert.True(t, good.Done())
	assert.NotZero(t, good.Handle)
	require.ErrorContains(t, missing.Wait(), "later.comp")

	write("later.comp", "#version 450\nvoid main() {}")
	rebuilt, err := d.ReloadShaders()
	require.NoError(t, err)
	assert.Equal(t, []string{"later.comp"}, rebuilt)
	assert.NoError(t, missing.Wait())
}
