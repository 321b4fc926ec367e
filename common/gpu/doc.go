// Package gpu removes Vulkan's boilerplate and keeps its concepts: a [Device]
// makes buffers, images, descriptor sets and pipelines, and [Frames] hands out
// command buffers to record into with package vk.
//
// Every Destroy method may be called at any time, on nil too. The object is
// freed once no frame in flight can be using it.
//
// A device and all that it makes belong to one goroutine. [Device.StartPipeline] has workers of its own.
package gpu
