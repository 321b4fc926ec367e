package gpu

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/vk"
)

// plainAdapter has what Cairn needs and no optional feature at all.
func plainAdapter(name string, kind vk.PhysicalDeviceType) *adapter {
	return &adapter{
		properties: vk.PhysicalDeviceProperties{DeviceName: name, DeviceType: kind, ApiVersion: vk.Version13},
		features13: vk.PhysicalDeviceVulkan13Features{DynamicRendering: true, Synchronization2: true},
		extensions: []string{vk.KhrSwapchainExtensionName},
		families:   []vk.QueueFamilyProperties{{QueueFlags: vk.QueueTransferBit}, {QueueFlags: vk.QueueGraphicsBit | vk.QueueComputeBit}},
		presents:   []bool{false, true},
	}
}

func TestChooseAdapter(t *testing.T) {
	soft, small := plainAdapter("Soft", vk.PhysicalDeviceTypeCpu), plainAdapter("Small", vk.PhysicalDeviceTypeIntegratedGpu)
	big, old, blind := plainAdapter("Big", vk.PhysicalDeviceTypeDiscreteGpu), plainAdapter("Old", vk.PhysicalDeviceTypeDiscreteGpu), plainAdapter("Blind", vk.PhysicalDeviceTypeDiscreteGpu)
	old.properties.ApiVersion, blind.presents = 1<<22|1<<12, []bool{true, false}

	chosen, _, err := chooseAdapter([]*adapter{soft, small, big}, "")
	require.NoError(t, err)
	assert.Same(t, big, chosen)
	assert.Equal(t, 1, chosen.queueFamily())

	chosen, notes, err := chooseAdapter([]*adapter{soft, old, blind, small}, "")
	require.NoError(t, err)
	assert.Same(t, small, chosen)
	assert.Equal(t, []string{
		"Old: it has Vulkan 1.1.0 and 1.3 is needed", "Blind: it cannot draw to this display", "Soft: software driver, ranked after Small",
	}, notes)

	chosen, _, err = chooseAdapter([]*adapter{big, soft}, "sOF")
	require.NoError(t, err)
	assert.Same(t, soft, chosen)

	_, _, err = chooseAdapter([]*adapter{old, soft}, "old")
	assert.EqualError(t, err, `no usable Vulkan device: Old: it has Vulkan 1.1.0 and 1.3 is needed; Soft: its name does not contain "old"`)
}

func TestPortabilityIsEnabledWhereOffered(t *testing.T) {
	info, err := instanceInfo(offer{extensions: []string{vk.KhrPortabilityEnumerationExtensionName}}, []string{"surface"}, false)
	require.NoError(t, err)
	assert.Equal(t, vk.InstanceCreateEnumeratePortabilityBit, info.Flags)
	assert.Equal(t, []string{"surface", vk.KhrPortabilityEnumerationExtensionName}, info.EnabledExtensionNames)

	info, err = instanceInfo(offer{}, nil, false)
	require.NoError(t, err)
	assert.Zero(t, info.Flags)
	assert.Empty(t, info.EnabledExtensionNames)
	_, err = instanceInfo(offer{}, nil, true)
	require.ErrorIs(t, err, errNoLayer)

	mac := plainAdapter("Mac", vk.PhysicalDeviceTypeIntegratedGpu)
	assert.NotContains(t, mac.deviceInfo(false).EnabledExtensionNames, vk.KhrPortabilitySubsetExtensionName)
	mac.portability = &vk.PhysicalDevicePortabilitySubsetFeatures{MutableComparisonSamplers: true}
	assert.Contains(t, mac.deviceInfo(false).EnabledExtensionNames, vk.KhrPortabilitySubsetExtensionName)
	assert.True(t, mac.deviceInfo(false).PhysicalDevicePortabilitySubsetFeatures.MutableComparisonSamplers)
}

func TestLimits(t *testing.T) {
	a := plainAdapter("Big", vk.PhysicalDeviceTypeDiscreteGpu)
	a.features.SamplerAnisotropy, a.properties.Limits.MaxSamplerAnisotropy = true, 16
	only := func(supported vk.Format) func(vk.Format) vk.FormatFeatureFlags {
		return func(format vk.Format) vk.FormatFeatureFlags {
			if format == supported {
				return math.MaxUint32
			}
			return vk.FormatFeatureDepthStencilAttachmentBit // but not sampled
		}
	}
	for supported, want := range map[vk.Format]vk.Format{
		vk.FormatD32Sfloat: vk.FormatD32Sfloat, vk.FormatX8D24UnormPack32: vk.FormatX8D24UnormPack32, vk.FormatD24UnormS8Uint: vk.FormatD16Unorm,
	} {
		assert.Equal(t, want, limitsOf(a, false, only(supported)).DepthFormat)
	}
	assert.EqualValues(t, 16, limitsOf(a, false, only(0)).MaxAnisotropy)
	assert.EqualValues(t, 1, limitsOf(a, true, only(0)).MaxAnisotropy)
}

func TestMemoryTypesOfADiscreteGPU(t *testing.T) {
	const visible = vk.MemoryPropertyHostVisibleBit
	properties := vk.PhysicalDeviceMemoryProperties{MemoryTypeCount: 5, MemoryTypes: [32]vk.MemoryType{
		{}, {PropertyFlags: vk.MemoryPropertyDeviceLocalBit},
		{PropertyFlags: visible | vk.MemoryPropertyHostCoherentBit}, {PropertyFlags: visible | vk.MemoryPropertyHostCachedBit},
		{PropertyFlags: vk.MemoryPropertyDeviceLocalBit | vk.MemoryPropertyProtectedBit},
	}}
	assert.Equal(t, []uint32{1, 0, 2, 3}, memoryTypes(&properties, 0b11111, GPUOnly))
	assert.Equal(t, []uint32{2, 3}, memoryTypes(&properties, 0b11111, CPUToGPU))
	assert.Equal(t, []uint32{3, 2}, memoryTypes(&properties, 0b11111, GPUToCPU))
	assert.Empty(t, memoryTypes(&properties, 0b00011, CPUToGPU))
}

func TestSwapchainChoices(t *testing.T) {
	size := func(width, height uint32) vk.Extent2D { return vk.Extent2D{Width: width, Height: height} }
	var s surfaceSupport
	s.CurrentExtent, s.MinImageExtent, s.MaxImageExtent = size(640, 480), size(16, 16), size(1000, 1000)
	assert.Equal(t, size(640, 480), s.chooseExtent(size(800, 600)))
	s.CurrentExtent = size(math.MaxUint32, math.MaxUint32)
	assert.Equal(t, size(800, 600), s.chooseExtent(size(800, 600)))
	assert.Equal(t, size(1000, 16), s.chooseExtent(size(5000, 1)))

	for limits, want := range map[[2]uint32]uint32{{2, 2}: 2, {3, 0}: 4, {4, 0}: 5, {2, 8}: 3} {
		s.MinImageCount, s.MaxImageCount = limits[0], limits[1]
		assert.Equal(t, want, s.chooseImageCount())
	}

	assert.Equal(t, vk.PresentModeFifo, s.choosePresentMode(false))
	s.modes = []vk.PresentMode{vk.PresentModeFifo, vk.PresentModeMailbox}
	assert.Equal(t, vk.PresentModeMailbox, s.choosePresentMode(false))
	assert.Equal(t, vk.PresentModeFifo, s.choosePresentMode(true))

	s.formats = []vk.SurfaceFormat{{Format: vk.FormatR16G16B16A16Sfloat}}
	_, err := s.chooseFormat()
	require.Error(t, err)
	s.formats = append(s.formats, vk.SurfaceFormat{Format: vk.FormatB8G8R8A8Srgb}, vk.SurfaceFormat{Format: vk.FormatR8G8B8A8Unorm})
	format, err := s.chooseFormat()
	require.NoError(t, err)
	assert.Equal(t, vk.FormatR8G8B8A8Unorm, format)
}
