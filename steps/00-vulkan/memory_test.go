package main

import (
	"testing"

	"github.com/cairn/cairn/common/vk"
)

// A software driver has one memory type, on which any answer works, so this test describes a discrete GPU.
func TestMemoryTypesOfADiscreteGPU(t *testing.T) {
	const local, visible, coherent = vk.MemoryPropertyDeviceLocalBit, vk.MemoryPropertyHostVisibleBit, vk.MemoryPropertyHostCoherentBit
	memory := vk.PhysicalDeviceMemoryProperties{MemoryTypeCount: 5, MemoryTypes: [32]vk.MemoryType{
		{}, {PropertyFlags: local}, {PropertyFlags: visible | vk.MemoryPropertyHostCachedBit},
		{PropertyFlags: visible | coherent}, {PropertyFlags: local | visible | coherent},
	}}
	for _, test := range []struct {
		why     string
		allowed uint32
		wanted  vk.MemoryPropertyFlags
		want    uint32
	}{
		{"the first type with the property is the best", 0b11111, local, 1},
		{"a type must have all the wanted properties, and not just one", 0b11111, visible | coherent, 3},
		{"a type must be allowed, and may have more properties than are wanted", 0b11101, local, 4},
	} {
		if got, err := findMemoryType(memory, test.allowed, test.wanted); err != nil || got != test.want {
			t.Errorf("findMemoryType returned %d, %v, and should return %d: %s.", got, err, test.want, test.why)
		}
	}
	if _, err := findMemoryType(memory, 0b00011, visible); err == nil {
		t.Error("findMemoryType must return an error when no allowed type has the properties.")
	}
}
