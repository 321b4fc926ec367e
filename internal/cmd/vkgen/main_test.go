package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pinnedVersion is the header version of Debian 12's registry, from which the committed binding is made.
const pinnedVersion = "239"

const bindingFolder = "../../../common/vk"

// A binding made from another registry could not be checked for staleness. This test needs no registry.
func TestCommittedBindingIsFromThePinnedRegistry(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(bindingFolder, "*_gen*.go"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		firstLine, _, _ := strings.Cut(string(text), "\n")
		assert.Equal(t, banner(&registry{headerVersion: pinnedVersion}), firstLine, path)
	}
}

func TestCommittedBindingIsCurrent(t *testing.T) {
	cannotCheck := t.Skipf
	if os.Getenv("CI") != "" {
		cannotCheck = t.Fatalf
	}
	reg, err := readRegistry(debianRegistry)
	if os.IsNotExist(err) {
		cannotCheck("there is no Vulkan registry: %v", err)
	}
	require.NoError(t, err)
	if reg.headerVersion != pinnedVersion {
		cannotCheck("the binding is made from version %s of the registry, and %s is version %s", pinnedVersion, debianRegistry, reg.headerVersion)
	}
	files, err := generate(reg)
	require.NoError(t, err)
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join(bindingFolder, name))
		require.NoError(t, err)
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
