package render

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/vk"
)

// MeshPass draws the scene's meshes inside a [Pass], each with its own material and pose.
type MeshPass struct {
	// BothSides leaves the cull mode and the front face to the pass, which must set them. Otherwise each material does.
	BothSides bool

	pass            *Pass
	rigid, deformed *material.Pipelines
	depthOnly       bool
	specialize      bool
}

// ReadInstances returns the uses of a pass that draws a [CullView], followed by more.
func (v *View) ReadInstances(more ...graph.Use) []graph.Use {
	c := &v.culler
	return append([]graph.Use{v.instances.Read(instanceBinding), c.visibleIndices.Read(visibleIndexBinding), c.commands.Indirect()}, more...)
}

// MeshPass adds pipelines for meshes, and fills in the description's vertex input, sets, push constants and depth test.
// The vertex shader includes deform_hook.glsl. The fragment shader includes material.glsl, and has the variant ALPHA_MASK.
func (p *Pass) MeshPass(desc gpu.PipelineDesc) *MeshPass {
	v, m := p.view, &MeshPass{pass: p, depthOnly: len(desc.ColorFormats) == 0}
	desc.Vertex, desc.Fragment = p.hooked(desc.Vertex), p.hooked(desc.Fragment)
	desc.VertexInput = mesh.VertexInput()
	desc.PushConstants = vk.PushConstantRange{StageFlags: vk.ShaderStageVertexBit, Size: pushBytes}
	desc.DepthFormat = v.Device.Limits.DepthFormat
	desc.DepthCompare, desc.DepthWrite = vk.CompareOpGreater, true // Depth is reversed, so nearer is greater.
	p.builders = append(p.builders, func() error {
		desc.Sets = p.sets(v.Materials.Layout)
		m.rigid = v.Materials.NewPipelines(desc)
		desc.Name, desc.Vertex = desc.Name+" deformed", desc.Vertex.Replace(v.slots[SlotDeform].file)
		m.deformed = v.Materials.NewPipelines(desc)
		m.rigid.Specialize, m.deformed.Specialize = m.specialize, m.specialize
		v.Own(m.rigid, m.deformed)
		return nil
	})
	return m
}

// Draw records one indirect draw for each batch in a cull view. Call it while rendering.
func (m *MeshPass) Draw(frame *gpu.Frame, view *CullView) error {
	return m.record(frame, view.Index, view.draws, true)
}

// record makes the draw calls. If they are culled, the GPU says how many instances each has.
func (m *MeshPass) record(frame *gpu.Frame, view uint32, draws []drawCall, culled bool) error {
	const graphics = vk.PipelineBindPointGraphics
	cmd, culler := frame.Cmd, &m.pass.view.culler
	var bound *gpu.Pipeline
	var boundMaterial *material.Material
	var last drawCall // State that is unchanged since the last draw is not set again.
	for _, draw := range draws {
		pipelines := m.rigid
		if draw.poses != nil {
			pipelines = m.deformed
		}
		pipeline, err := pipelines.For(draw.material)
		if err != nil {
			return err
		}
		layout := pipeline.Layout
		if pipeline != bound {
			vk.CmdBindPipeline(cmd, graphics, pipeline.Handle)
		}
		if bound == nil { // The pass's pipelines share one layout, so these bindings survive a change of pipeline.
			m.pass.bindFrameSet(frame, graphics, layout)
			m.pass.bindOwnSet(frame, graphics, layout)
			vk.CmdPushConstants(cmd, layout, vk.ShaderStageVertexBit, 0, gpu.Bytes(&view))
		}
		if draw.poses != nil {
			vk.CmdPushConstants(cmd, layout, vk.ShaderStageVertexBit, 0, draw.poses.Constants(view))
		}
		if !m.BothSides && (bound == nil || draw.mirrored != last.mirrored || draw.material.DoubleSided != last.material.DoubleSided) {
			draw.material.SetCulling(cmd, draw.mirrored)
		}
		// An opaque shadow caster needs no material.
		if draw.material != boundMaterial && (!m.depthOnly || draw.material.Alpha != model.Opaque) {
			boundMaterial = draw.material
			vk.CmdBindDescriptorSets(cmd, graphics, layout, 1, []vk.DescriptorSet{draw.material.Set.Handle}, nil)
		}
		if draw.mesh != last.mesh {
			vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{draw.mesh.Vertices.Handle}, []uint64{0})
			vk.CmdBindIndexBuffer(cmd, draw.mesh.Indices.Handle, 0, vk.IndexTypeUint32)
		}
		if culled {
			vk.CmdDrawIndexedIndirect(cmd, culler.commands.Handle, culler.commandOffset(view, draw.batch), 1, 0)
		} else {
			vk.CmdDrawIndexed(cmd, draw.mesh.IndexCount, uint32(draw.count), 0, 0, uint32(draw.first)) // gl_InstanceIndex starts at first
			frame.Counts.Triangles += draw.count * draw.mesh.Triangles()
			frame.Counts.VisibleInstances += draw.count
		}
		frame.Counts.DrawCalls++
		bound, last = pipeline, draw
	}
	return nil
}
