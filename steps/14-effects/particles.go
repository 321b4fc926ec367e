package main

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/particle"
	"github.com/cairn/cairn/common/vk"
)

const (
	particleBytes = 32
	particleGroup = 256 // local_size_x of particles.comp
)

// gpuEmitter is the Emitter of particles.glsl, which says what its fields mean.
type gpuEmitter struct {
	VertexCount, InstanceCount, FirstVertex, FirstInstance uint32

	ToWorld  mgl32.Mat4
	Colors   mgl32.Mat4
	Size     mgl32.Vec4
	Extent   mgl32.Vec3
	Shape    particle.Shape
	Velocity mgl32.Vec3
	Spread   float32
	Gravity  mgl32.Vec3
	Drag     float32
	Life     mgl32.Vec2

	Additive, Softness, Interval, Ago, Step                          float32
	First, Ring, Used, Newborn, Youngest, Number, Seed, Burst, Alive uint32
}

// addParticlePasses sends the emitters, moves their particles on, and draws those.
func (r *Renderer) addParticlePasses() error {
	r.emitters, r.particles = r.Graph.Buffer("emitters"), r.Graph.Buffer("particles")
	upload, uploadErr := r.Graph.Add("upload emitters", r.emitters.CopiedTo())
	simulate, simulateErr := r.addCompute("simulate particles", shaders.File("particles.comp"),
		r.emitters.Stored(emitterBinding), r.particles.Stored(particleBinding))
	count, countErr := r.Graph.Add("count particles", r.emitters.CopiedFrom())
	// Depth is sampled and not attached, since no pass can do both. The fragment shader makes the test.
	draw, drawErr := r.Graph.Add("particles", r.color.AsColor(), r.depth.Fetched(gbufferBinding), r.fog.Sampled(fogBinding, smooth),
		r.emitters.Read(emitterBinding), r.emitters.Indirect(), r.particles.Read(particleBinding))
	if err := cmp.Or(uploadErr, simulateErr, countErr, drawErr); err != nil {
		return err
	}
	for _, pass := range []*graph.Pass{upload, simulate.Pass, count, draw} {
		pass.When = func() bool { return len(r.list.Particles.Emitters) > 0 }
	}

	var sent []gpuEmitter
	upload.Record = func(frame *gpu.Frame) error {
		sent = sent[:0]
		for i, e := range r.list.Particles.Emitters {
			e.InstanceCount, e.FirstInstance = 1, uint32(i) // so gl_InstanceIndex names the emitter
			sent = append(sent, e.gpuEmitter)
		}
		return r.emitters.Update(frame.Cmd, 0, gpu.SliceBytes(sent))
	}
	simulate.Record = func(frame *gpu.Frame) error {
		for i := range sent { // their rings are apart, so no barrier is needed between them
			simulate.Dispatch(frame, gpu.Bytes(&sent[i].FirstInstance), (sent[i].Used+particleGroup-1)/particleGroup, 1, 1)
		}
		r.list.Particles.simulated = r.list.Particles.Space.Capacity()
		return nil
	}
	tally := func(data []byte, _ *gpu.Counts) {
		r.Alive = 0
		for _, e := range gpu.SliceOf[gpuEmitter](data) {
			r.Alive += int(e.Alive)
		}
	}
	count.Record = func(frame *gpu.Frame) error {
		return frame.ReadBack(r.emitters.Buffer, uint64(len(gpu.SliceBytes(sent))), tally)
	}
	return r.drawParticles(draw)
}

// drawParticles has a pass make one indirect draw for each emitter, with no vertex buffer.
func (r *Renderer) drawParticles(pass *graph.Pass) error {
	pipeline, err := r.device.NewPipeline(gpu.PipelineDesc{
		Name: "particles", Vertex: shaders.File("particle.vert"), Fragment: shaders.File("particle.frag"),
		Sets:         []*gpu.SetLayout{r.uniforms.Layout, r.materials.Layout, pass.Layout},
		ColorFormats: []vk.Format{colorFormat}, Blend: true, Premultiplied: true,
	})
	r.owned.Add(pipeline)
	pass.Record = func(frame *gpu.Frame) error {
		const graphics = vk.PipelineBindPointGraphics
		cmd := frame.Cmd
		vk.CmdBeginRendering(cmd, &vk.RenderingInfo{
			RenderArea: frame.Area(), LayerCount: 1, ColorAttachments: []vk.RenderingAttachmentInfo{r.color.Attachment(vk.AttachmentLoadOpLoad)},
		})
		defer vk.CmdEndRendering(cmd)
		gpu.SetViewport(cmd, frame.Area())
		vk.CmdBindPipeline(cmd, graphics, pipeline.Handle)
		for i, e := range r.list.Particles.Emitters {
			vk.CmdBindDescriptorSets(cmd, graphics, pipeline.Layout, 0, []vk.DescriptorSet{r.uniforms.Set(frame), e.Material.Set.Handle, pass.Set()}, nil)
			vk.CmdDrawIndirect(cmd, r.emitters.Handle, uint64(i)*gpu.SizeOf[gpuEmitter](), 1, 0)
			frame.Counts.DrawCalls++
		}
		return nil
	}
	return err
}
