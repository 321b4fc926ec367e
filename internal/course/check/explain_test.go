package check

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAMissingStageFlagIsNamed(t *testing.T) {
	for output, want := range map[string]string{
		"mesh.frag: Camera is at set 0, binding 0, whose stage flags in pipeline mesh lack vk.ShaderStageFragmentBit":                                              "Add vk.ShaderStageFragmentBit",
		"Shader uses descriptor slot 0.0 but descriptor not accessible from stage VK_SHADER_STAGE_VERTEX_BIT":                                                      "Add vk.ShaderStageVertexBit",
		"SPIR-V (VK_SHADER_STAGE_COMPUTE_BIT) uses descriptor [Set 0, Binding 1] but the VkDescriptorSetLayoutBinding::stageFlags was VK_SHADER_STAGE_VERTEX_BIT.": "Add vk.ShaderStageComputeBit",
	} {
		findings := explainStageFlag(output)
		require.Len(t, findings, 1, output)
		assert.Contains(t, findings[0], want)
	}
	assert.Empty(t, explainStageFlag("mesh.frag: map is at set 0, binding 3, where pipeline mesh has no descriptor of that type"))
}
