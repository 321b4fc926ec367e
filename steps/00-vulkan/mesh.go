package main

import (
	"unsafe"

	"github.com/cairn/cairn/common/vk"
)

// Mesh is the cube's triangles, in the GPU's memory.
type Mesh struct {
	vertices, indices vk.Buffer
	indexCount        uint32
}

func uploadMesh(cleanup *Cleanup, d *Device) (mesh Mesh, err error) {
	vertices, indices := buildCube()
	mesh.indexCount = uint32(len(indices))
	if mesh.vertices, err = uploadBuffer(cleanup, d, vk.BufferUsageVertexBufferBit, asBytes(vertices)); err != nil {
		return mesh, err
	}
	mesh.indices, err = uploadBuffer(cleanup, d, vk.BufferUsageIndexBufferBit, asBytes(indices))
	return mesh, err
}

// vertexInput tells the pipeline where each input of mesh.vert lies in a buffer of Vertex values.
var vertexInput = vk.PipelineVertexInputStateCreateInfo{
	VertexBindingDescriptions: []vk.VertexInputBindingDescription{
		{Binding: 0, Stride: uint32(unsafe.Sizeof(Vertex{})), InputRate: vk.VertexInputRateVertex},
	},
	VertexAttributeDescriptions: []vk.VertexInputAttributeDescription{
		{Location: 0, Binding: 0, Format: vk.FormatR32G32B32Sfloat, Offset: uint32(unsafe.Offsetof(Vertex{}.position))},
		{Location: 1, Binding: 0, Format: vk.FormatR32G32B32Sfloat, Offset: uint32(unsafe.Offsetof(Vertex{}.normal))},
		{Location: 2, Binding: 0, Format: vk.FormatR32G32Sfloat, Offset: uint32(unsafe.Offsetof(Vertex{}.uv))},
	},
}
