package editor

import (
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/notice"
)

// checkSeconds is how often the editor looks whether the scene's file has changed.
const checkSeconds = 1

// watchFile notices a second editor, a hand edit or a git pull. It waits until play, a drag or a dialog has ended.
func (e *Editor) watchFile(dt float32) {
	e.files.uncheckedFor += dt
	if e.files.uncheckedFor < checkSeconds || e.changing || e.modal || e.Document.PlayState() != edit.Stopped || e.Host.Headless() {
		return
	}
	e.files.uncheckedFor = 0
	if e.Document.ChangedOnDisk() {
		e.followChange()
	}
}

// followChange reloads the scene's file, or asks if that would lose something.
func (e *Editor) followChange() {
	if e.Document.Dirty() || e.Document.PlayState() != edit.Stopped {
		e.files.conflict = true
		e.Layer.SetHidden(false)
		return
	}
	e.reload()
}

func (e *Editor) reload() {
	e.leaveCamera()
	e.Document.Stop()
	if err := e.Document.Reload(); err != nil {
		notice.Error(err)
		return
	}
	notice.Info("reloaded " + e.Document.Path() + ", which has changed on disk")
}

func (e *Editor) askAboutConflict() {
	const reload, keep = "Reload", "Keep mine"
	question := e.sceneName() + " has changed on disk. Reload it, and lose your unsaved changes? If you keep yours, saving puts the other version in a .bak file."
	answer := ask("Changed on disk", question, reload, keep)
	e.files.conflict = answer == ""
	if answer == reload {
		e.reload()
	}
}
