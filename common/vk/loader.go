package vk

/*
#cgo linux LDFLAGS: -ldl
#include <stdint.h>

#ifdef _WIN32
#include <windows.h>
static void* openLoader(const char* name) {
	HMODULE library = LoadLibraryA(name);
	return library ? (void*)GetProcAddress(library, "vkGetInstanceProcAddr") : 0;
}
#else
#include <dlfcn.h>
static void* openLoader(const char* name) {
	void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
	return library ? dlsym(library, "vkGetInstanceProcAddr") : 0;
}
#endif

static void* findCommand(void* getProcAddr, uintptr_t instance, const char* name) {
	return ((void* (*)(uintptr_t, const char*))getProcAddr)(instance, name);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// ErrNoLoader means that the system has no Vulkan library.
var ErrNoLoader = errors.New("the Vulkan loader is not installed")

// command is an entry point. Its address is the loader's trampoline, which
// serves every instance and device, so one table does for the whole process.
type command struct {
	name    string
	address C.uintptr_t // not a pointer, which cgo would check at every call
}

var loader struct {
	sync.Mutex
	once        sync.Once
	getProcAddr unsafe.Pointer
}

// loaderName is the library that GLFW opens too. The name without a version
// exists only where the development package is installed.
func loaderName() string {
	switch runtime.GOOS {
	case "windows":
		return "vulkan-1.dll"
	case "darwin":
		return "libvulkan.1.dylib"
	}
	return "libvulkan.so.1"
}

func openLoader() {
	a := takeArena()
	defer a.release()
	if loader.getProcAddr = C.openLoader((*C.char)(a.string(loaderName()))); loader.getProcAddr != nil {
		loadCommands(0)
	}
}

// loadCommands looks up the commands that have no address yet. Without an
// instance, only those that lead to creating one are found.
func loadCommands(instance Instance) {
	a := takeArena()
	defer a.release()
	loader.Lock()
	defer loader.Unlock()
	for i := range commands {
		if c := &commands[i]; c.address == 0 {
			c.address = C.uintptr_t(uintptr(C.findCommand(loader.getProcAddr, C.uintptr_t(instance), (*C.char)(a.string(c.name)))))
		}
	}
}

// require returns an error unless the command can be called.
func (c *command) require() error {
	loader.once.Do(openLoader)
	switch {
	case loader.getProcAddr == nil:
		return fmt.Errorf("%w (%s)", ErrNoLoader, loaderName())
	case c.address == 0:
		return &Error{Call: c.name, Result: ErrorExtensionNotPresent}
	}
	return nil
}

var liveObjects atomic.Int64

// LiveObjects returns how many objects and memory allocations this process has
// created and not yet destroyed. What a pool owns is not counted.
func LiveObjects() int { return int(liveObjects.Load()) }
