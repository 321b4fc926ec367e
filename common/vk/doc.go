// Package vk is the Vulkan 1.3 API, as much of it as Cairn uses, generated from
// Khronos' registry.
//
// Names are the specification's without prefix or vendor suffix:
// vkCreateSwapchainKHR is [CreateSwapchain]. A slice replaces each pair of count
// and pointer, sType fills itself in, and a struct that can be chained to pNext
// is a pointer field of the struct it extends. What a command puts out is
// returned, and a failure is an [*Error].
//
// Arguments are copied into C memory for the length of the call, so the driver
// never sees a Go pointer and recording a command allocates nothing.
//
// The Vulkan loader is opened by the first call that needs it. Building takes a
// C compiler and a 64-bit target, but no Vulkan headers or libraries.
package vk

//go:generate go run ../../internal/cmd/vkgen -out .
