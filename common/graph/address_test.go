package graph

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const copyShader = `#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, std430) buffer Words { uint words[]; };
layout(push_constant) uniform Copy { Words from, to; };
void main() { to.words[0] = from.words[1]; }`

func TestABufferTooLargeToBindIsReadByAddress(t *testing.T) {
	type Copy struct{ From, To gpu.Address }
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "copy.comp"), []byte(copyShader), 0o600))
	file := shader.DiskFolder(dir).File("copy.comp")
	rendertest.AssertLayout[Copy](t, file, "Copy")

	g, screen := newGraph(t)
	device := screen.Device
	device.Limits.MaxStorageBytes = 1 << 10
	pipeline, err := device.NewPipeline(gpu.PipelineDesc{
		Name: "copy", Compute: file, PushConstants: vk.PushConstantRange{StageFlags: vk.ShaderStageComputeBit, Size: 16},
	})
	require.NoError(t, err)
	defer pipeline.Destroy()
	result, err := device.NewBuffer("result", 4, vk.BufferUsageShaderDeviceAddressBit, gpu.GPUToCPU)
	require.NoError(t, err)
	defer result.Destroy()

	const far = 1 << 12
	large := g.Buffer("large")
	large.Reserve(2 * far)
	add(t, g, "fill", large.CopiedTo()).Record = func(frame *gpu.Frame) error { return large.Update(frame.Cmd, far, []byte("....here")) }
	read := add(t, g, "read", large.ReadByAddress())
	read.Record = func(frame *gpu.Frame) error {
		vk.CmdBindPipeline(frame.Cmd, vk.PipelineBindPointCompute, pipeline.Handle)
		vk.CmdPushConstants(frame.Cmd, pipeline.Layout, vk.ShaderStageComputeBit, 0, gpu.Bytes(&Copy{large.Address() + far, result.Address()}))
		vk.CmdDispatch(frame.Cmd, 1, 1, 1)
		return nil
	}
	screen.Frame(g.Run)
	assert.Equal(t, []string{"fill:", "read: large after copy"}, planned(g))
	assert.Nil(t, read.Layout)
	require.NoError(t, device.WaitIdle())
	got := make([]byte, 4)
	require.NoError(t, result.Read(0, got))
	assert.Equal(t, "here", string(got))
}
