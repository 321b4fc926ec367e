package editor

import (
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/ui"
)

// inspectInstance says which file a placed model follows, and which of its overrides have lost their targets.
func (e *Editor) inspectInstance(id entity.ID) {
	if e.Document.Missing(id) {
		hint("The model's file no longer has this part, or is not loaded. Its edits are kept, and apply again if it comes back.")
	}
	source, file := e.Document.Source(id)
	if source == nil {
		return
	}
	Row("Follows")
	ui.Text(file)
	if unused := e.Document.UnusedOverrides(id); unused != "" {
		hint("The file no longer has " + unused + ". The edits are kept.")
		if button("Discard those edits") {
			e.Document.DiscardUnusedOverrides(id)
		}
	}
	if button("Unlink from the file") {
		e.Document.Begin("Unlink")
		source.Remove(id)
		e.Document.End()
	}
}
