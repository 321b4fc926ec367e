// Package sky draws a gradient, a sun and thin clouds behind everything else.
package sky

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

// GLSL holds sky_color.glsl. Give it to shader.NewFolder as a library.
var GLSL = shader.NewFolder(shaderFiles)

// Settings is the look of a sky. Colours are linear.
type Settings struct {
	Zenith, Horizon mgl32.Vec3
	SunColor        mgl32.Vec3
	SunDirection    mgl32.Vec3 // towards the sun
	Clouds          float32    // from 0, clear, to 1
}

type pushConstants struct {
	ClipToWorld                             mgl32.Mat4
	Zenith, Horizon, SunColor, SunDirection mgl32.Vec4
}

const pushStages = vk.ShaderStageVertexBit | vk.ShaderStageFragmentBit

// Pass draws skies.
type Pass struct{ pipeline *gpu.Pipeline }

// NewPass prepares to draw into attachments of the given formats.
func NewPass(device *gpu.Device, color, depth vk.Format) (*Pass, error) {
	pipeline, err := device.NewPipeline(gpu.PipelineDesc{
		Name:   "sky",
		Vertex: GLSL.File("sky.vert"), Fragment: GLSL.File("sky.frag"),
		PushConstants: vk.PushConstantRange{StageFlags: pushStages, Size: uint32(gpu.SizeOf[pushConstants]())},
		ColorFormats:  []vk.Format{color},
		DepthFormat:   depth, DepthCompare: vk.CompareOpGreaterOrEqual,
	})
	if err != nil {
		return nil, err
	}
	return &Pass{pipeline}, nil
}

// Draw fills the pixels whose depth is still 0. Call it while rendering, after
// the opaque objects, so that no hidden sky is shaded.
func (p *Pass) Draw(frame *gpu.Frame, view, projection mgl32.Mat4, s *Settings) {
	turn := view.Mat3().Mat4() // the sky is so far away that moving does not change it
	clipToWorld, _ := geom.Inverse(projection.Mul4(turn))
	push := pushConstants{
		ClipToWorld: clipToWorld,
		Zenith:      s.Zenith.Vec4(s.Clouds), Horizon: s.Horizon.Vec4(0),
		SunColor: s.SunColor.Vec4(0), SunDirection: geom.Normalize(s.SunDirection).Vec4(0),
	}
	vk.CmdBindPipeline(frame.Cmd, vk.PipelineBindPointGraphics, p.pipeline.Handle)
	vk.CmdPushConstants(frame.Cmd, p.pipeline.Layout, pushStages, 0, gpu.Bytes(&push))
	vk.CmdDraw(frame.Cmd, 3, 1, 0, 0)
	frame.Counts.DrawCalls++
}

// Destroy frees the pass after the frames in flight.
func (p *Pass) Destroy() {
	if p != nil {
		p.pipeline.Destroy()
	}
}
