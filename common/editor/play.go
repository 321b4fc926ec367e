package editor

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/ui"
)

// AttachPlay puts Play, Pause and Stop in the menu bar. Ctrl+P plays or stops, and
// Ctrl+Shift+P pauses or resumes. The program reads [edit.Document.PlayState].
func (e *Editor) AttachPlay() { e.playable = true }

// buildPlay is called inside the menu bar.
func (e *Editor) buildPlay() {
	doc, state := e.Document, e.Document.PlayState()
	imgui.Separator()
	play := toggle("Play", state == edit.Playing, "Run the scene (Ctrl+P)")
	imgui.BeginDisabledV(state == edit.Stopped)
	pause := toggle("Pause", state == edit.Paused, "Hold everything still (Ctrl+Shift+P)") || e.pressed(ctrl|shift|imgui.KeyP)
	stop := toggle("Stop", false, "Put the scene back as it was (Ctrl+P)")
	imgui.EndDisabled()
	if e.pressed(ctrl | imgui.KeyP) {
		play, stop = state == edit.Stopped, state != edit.Stopped
	}
	if state != edit.Stopped {
		ui.TextColored(ui.ColorWarning, "Stop undoes all changes")
	}
	switch {
	case stop:
		doc.Stop()
	case play, pause && state == edit.Paused:
		doc.Play()
	case pause:
		doc.Pause()
	default:
		return
	}
	e.endChange()
}
