package editor

import (
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/ui"
)

// AttachSettings gives a setting a panel of its own, named after it, in place
// of its part of the Scene panel. More, which may be nil, adds widgets below.
func (e *Editor) AttachSettings(settings edit.AnySettings, more func()) {
	label := title(settings.Name())
	e.ownPanel = append(e.ownPanel, settings)
	e.Layer.Attach(ui.Panel{Name: label, Dock: ui.RightBottom, Build: func() {
		if settings.Edit(e.editing(label)); more != nil {
			more()
		}
	}})
}
