//go:build !cgo

package doctor

// surveyVulkan has nothing to tell: the loader is a C library.
func surveyVulkan() vulkan { return vulkan{asked: false} }
