package ui

import (
	"fmt"
	"path"
	"runtime"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/cairn/cairn/common/notice"
)

// newContext starts ImGui, and tells it what our back ends can do.
func newContext(on display, maxImageSize uint32) *imgui.Context {
	context := imgui.CreateContext()
	imgui.SetCurrentContext(context) // Only the first becomes current by itself.
	io := imgui.CurrentIO()
	io.CData.IniFilename, io.CData.LogFilename = nil, nil // the setters cannot say "no file"
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures | imgui.BackendFlagsRendererHasVtxOffset | imgui.BackendFlagsHasMouseCursors)
	io.SetConfigInputTrickleEventQueue(false) // our queue has done that
	io.SetConfigWindowsMoveFromTitleBarOnly(true)
	io.SetConfigDragClickToInputText(true)
	io.SetConfigErrorRecoveryEnableDebugLog(false)
	imgui.SetAssertHandler(reportOnce())

	platform := imgui.CurrentPlatformIO()
	platform.SetClipboardHandler(clipboard{on})
	platform.SetRendererTextureMaxWidth(int32(maxImageSize))
	platform.SetRendererTextureMaxHeight(int32(maxImageSize))

	addFont(io.Fonts(), goregular.TTF)
	return context
}

// reportOnce returns a handler for ImGui's assertions. A panel's slip, such as
// a missing End, is repaired by ImGui and must not cost the user their scene.
func reportOnce() imgui.AssertHandler {
	reported := map[string]bool{}
	return func(expression, file string, line int) {
		if err := fmt.Errorf("ImGui: %s (%s:%d)", expression, path.Base(file), line); !reported[err.Error()] {
			reported[err.Error()] = true
			notice.Error(err)
		}
	}
}

func addFont(atlas *imgui.FontAtlas, ttf []byte) {
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false) // so it takes a copy, and never frees Go's memory
	var pinner runtime.Pinner
	pinner.Pin(&ttf[0])
	defer pinner.Unpin()
	atlas.AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&ttf[0])), int32(len(ttf)), fontPoints, config, nil)
}

// clipboard gives a display's clipboard the names that ImGui calls it by.
type clipboard struct{ display }

func (c clipboard) GetClipboard() string { return c.Clipboard() }
