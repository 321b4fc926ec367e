package vk

/*
#include <stdint.h>
void* cairnDebugTrampoline(void);
*/
import "C"

import (
	"runtime/cgo"
	"unsafe"
)

// DebugMessage is something that a layer or the loader has to say.
type DebugMessage struct {
	Severity DebugUtilsMessageSeverityFlags
	Type     DebugUtilsMessageTypeFlags
	ID       string // such as VUID-vkCmdDraw-None-02699
	Text     string
}

// DebugCallback stands for a Go function in a [DebugUtilsMessengerCreateInfo].
type DebugCallback uintptr

// NewDebugCallback registers a function, which may be called on any thread.
func NewDebugCallback(receive func(DebugMessage)) DebugCallback {
	return DebugCallback(cgo.NewHandle(receive))
}

// Release forgets the function. No instance or messenger may still use it.
func (c DebugCallback) Release() { cgo.Handle(c).Delete() }

func debugTrampoline() unsafe.Pointer { return C.cairnDebugTrampoline() }

//export cairnDebugMessage
func cairnDebugMessage(severity, kind C.uint32_t, id, text *C.char, callback C.uintptr_t) {
	cgo.Handle(callback).Value().(func(DebugMessage))(DebugMessage{
		Severity: DebugUtilsMessageSeverityFlags(severity),
		Type:     DebugUtilsMessageTypeFlags(kind),
		ID:       C.GoString(id),
		Text:     C.GoString(text),
	})
}
