package window

/*
#include <stdint.h>

// From GLFW, which go-gl/glfw compiles into the program. Its own wrapper returns
// the address of a Go variable, which may be gone before it is read.
int32_t glfwCreateWindowSurface(void* instance, void* window, const void* allocator, uint64_t* surface);

typedef struct { uint64_t surface; int32_t result; } Created;

static Created createSurface(uintptr_t instance, void* window) {
	Created created = {0, 0};
	created.result = glfwCreateWindowSurface((void*)instance, window, 0, &created.surface);
	return created;
}
*/
import "C"

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/cairn/cairn/common/vk"
)

// InstanceExtensions returns what an instance needs in order to draw to the
// window, or nothing if Vulkan cannot.
func (w *Window) InstanceExtensions() []string {
	defer dropVulkanError()
	if !glfw.VulkanSupported() {
		return nil
	}
	return w.glfw.GetRequiredInstanceExtensions()
}

// CreateSurface makes the surface for a swapchain. The caller destroys it.
func (w *Window) CreateSurface(instance vk.Instance) (vk.Surface, error) {
	defer dropVulkanError()
	created := C.createSurface(C.uintptr_t(instance), w.glfw.Handle())
	if result := vk.Result(created.result); result != vk.Success {
		return 0, &vk.Error{Call: "glfwCreateWindowSurface", Result: result}
	}
	return vk.Surface(created.surface), nil
}

// dropVulkanError clears the error that go-gl/glfw queues when Vulkan is missing,
// which would panic in its next call. A second Init does nothing but accept it.
func dropVulkanError() { _ = guard(glfw.Init) }
