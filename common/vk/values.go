package vk

import (
	"fmt"
	"math"
)

// Values with a special meaning.
const (
	WholeSize          = math.MaxUint64 // a range that runs to the end of a buffer
	NoTimeout          = math.MaxUint64 // a wait that never gives up
	QueueFamilyIgnored = math.MaxUint32 // a barrier that transfers no ownership
	LodClampNone       = 1000           // a sampler that may use every mip level
)

// Version13 is Vulkan 1.3 as an apiVersion.
const Version13 = 1<<22 | 3<<12

// VersionString returns the major, minor and patch numbers of an apiVersion.
func VersionString(version uint32) string {
	return fmt.Sprintf("%d.%d.%d", version>>22&0x7f, version>>12&0x3ff, version&0xfff)
}

// ClearValue is the union VkClearValue. Make one with [ClearColor] or [ClearDepth].
type ClearValue [4]uint32

// ClearColor returns the value that clears a float or normalised colour attachment.
func ClearColor(rgba [4]float32) ClearValue {
	var value ClearValue
	for i, channel := range rgba {
		value[i] = math.Float32bits(channel)
	}
	return value
}

// ClearDepth returns the value that clears a depth attachment.
func ClearDepth(depth float32) ClearValue { return ClearValue{math.Float32bits(depth)} }
