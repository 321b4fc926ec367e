package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommittedBindingIsCurrent(t *testing.T) {
	reg, err := readRegistry(debianRegistry)
	if os.IsNotExist(err) {
		t.Skip("no Vulkan registry:", err)
	}
	require.NoError(t, err)
	files, err := generate(reg)
	require.NoError(t, err)
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join("../../../common/vk", name))
		require.NoError(t, err)
		if !strings.HasPrefix(string(got), banner(reg)) {
			t.Skip("the binding was made from another version of the registry")
		}
		assert.True(t, string(want) == string(got), "%s is stale: run go generate ./common/vk", name)
	}
}

func TestNames(t *testing.T) {
	assert.Equal(t, "Swapchain", goName("VkSwapchainKHR"))
	assert.Equal(t, "AccessFlags2", goName("VkAccessFlagBits2"))
	assert.Equal(t, "FormatR8G8B8A8Srgb", constantName("VK_FORMAT_R8G8B8A8_SRGB"))
	assert.Equal(t, "ImageViewType2DArray", constantName("VK_IMAGE_VIEW_TYPE_2D_ARRAY"))
	assert.Equal(t, "ErrorOutOfDate", constantName("VK_ERROR_OUT_OF_DATE_KHR"))
	assert.Equal(t, "EnabledLayerNames", fieldName("ppEnabledLayerNames"))
	assert.Equal(t, "PresentMode", fieldName("presentMode"))
}
