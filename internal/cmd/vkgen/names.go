package main

import (
	"go/token"
	"regexp"
	"strings"
)

// scalars maps C's types, and Vulkan's names for them, to Go's.
var scalars = map[string]string{
	"uint8_t": "uint8", "uint32_t": "uint32", "uint64_t": "uint64", "int32_t": "int32", "size_t": "uint",
	"float": "float32", "char": "byte", "void": "byte",
	"VkDeviceSize": "uint64", "VkDeviceAddress": "uint64", "VkBool32": "uint32",
}

var (
	vendorSuffix  = regexp.MustCompile(`_?(KHR|EXT)$`)
	pointerPrefix = regexp.MustCompile(`^p+([A-Z])`)
	channelBits   = regexp.MustCompile(`^([A-Z]\d+)+$|^\dD$`) // R8G8B8A8, 2D
)

// goName turns VkSwapchainKHR into Swapchain and vkCmdDraw into CmdDraw. A set
// of flags and its single bits share one type.
func goName(c string) string {
	if scalar, ok := scalars[c]; ok {
		return scalar
	}
	return strings.Replace(vendorSuffix.ReplaceAllString(c[len("Vk"):], ""), "FlagBits", "Flags", 1)
}

// constantName turns VK_FORMAT_R8G8B8A8_SRGB into FormatR8G8B8A8Srgb.
func constantName(c string) string {
	var name strings.Builder
	for _, word := range strings.Split(vendorSuffix.ReplaceAllString(c, ""), "_")[1:] {
		if !channelBits.MatchString(word) {
			word = word[:1] + strings.ToLower(word[1:])
		}
		name.WriteString(word)
	}
	return name.String()
}

// fieldName turns pQueuePriorities into QueuePriorities.
func fieldName(c string) string {
	c = pointerPrefix.ReplaceAllString(c, "$1")
	return strings.ToUpper(c[:1]) + c[1:]
}

// paramName turns pCreateInfo into createInfo.
func paramName(c string) string {
	name := fieldName(c)
	return unreserved(strings.ToLower(name[:1]) + name[1:])
}

func unreserved(name string) string {
	if token.IsKeyword(name) {
		return name + "_"
	}
	return name
}
