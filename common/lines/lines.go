// Package lines draws thin lines in the world, to show what is otherwise invisible.
package lines

import (
	"embed"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles)

type vertex struct{ position, color mgl32.Vec3 }

// List is one frame's lines. Colours are linear. The zero value is empty.
type List struct{ vertices []vertex }

// Clear empties the list, and keeps its memory.
func (l *List) Clear() { l.vertices = l.vertices[:0] }

// Append adds the lines of another list.
func (l *List) Append(other *List) { l.vertices = append(l.vertices, other.vertices...) }

// Line adds a line.
func (l *List) Line(from, to, color mgl32.Vec3) {
	l.vertices = append(l.vertices, vertex{from, color}, vertex{to, color})
}

// Box adds the edges of a box, unless it is empty.
func (l *List) Box(box geom.Box, color mgl32.Vec3) {
	if box.Empty() {
		return
	}
	var corners [8]mgl32.Vec3
	for i := range corners {
		for axis := range 3 {
			corners[i][axis] = [2]mgl32.Vec3{box.Min, box.Max}[i>>axis&1][axis]
		}
	}
	l.edges(&corners, color)
}

// Frustum adds the edges of the volume that a matrix maps into clip space.
func (l *List) Frustum(viewProjection mgl32.Mat4, color mgl32.Vec3) {
	inverse, ok := geom.Inverse(viewProjection)
	if !ok {
		return
	}
	var corners [8]mgl32.Vec3
	for i := range corners {
		corners[i] = geom.Unproject(inverse, mgl32.Vec3{float32(i & 1), float32(i >> 1 & 1), float32(i >> 2)})
	}
	l.edges(&corners, color)
}

// edges joins the corners whose numbers differ in one bit.
func (l *List) edges(corners *[8]mgl32.Vec3, color mgl32.Vec3) {
	for i, corner := range corners {
		for bit := 1; bit < len(corners); bit <<= 1 {
			if i&bit == 0 {
				l.Line(corner, corners[i|bit], color)
			}
		}
	}
}

// Pass draws lists of lines, hidden by what is in front of them.
type Pass struct {
	device       *gpu.Device
	color, depth vk.Format
	pipeline     *gpu.Pipeline
}

// NewPass prepares to draw into attachments of the given formats.
func NewPass(device *gpu.Device, color, depth vk.Format) *Pass {
	return &Pass{device: device, color: color, depth: depth}
}

// Draw records the lines. Call it while rendering, after the sky.
func (p *Pass) Draw(frame *gpu.Frame, viewProjection mgl32.Mat4, list *List) error {
	if len(list.vertices) == 0 {
		return nil
	}
	data, err := p.device.Transient(gpu.SliceBytes(list.vertices))
	if err == nil {
		err = p.Prepare()
	}
	if err != nil {
		return err
	}
	vk.CmdBindPipeline(frame.Cmd, vk.PipelineBindPointGraphics, p.pipeline.Handle)
	vk.CmdPushConstants(frame.Cmd, p.pipeline.Layout, vk.ShaderStageVertexBit, 0, gpu.Bytes(&viewProjection))
	vk.CmdBindVertexBuffers(frame.Cmd, 0, []vk.Buffer{data.Buffer}, []uint64{data.Offset})
	vk.CmdDraw(frame.Cmd, uint32(len(list.vertices)), 1, 0, 0)
	frame.Counts.DrawCalls++
	return nil
}

// Prepare builds the pipeline, if there is none yet. Otherwise the first Draw does.
func (p *Pass) Prepare() (err error) {
	if p.pipeline != nil {
		return nil
	}
	var v vertex
	p.pipeline, err = p.device.NewPipeline(gpu.PipelineDesc{
		Name: "lines", Vertex: shaders.File("lines.vert"), Fragment: shaders.File("lines.frag"), Lines: true,
		VertexInput: vk.PipelineVertexInputStateCreateInfo{
			VertexBindingDescriptions: []vk.VertexInputBindingDescription{{Stride: uint32(unsafe.Sizeof(v))}},
			VertexAttributeDescriptions: []vk.VertexInputAttributeDescription{
				{Location: 0, Format: vk.FormatR32G32B32Sfloat, Offset: uint32(unsafe.Offsetof(v.position))},
				{Location: 1, Format: vk.FormatR32G32B32Sfloat, Offset: uint32(unsafe.Offsetof(v.color))},
			},
		},
		PushConstants: vk.PushConstantRange{StageFlags: vk.ShaderStageVertexBit, Size: uint32(gpu.SizeOf[mgl32.Mat4]())},
		ColorFormats:  []vk.Format{p.color},
		DepthFormat:   p.depth, DepthCompare: vk.CompareOpGreaterOrEqual,
	})
	return err
}

// Destroy frees the pass after the frames in flight.
func (p *Pass) Destroy() { p.pipeline.Destroy() }
