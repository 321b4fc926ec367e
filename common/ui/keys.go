package ui

import (
	"cmp"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/input"
)

// GLFW's numbers for the keys that package input does not name.
const (
	keyKeypad0     input.Key = 320
	keyKeypadEnter input.Key = 335
	keyKeypadEqual input.Key = 336
	keyMenu        input.Key = 348
)

var namedKeys = map[input.Key]imgui.Key{
	input.KeyEscape: imgui.KeyEscape, input.KeyEnter: imgui.KeyEnter, input.KeyTab: imgui.KeyTab,
	input.KeyBackspace: imgui.KeyBackspace, input.KeyInsert: imgui.KeyInsert, input.KeyDelete: imgui.KeyDelete,
	input.KeyRight: imgui.KeyRightArrow, input.KeyLeft: imgui.KeyLeftArrow,
	input.KeyDown: imgui.KeyDownArrow, input.KeyUp: imgui.KeyUpArrow,
	input.KeyPageUp: imgui.KeyPageUp, input.KeyPageDown: imgui.KeyPageDown,
	input.KeyHome: imgui.KeyHome, input.KeyEnd: imgui.KeyEnd, input.KeySpace: imgui.KeySpace, keyMenu: imgui.KeyMenu,

	input.KeyLeftShift: imgui.KeyLeftShift, input.KeyRightShift: imgui.KeyRightShift,
	input.KeyLeftControl: imgui.KeyLeftCtrl, input.KeyRightControl: imgui.KeyRightCtrl,
	input.KeyLeftAlt: imgui.KeyLeftAlt, input.KeyRightAlt: imgui.KeyRightAlt,
	input.KeyLeftSuper: imgui.KeyLeftSuper, input.KeyRightSuper: imgui.KeyRightSuper,

	'\'': imgui.KeyApostrophe, ',': imgui.KeyComma, '-': imgui.KeyMinus, '.': imgui.KeyPeriod, '/': imgui.KeySlash,
	';': imgui.KeySemicolon, '=': imgui.KeyEqual, '[': imgui.KeyLeftBracket, '\\': imgui.KeyBackslash,
	']': imgui.KeyRightBracket, '`': imgui.KeyGraveAccent,
}

// imguiKey returns ImGui's name for a key that went down, going by its label.
func imguiKey(press input.Event) imgui.Key {
	switch key := cmp.Or(press.Label, press.Key); {
	case key >= input.KeyA && key <= input.KeyZ:
		return imgui.KeyA + imgui.Key(key-input.KeyA)
	case key >= input.Key0 && key <= input.Key9:
		return imgui.Key0 + imgui.Key(key-input.Key0)
	case key >= input.KeyF1 && key <= input.KeyF12:
		return imgui.KeyF1 + imgui.Key(key-input.KeyF1)
	case key >= keyKeypad0 && key <= keyKeypadEqual:
		return imgui.KeyKeypad0 + imgui.Key(key-keyKeypad0)
	default:
		return namedKeys[key]
	}
}

func isButton(key input.Key) bool { return key >= input.MouseLeft && key < input.KeySpace }

func isModifier(key input.Key) bool { return key >= input.KeyLeftShift && key <= input.KeyRightSuper }

// isPrintable reports whether a key makes a character. One that GLFW does not know, -1, may.
func isPrintable(key input.Key) bool {
	return key < 0 || key >= input.KeySpace && key < input.KeyEscape ||
		key >= keyKeypad0 && key <= keyKeypadEqual && key != keyKeypadEnter
}

const shortcutModifiers = input.Control | input.Super

// isShortcut reports whether a press is of a printable key with Ctrl or Command.
func isShortcut(press input.Event) bool {
	return isPrintable(press.Key) && press.Modifiers&shortcutModifiers != 0
}

// isWriting reports whether an event is a character, or the press that makes one.
func isWriting(event input.Event) bool {
	return event.Kind == input.Type || event.Kind == input.Press && isPrintable(event.Key) && !isShortcut(event)
}

// isHideKey reports whether an event is a press of H alone.
func isHideKey(event input.Event) bool {
	return event.Kind == input.Press && cmp.Or(event.Label, event.Key) == input.KeyH && event.Modifiers&^input.Shift == 0
}
