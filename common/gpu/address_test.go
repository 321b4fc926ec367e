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

func TestADeviceWithoutAddressesRefusesOnlyThem(t *testing.T) {
	d := openStrict(t)
	d.adapter.features12.BufferDeviceAddress = false
	assert.Empty(t, d.adapter.problem())
	assert.False(t, d.adapter.deviceInfo(false).PhysicalDeviceVulkan12Features.BufferDeviceAddress)

	plain, err := d.NewBuffer("plain", 16, vk.BufferUsageStorageBufferBit, GPUOnly)
	require.NoError(t, err)
	defer plain.Destroy()
	assert.Zero(t, plain.Address())
	_, err = d.NewBuffer("joints", 16, vk.BufferUsageShaderDeviceAddressBit, GPUOnly)
	require.EqualError(t, err, "buffer joints: it needs buffer device addresses, which "+d.Name+" lacks")

	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "poke.comp"), []byte(`#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Word { uint word; };
layout(push_constant) uniform P { Word at; };
void main() { at.word = 1; }`), 0o600))
	_, err = d.NewPipeline(PipelineDesc{
		Name: "poke", Compute: shader.DiskFolder(dir).File("poke.comp"),
		PushConstants: vk.PushConstantRange{StageFlags: vk.ShaderStageComputeBit, Size: 8},
	})
	assert.ErrorContains(t, err, "poke.comp: it needs buffer device addresses")
}
