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
	// Expected lists the alpha modes whose pipelines are built with the view, under [Config.PreparePipelines].
	// At first it has all three. A pass that only a debug view runs should empty it, so that it costs no time at start-up.
	Expected []model.AlphaMode

	pass            *Pass
	rigid, deformed *material.Pipelines
	depthOnly       bool
	specialize      bool
}

// ReadInstances returns the uses of a pass that draws a [CullView], followed by more.
func (v *View) ReadInstances(more ...graph.Use) []graph.Use {
	c := &v.culler
	return append([]graph.Use{v.instances.Read(instanceBinding), c.visibleIndices.Read(visibleIndexBinding), c.commands.Indirect(), c.drawCounts.Indirect()}, more...)
}

// MeshPass adds pipelines for meshes, and fills in the description's vertex input, sets, push constants and depth test.
// The vertex shader includes deform_hook.glsl. The fragment shader includes material.glsl, and has the variant ALPHA_MASK.
func (p *Pass) MeshPass(desc gpu.PipelineDesc) *MeshPass {
	v, m := p.view, &MeshPass{pass: p, depthOnly: len(desc.ColorFormats) == 0}
	m.Expected = []model.AlphaMode{model.Opaque, model.Mask, model.Blend}
	desc.Vertex, desc.Fragment = p.hooked(desc.Vertex), p.hooked(desc.Fragment)
	desc.VertexInput = mesh.StoreInput()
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
		if v.PreparePipelines {
			m.prepare()
		}
		return nil
	})
	return m
}

// prepare starts the pipelines that stand in for all others.
func (m *MeshPass) prepare() {
	v := m.pass.view
	m.rigid.Prepare(m.Expected...)
	v.prepared = append(v.prepared, m.rigid)
	if !v.slots[SlotDeform].file.IsZero() {
		m.deformed.Prepare(m.Expected...)
		v.prepared = append(v.prepared, m.deformed)
	}
}

// Draw records one multi-draw for each group of a cull view: each material, or for a [DepthOnly] view each cut-out material.
// Call it while rendering.
func (m *MeshPass) Draw(frame *gpu.Frame, view *CullView) error {
	v := m.pass.view
	c, table, gpuView := &v.culler, &v.List.Batches.draws, &v.culler.gpuViews[view.Index]
	stride := gpu.SizeOf[DrawCommand]()
	var bound boundState
	for i := gpuView.FirstGroup; i < gpuView.FirstGroup+gpuView.GroupCount; i++ {
		group, draws := &table.groups[i], table.ranges[i]
		if group.excludedBy&gpuView.Filter != 0 {
			continue
		}
		if err := m.bind(frame, &bound, group.batch, view.Index); err != nil {
			return err
		}
		first := uint64(gpuView.Slot*c.header.DrawCount+draws.First) * stride
		if v.Device.Limits.DrawCount {
			count := uint64(gpuView.Slot*c.header.GroupCount+i) * gpu.SizeOf[uint32]()
			vk.CmdDrawIndexedIndirectCount(frame.Cmd, c.commands.Handle, first, c.drawCounts.Handle, count, draws.Count, uint32(stride))
		} else {
			vk.CmdDrawIndexedIndirect(frame.Cmd, c.commands.Handle, first, draws.Count, uint32(stride))
		}
		frame.Counts.DrawCalls++
	}
	return nil
}

// drawBlended records one draw for each object, in full detail.
func (m *MeshPass) drawBlended(frame *gpu.Frame, draws []blendedDraw) error {
	var bound boundState
	for _, draw := range draws {
		if err := m.bind(frame, &bound, draw.batch, 0); err != nil {
			return err
		}
		stored := draw.batch.mesh
		full := stored.Levels[0]
		vk.CmdDrawIndexed(frame.Cmd, full.IndexCount, 1, full.FirstIndex, int32(stored.FirstVertex), uint32(draw.batch.First+draw.index))
		frame.Counts.Triangles += stored.Triangles()
		frame.Counts.VisibleInstances++
		frame.Counts.DrawCalls++
	}
	return nil
}

// boundState is what the previous draw left bound.
type boundState struct {
	batch    *Batch // nil before the first draw
	pipeline *gpu.Pipeline
	material *material.Material
}

// bind records the state that a batch needs, where that differs from what is bound.
func (m *MeshPass) bind(frame *gpu.Frame, bound *boundState, batch *Batch, view uint32) error {
	const graphics = vk.PipelineBindPointGraphics
	pipelines := m.rigid
	if batch.Poses != nil {
		pipelines = m.deformed
	}
	pipeline, err := pipelines.For(batch.material)
	if err != nil {
		return err
	}
	cmd, layout, store, last := frame.Cmd, pipeline.Layout, m.pass.view.Meshes, bound.batch
	if pipeline != bound.pipeline {
		vk.CmdBindPipeline(cmd, graphics, pipeline.Handle)
	}
	if last == nil { // The pass's pipelines share one layout, so these bindings survive a change of pipeline.
		m.pass.bindFrameSet(frame, graphics, layout)
		m.pass.bindOwnSet(frame, graphics, layout)
		vk.CmdPushConstants(cmd, layout, vk.ShaderStageVertexBit, 0, gpu.Bytes(&view))
		store.BindVertices(cmd)
	}
	if last == nil || batch.mesh.IndexType != last.mesh.IndexType {
		store.BindIndices(cmd, batch.mesh.IndexType)
	}
	if batch.Poses != nil {
		vk.CmdPushConstants(cmd, layout, vk.ShaderStageVertexBit, 0, batch.Poses.Constants(view))
	}
	if !m.BothSides && (last == nil || batch.Mirrored != last.Mirrored || batch.material.DoubleSided != last.material.DoubleSided) {
		batch.material.SetCulling(cmd, batch.Mirrored)
	}
	// An opaque shadow caster needs no material.
	if batch.material != bound.material && (!m.depthOnly || batch.material.Alpha != model.Opaque) {
		bound.material = batch.material
		vk.CmdBindDescriptorSets(cmd, graphics, layout, 1, []vk.DescriptorSet{batch.material.Set.Handle}, nil)
	}
	bound.batch, bound.pipeline = batch, pipeline
	return nil
}
