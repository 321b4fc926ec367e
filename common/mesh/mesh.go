// Package mesh puts a model's triangles on the GPU: as a [Mesh] with buffers of its own, or in a [Store] that all meshes share.
package mesh

import (
	"unsafe"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/vk"
)

// Mesh is a vertex buffer and an index buffer of 32-bit indices.
type Mesh struct {
	Vertices, Indices *gpu.Buffer
	IndexCount        uint32
	Bounds            geom.Box
	Source            *model.Mesh // the same triangles, for the CPU to read
	Deformable                    // Only [UploadDeformable] fills this in.
}

// Upload copies a mesh to the GPU.
func Upload(device *gpu.Device, name string, source *model.Mesh) (*Mesh, error) {
	vertices, err := device.UploadBuffer(name+" vertices", vk.BufferUsageVertexBufferBit, gpu.SliceBytes(source.Vertices))
	if err != nil {
		return nil, err
	}
	indices, err := device.UploadBuffer(name+" indices", vk.BufferUsageIndexBufferBit, gpu.SliceBytes(source.Indices))
	if err != nil {
		vertices.Destroy()
		return nil, err
	}
	return &Mesh{Vertices: vertices, Indices: indices, IndexCount: uint32(len(source.Indices)), Bounds: source.Bounds, Source: source}, nil
}

// Triangles returns how many triangles the mesh has.
func (m *Mesh) Triangles() int { return int(m.IndexCount / 3) }

// Bytes returns how much GPU memory the mesh takes, which for nil is none.
func (m *Mesh) Bytes() uint64 {
	if m == nil {
		return 0
	}
	return m.Vertices.Size + m.Indices.Size + m.deformBytes()
}

// Destroy frees the buffers after the frames in flight.
func (m *Mesh) Destroy() {
	if m == nil {
		return
	}
	m.Vertices.Destroy()
	m.Indices.Destroy()
	m.destroyDeform()
}

// VertexInput tells a pipeline how to read a mesh's vertices: position, normal,
// texture coordinate, colour, second texture coordinate and tangent, at locations
// 0 to 5. A shader declares those that it needs.
func VertexInput() vk.PipelineVertexInputStateCreateInfo {
	var v model.Vertex
	return vk.PipelineVertexInputStateCreateInfo{
		VertexBindingDescriptions: []vk.VertexInputBindingDescription{{Stride: uint32(unsafe.Sizeof(v))}},
		VertexAttributeDescriptions: []vk.VertexInputAttributeDescription{
			{Location: 0, Format: vk.FormatR32G32B32Sfloat, Offset: uint32(unsafe.Offsetof(v.Position))},
			{Location: 1, Format: vk.FormatR32G32B32Sfloat, Offset: uint32(unsafe.Offsetof(v.Normal))},
			{Location: 2, Format: vk.FormatR32G32Sfloat, Offset: uint32(unsafe.Offsetof(v.UV))},
			{Location: 3, Format: vk.FormatR32G32B32A32Sfloat, Offset: uint32(unsafe.Offsetof(v.Color))},
			{Location: 4, Format: vk.FormatR32G32Sfloat, Offset: uint32(unsafe.Offsetof(v.UV2))},
			{Location: 5, Format: vk.FormatR16G16B16A16Snorm, Offset: uint32(unsafe.Offsetof(v.Tangent))},
		},
	}
}
