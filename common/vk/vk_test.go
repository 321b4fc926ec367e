package vk

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The C compiler is the judge of whether our structs have Vulkan's layout.
func TestLayoutsMatchTheHeaders(t *testing.T) {
	if _, err := os.Stat("/usr/include/vulkan/vulkan.h"); err != nil {
		t.Skip("no Vulkan headers:", err)
	}
	var c strings.Builder
	c.WriteString("#define VK_ENABLE_BETA_EXTENSIONS\n#include <vulkan/vulkan.h>\n")
	for name, layout := range cLayouts {
		fmt.Fprintf(&c, "_Static_assert(sizeof(%s) == %d, \"size\");\n", name, layout.Size())
		for field := range layout.Fields() {
			member := strings.TrimSuffix(strings.ToLower(field.Name[:1])+field.Name[1:], "_")
			fmt.Fprintf(&c, "_Static_assert(offsetof(%s, %s) == %d && sizeof(((%[1]s*)0)->%[2]s) == %[4]d, \"%[1]s.%[2]s\");\n",
				name, member, field.Offset, field.Type.Size())
		}
	}
	compiler := exec.Command("cc", "-fsyntax-only", "-xc", "-")
	compiler.Stdin = strings.NewReader(c.String())
	output, err := compiler.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, reflect.TypeFor[Extent2D](), cLayouts["VkExtent2D"], "plain structs need no twin")
}

func openDevice(t *testing.T) (PhysicalDevice, Device) {
	t.Helper()
	instance, err := CreateInstance(&InstanceCreateInfo{ApplicationInfo: &ApplicationInfo{ApiVersion: Version13}})
	require.NoError(t, err)
	t.Cleanup(func() { DestroyInstance(instance) })
	physical, err := EnumeratePhysicalDevices(instance)
	require.NoError(t, err)
	require.NotEmpty(t, physical)
	device, err := CreateDevice(physical[0], &DeviceCreateInfo{
		QueueCreateInfos: []DeviceQueueCreateInfo{{QueuePriorities: []float32{1}}},
	})
	require.NoError(t, err)
	t.Cleanup(func() { DestroyDevice(device) })
	return physical[0], device
}

func TestErrorsNameCallAndResult(t *testing.T) {
	_, err := CreateInstance(&InstanceCreateInfo{EnabledLayerNames: []string{"VK_LAYER_none"}})
	require.EqualError(t, err, "vkCreateInstance: VK_ERROR_LAYER_NOT_PRESENT")
	require.ErrorIs(t, err, ErrorLayerNotPresent)
}

func TestChainedOutputIsFilledIn(t *testing.T) {
	physical, _ := openDevice(t)
	var modern PhysicalDeviceVulkan13Features
	features := PhysicalDeviceFeatures2{PhysicalDeviceVulkan13Features: &modern}
	GetPhysicalDeviceFeatures2(physical, &features)
	assert.True(t, features.Features.RobustBufferAccess, "every device has it")
	assert.True(t, modern.DynamicRendering)
	assert.NotEmpty(t, GetPhysicalDeviceProperties(physical).DeviceName)
}

func TestCreateAndDestroyManyTimes(t *testing.T) {
	_, device := openDevice(t)
	before := LiveObjects()
	for range 100_000 {
		layout, err := CreateDescriptorSetLayout(device, &DescriptorSetLayoutCreateInfo{
			Bindings: []DescriptorSetLayoutBinding{{DescriptorType: DescriptorTypeUniformBuffer, DescriptorCount: 1}},
		})
		if err != nil || layout == 0 || LiveObjects() != before+1 {
			t.Fatalf("handle %#x, %d live objects, error %v", layout, LiveObjects()-before, err)
		}
		DestroyDescriptorSetLayout(device, layout)
	}
	assert.Equal(t, before, LiveObjects())
}

func TestArenaHoldsMoreThanItsBlock(t *testing.T) {
	a := takeArena()
	defer a.release()
	first := placeList[byte](a, 3)
	copy(first, "abc")
	big := placeList[uint64](a, arenaBytes)
	assert.Equal(t, make([]uint64, arenaBytes), big)
	assert.Zero(t, uintptr(address(placeList[uint64](a, 1)))%8)
	assert.Equal(t, "abc", string(first))
}

func TestSharedCountNeverOverruns(t *testing.T) {
	assert.Equal(t, 2, sharedCount(0, 2, 0))
	assert.Equal(t, 1, sharedCount(3, 1))
	assert.Equal(t, 0, sharedCount(0, 0))
}
