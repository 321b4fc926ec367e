package main

import (
	"embed"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/stress"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles)

// The lens of the steps' camera.
const (
	fieldOfView = 60  // degrees
	nearPlane   = 0.1 // metres
)

// field is the cubes on the GPU, and all that draws them.
type field struct {
	pose  host.Pose
	far   float32
	count int

	device   *gpu.Device
	cube     *mesh.Mesh
	models   *gpu.Buffer
	layout   *gpu.SetLayout
	set      *gpu.Set
	pipeline *gpu.Pipeline
	depth    *gpu.Image
}

func newField(device *gpu.Device, screen vk.Format, count int) (*field, error) {
	if most := device.Limits.MaxStorageBytes / gpu.SizeOf[mgl32.Mat4](); uint64(count) > most {
		return nil, fmt.Errorf("-count %d: a buffer on %s holds at most %d matrices", count, device.Name, most)
	}
	scene := stress.Field(count)
	f := &field{pose: host.Pose{Position: scene.Eye, Yaw: scene.Yaw, Pitch: scene.Pitch}, far: scene.Far, count: count, device: device}
	err := f.upload(scene)
	if err == nil {
		err = f.createPipeline(screen)
	}
	if err != nil {
		f.destroy()
		return nil, err
	}
	return f, nil
}

func (f *field) upload(scene stress.Scene) error {
	file := scene.Kinds[0].Mesh.File // the kinds differ only in their materials
	source, err := importer.Read(courtyard.Files(), file)
	if err != nil {
		return err
	}
	if f.cube, err = mesh.Upload(f.device, file, &source.Meshes[0]); err != nil {
		return err
	}
	models := make([]mgl32.Mat4, 0, f.count)
	for object := range scene.Objects {
		models = append(models, object.Transform.Matrix())
	}
	f.models, err = f.device.UploadBuffer("models", vk.BufferUsageStorageBufferBit, gpu.SliceBytes(models))
	return err
}

func (f *field) createPipeline(screen vk.Format) (err error) {
	f.layout, err = f.device.NewSetLayout("instances", []gpu.Binding{{Type: vk.DescriptorTypeStorageBuffer, Stages: vk.ShaderStageVertexBit}})
	if err != nil {
		return err
	}
	if f.set, err = f.layout.NewSet(f.models); err != nil {
		return err
	}
	f.pipeline, err = f.device.NewPipeline(gpu.PipelineDesc{
		Name:          "floor",
		Vertex:        shaders.File("floor.vert"),
		Fragment:      shaders.File("floor.frag"),
		VertexInput:   mesh.VertexInput(),
		Sets:          []*gpu.SetLayout{f.layout},
		PushConstants: vk.PushConstantRange{StageFlags: vk.ShaderStageVertexBit, Size: uint32(gpu.SizeOf[mgl32.Mat4]())},
		CullMode:      vk.CullModeBackBit,
		ColorFormats:  []vk.Format{screen},
		DepthFormat:   f.device.Limits.DepthFormat,
		DepthCompare:  vk.CompareOpGreater,
		DepthWrite:    true,
	})
	return err
}

func (f *field) viewProjection(aspect float32) mgl32.Mat4 {
	eye := f.pose.Position
	view := mgl32.HomogRotate3DX(mgl32.DegToRad(-f.pose.Pitch)).Mul4(mgl32.HomogRotate3DY(mgl32.DegToRad(f.pose.Yaw))).
		Mul4(mgl32.Translate3D(-eye.X(), -eye.Y(), -eye.Z()))
	return geom.Perspective(mgl32.DegToRad(fieldOfView), aspect, nearPlane, f.far).Mul4(view)
}

// draw goes straight to the screen. Its barriers come before the pass is timed.
func (f *field) draw(frame *gpu.Frame) (err error) {
	if f.depth == nil || f.depth.Extent != frame.Target.Extent {
		f.depth.Destroy()
		f.depth, err = f.device.NewImage(gpu.ImageDesc{
			Name: "depth", Format: f.device.Limits.DepthFormat, Extent: frame.Target.Extent, Usage: vk.ImageUsageDepthStencilAttachmentBit,
		})
		if err != nil {
			return err
		}
	}
	cmd, camera := frame.Cmd, f.viewProjection(frame.Aspect())
	frame.Target.Discard(cmd, gpu.ColorWrite)
	f.depth.Discard(cmd, gpu.DepthWrite)

	frame.BeginPass("floor")
	vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
		RenderArea: frame.Area(), LayerCount: 1,
		ColorAttachments: []vk.RenderingAttachmentInfo{{
			ImageView: frame.Target.View, ImageLayout: gpu.ColorWrite.Layout,
			LoadOp: vk.AttachmentLoadOpClear, StoreOp: vk.AttachmentStoreOpStore, ClearValue: vk.ClearColor([4]float32{0, 0, 0, 1}),
		}},
		DepthAttachment: &vk.RenderingAttachmentInfo{
			ImageView: f.depth.View, ImageLayout: gpu.DepthWrite.Layout,
			LoadOp: vk.AttachmentLoadOpClear, StoreOp: vk.AttachmentStoreOpDontCare, ClearValue: vk.ClearDepth(0),
		},
	})
	gpu.SetViewport(cmd, frame.Area())
	vk.CmdBindPipeline(cmd, vk.PipelineBindPointGraphics, f.pipeline.Handle)
	vk.CmdBindDescriptorSets(cmd, vk.PipelineBindPointGraphics, f.pipeline.Layout, 0, []vk.DescriptorSet{f.set.Handle}, nil)
	vk.CmdPushConstants(cmd, f.pipeline.Layout, vk.ShaderStageVertexBit, 0, gpu.Bytes(&camera))
	vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{f.cube.Vertices.Handle}, []uint64{0})
	vk.CmdBindIndexBuffer(cmd, f.cube.Indices.Handle, 0, vk.IndexTypeUint32)
	vk.CmdDrawIndexed(cmd, f.cube.IndexCount, uint32(f.count), 0, 0, 0)
	vk.CmdEndRendering(cmd)
	frame.EndPass()

	frame.Counts = gpu.Counts{DrawCalls: 1, Instances: f.count, VisibleInstances: f.count, Triangles: f.count * f.cube.Triangles()}
	return nil
}

func (f *field) destroy() {
	f.depth.Destroy()
	f.pipeline.Destroy()
	f.layout.Destroy()
	f.models.Destroy()
	f.cube.Destroy()
}
