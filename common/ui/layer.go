// Package ui runs Dear ImGui on our own window and Vulkan. A [Layer] owns the
// ImGui frame, and panels, menus and overlays attach to it:
//
//	for h.Poll() {
//		layer.Start()
//		// update the scene from layer.SceneInput()
//		layer.Build()
//		// in h.Draw, after the resolve pass: layer.Record(frame)
//	}
//
// ImGui's coordinates are framebuffer pixels, which keeps text sharp at any
// scale; [Points] gives a length that looks the same on every display.
// Each window may have a layer, with an ImGui context of its own.
package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/vk"
)

// briefFrame is the time in seconds that ImGui is told has passed while it catches
// up with the queue, so that a double click in one slow frame is still one.
const briefFrame = 1.0 / 60

// Layer is the user interface, drawn over the scene.
type Layer struct {
	display display
	input   *input.State
	context *imgui.Context
	io      *imgui.IO
	pass    *pass
	queue   queue
	router  router
	dock    dock
	fonts   fallbackFonts
	marks   *uiprobe.File

	menus    []menu
	overlays []func()
	stacks   *imgui.ErrorRecoveryState

	scale          float32
	hidden         bool
	showing        bool // the latest Start began an ImGui frame
	started, built bool // how far that frame has come
}

// NewLayer makes a layer for the host's first window, or for its screenshots if it has none.
func NewLayer(h *host.Host) (*Layer, error) { return NewWindowLayer(h, h.Window) }

// NewWindowLayer makes a layer for any of the host's windows.
func NewWindowLayer(h *host.Host, w *host.Window) (*Layer, error) {
	l, err := newLayer(h.Device, w.ScreenFormat(), w.Input, hostDisplay{w, h})
	if err == nil {
		w.ListenTo(l.SceneInput())
	}
	return l, err
}

// NewBareLayer makes a layer for a program that has no host, such as a test of its panels. It
// draws to frames of the given format and size, and each Start reads the events in in.
func NewBareLayer(device *gpu.Device, screen vk.Format, width, height int, in *input.State) (*Layer, error) {
	return newLayer(device, screen, in, &fixedDisplay{width: width, height: height, scale: 1})
}

func newLayer(device *gpu.Device, screen vk.Format, in *input.State, on display) (*Layer, error) {
	pass, err := newPass(device, screen)
	if err != nil {
		return nil, err
	}
	l := &Layer{display: on, input: in, pass: pass, context: newContext(on, device.Limits.MaxImageSize)}
	l.io, l.stacks = imgui.CurrentIO(), imgui.InternalNewErrorRecoveryState()
	l.router.held = map[input.Key]imgui.Key{}
	l.marks = uiprobe.Start()
	return l, nil
}

// MakeCurrent directs the calls of package imgui to this layer. Start, Build and Record do that themselves.
func (l *Layer) MakeCurrent() {
	imgui.SetCurrentContext(l.context)
	l.marks.MakeCurrent()
}

// AttachOverlay adds a function that is called outside any panel, after them
// all: for gizmos, dialogs and shortcuts.
func (l *Layer) AttachOverlay(build func()) { l.overlays = append(l.overlays, build) }

// SceneInput returns the frame's input less what the interface took. The pointer
// never changes; Start fills it in.
func (l *Layer) SceneInput() *input.State { return &l.router.scene }

// Hidden reports whether the layer is hidden.
func (l *Layer) Hidden() bool { return l.hidden }

// SetHidden hides or shows the whole layer from the next Start, as H does. A
// hidden layer calls nothing that is attached to it.
func (l *Layer) SetHidden(hidden bool) { l.hidden = hidden }

// Start shares out the input and begins an ImGui frame. Call it after the host's Poll.
func (l *Layer) Start() {
	l.MakeCurrent()
	if l.started {
		imgui.EndFrame() // the frame before was never built
	}
	behind := len(l.queue.waiting) > 0
	l.queue.waiting = append(l.queue.waiting, l.input.Events...)
	l.router.scene.NextFrame()
	l.router.scene.Dropped, l.router.scene.Pad = l.input.Dropped, l.input.Pad
	if l.hidden && slices.ContainsFunc(l.queue.waiting, func(e input.Event) bool { return e.Kind == input.Press && isShortcut(e) }) {
		l.hidden = false // or Ctrl+S would seem to save, and do nothing
	}
	if l.hidden && l.showing {
		l.letGo()
	}
	l.showing, l.started, l.built = !l.hidden, !l.hidden, false

	var events []input.Event
	var taken claims
	if l.hidden {
		events = l.queue.all()
		l.router.note(events)
	} else {
		typing := l.context.WantTextInputNextFrame() == 1
		events = l.queue.next(typing)
		l.router.note(events)
		l.router.toImGui(l.io, events, typing)
		taken = l.newFrame(behind)
	}
	if l.router.toScene(events, taken) {
		l.hidden = !l.hidden
	}
	if l.started && l.router.scene.Pressed(input.MouseRight) {
		imgui.InternalClearActiveID() // or flying would write in a text field
	}
}

func (l *Layer) newFrame(behind bool) claims {
	if width, height := l.display.Size(); width > 0 && height > 0 || l.scale == 0 { // minimising must not squash the layout
		l.io.SetDisplaySize(imgui.Vec2{X: float32(width), Y: float32(height)})
	}
	if scale := l.display.Scale(); scale != l.scale {
		l.scale = scale
		applyTheme(scale)
	}
	if delta := l.display.delta(); delta > 0 && (!behind || delta < briefFrame) {
		l.io.SetDeltaTime(delta)
	} else {
		l.io.SetDeltaTime(briefFrame)
	}
	// The arrows, Enter and Escape work menus and dialogs. Otherwise they are the program's.
	flags := imgui.ConfigFlagsDockingEnable
	if l.context.OpenPopupStack().Size > 0 {
		flags |= imgui.ConfigFlagsNavEnableKeyboard
	}
	l.io.SetConfigFlags(flags)
	l.pass.textures.sweep()
	l.fonts.update(l.display)
	imgui.NewFrame()
	return claims{mouse: l.io.WantCaptureMouse(), keyboard: l.io.WantCaptureKeyboard() || l.io.WantTextInput()}
}

// letGo makes ImGui forget what is held, since it will not hear of the releases.
func (l *Layer) letGo() {
	l.io.ClearInputKeys()
	l.io.ClearInputMouse()
	clear(l.router.held)
	l.display.SetCursor(cursorShape(imgui.MouseCursorArrow))
}

// Build runs the menus, panels and overlays, and ends the ImGui frame.
func (l *Layer) Build() {
	l.MakeCurrent()
	if l.started {
		l.buildMenus()
		l.buildPanels()
		for _, overlay := range l.overlays {
			l.run(overlay)
		}
		imgui.Render()
		l.display.SetCursor(cursorShape(imgui.CurrentMouseCursor()))
		l.started, l.built = false, true
	}
	uiprobe.EndFrame(len(l.queue.waiting))
}

// run calls build, and closes whatever it leaves open so that the rest are unharmed.
func (l *Layer) run(build func()) {
	imgui.InternalErrorRecoveryStoreState(l.stacks)
	build()
	imgui.InternalErrorRecoveryTryToRecoverState(l.stacks)
}

// Record draws what Build made over the frame's target, which must hold the
// finished scene. A frame may be built and never recorded.
func (l *Layer) Record(frame *gpu.Frame) error {
	if !l.built {
		return nil
	}
	l.MakeCurrent()
	return l.pass.draw(frame, currentDrawData())
}

// Image shows img as an item of the given size in pixels. An sRGB or float
// image is shown as light, and any other as the values it holds. It may be
// destroyed at any time, or be nil: the space is then left empty.
func (l *Layer) Image(img *gpu.Image, size imgui.Vec2) {
	if img == nil || img.Handle == 0 {
		imgui.Dummy(size)
		return
	}
	// The binding's own way to make a reference allocates C memory.
	imgui.Image(*imgui.NewTextureRefFromC(&textureRef{id: l.pass.textures.borrow(img)}), size)
}

// Destroy ends ImGui, and frees the layer's GPU objects after the frames in flight.
func (l *Layer) Destroy() {
	if l == nil || l.context == nil {
		return
	}
	l.MakeCurrent()
	l.pass.destroy()
	l.fonts.close()
	l.stacks.InternalDestroy()
	imgui.DestroyContextV(l.context)
	l.marks.Stop()
	l.context, l.started, l.built = nil, false, false
}
