package editor

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// copySelection puts the selected subtrees on the system's clipboard, and reports whether it could.
func (e *Editor) copySelection() bool {
	text, err := e.Document.Copy(slices.Clone(e.Document.Selection()))
	if report(err); err == nil {
		imgui.SetClipboardText(text)
	}
	return err == nil
}

func (e *Editor) cutSelection() {
	if e.copySelection() {
		e.Document.DeleteAll(e.Document.Selection())
	}
}

func (e *Editor) paste() { report(e.Document.Paste(imgui.ClipboardText())) }

// pasteItem is apart from the commands for the selection, since it needs none.
func (e *Editor) pasteItem() {
	if item("Paste", "Ctrl+V", true) {
		e.paste()
	}
}
