package editor

import (
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/notice"
)

// checkSeconds is how often the editor looks whether the scene's file has changed.
const checkSeconds = 1

// watchFile notices a second editor, a hand edit or a git pull. It waits until a drag or a dialog has ended, and for the scene, until play has.
func (e *Editor) watchFile(dt float32) {
	e.files.uncheckedFor += dt
	if e.files.uncheckedFor < checkSeconds || e.changing || e.modal || e.Host.Headless() {
		return
	}
	e.files.uncheckedFor = 0
	for _, d := range e.drafts {
		if d.ChangedOnDisk() {
			d.conflict = true
			e.Layer.SetHidden(false)
		}
	}
	if e.Document.PlayState() == edit.Stopped && e.Document.ChangedOnDisk() {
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

// askAboutConflict reports whether the question is still open. It calls reload if that is the answer.
func askAboutConflict(name string, reload func()) (open bool) {
	const theirs, mine = "Reload", "Keep mine"
	question := name + " has changed on disk. Reload it, and lose your unsaved changes? If you keep yours, saving puts the other version in a .bak file."
	answer := ask("Changed on disk", question, theirs, mine)
	if answer == theirs {
		reload()
	}
	return answer == ""
}
