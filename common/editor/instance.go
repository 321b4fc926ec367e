package editor

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/ui"
)

// editedParts lists what differs under an instance. Finding that visits all its parts, so the answer is kept until something changes.
type editedParts struct {
	of      entity.ID
	state   treeState
	parts   []entity.ID
	deleted int
}

func (p *editedParts) count() int { return len(p.parts) + p.deleted }

func (e *Editor) editedPartsOf(id entity.ID) *editedParts {
	edited := &e.editedParts
	if now := (treeState{e.world.Revision(), e.Document.Revision()}); edited.of != id || edited.state != now && !e.changing {
		edited.of, edited.state = id, now
		edited.parts, edited.deleted = e.Document.EditedParts(id)
	}
	return edited
}

// inspectInstance says which file a model or a prefab follows, and which of its overrides have lost their targets.
func (e *Editor) inspectInstance(id entity.ID) {
	if e.Document.Missing(id) {
		hint("The file no longer has this part, or is not loaded. Its edits are kept, and apply again if it comes back.")
	}
	source, file := e.Document.Source(id)
	if source == nil {
		return
	}
	Row("Follows")
	if count := len(e.Document.Overrides(id)) + e.editedPartsOf(id).count(); count > 0 {
		file += fmt.Sprintf(" (overrides: %d)", count)
	}
	ui.Text(file)
	if unused := e.Document.UnusedOverrides(id); unused != "" {
		hint("The file no longer has " + unused + ". The edits are kept.")
		if button("Discard those edits") {
			e.Document.DiscardUnusedOverrides(id)
		}
	}
	prefabs := e.Document.Prefabs()
	isPrefab := prefabs != nil && prefabs.IsInstance(id)
	if isPrefab {
		e.prefabButtons(id)
	}
	switch {
	case !button("Unlink from the file"):
	case isPrefab:
		prefabs.Unlink(id)
	default:
		e.Document.Begin("Unlink")
		source.Remove(id)
		e.Document.End()
	}
}

// inspectOverrides lists how an entity differs from its file, with a button to take each difference back.
// It comes last in the Inspector, so that a first override does not move the widget that is being dragged.
func (e *Editor) inspectOverrides(id entity.ID) {
	const mostShown = 12
	own, edited := e.Document.Overrides(id), e.editedPartsOf(id)
	count := len(own) + edited.count()
	if count == 0 || !imgui.CollapsingHeaderTreeNodeFlagsV(fmt.Sprintf("Overrides (%d)###overrides", count), imgui.TreeNodeFlagsDefaultOpen) {
		return
	}
	imgui.PushIDStr("overrides")
	defer imgui.PopID()
	for _, o := range own {
		label := title(o.Field)
		if o.Component != "" {
			label = title(o.Component) + ": " + strings.ToLower(label)
		}
		imgui.PushIDStr(label)
		if imgui.SmallButton("Revert") {
			o.Revert()
		}
		if uiprobe.Wanted() {
			uiprobe.Item("revert/" + label)
		}
		imgui.PopID()
		imgui.SameLine()
		ui.TextWrapped(label)
	}
	for _, part := range edited.parts[:min(len(edited.parts), mostShown)] {
		e.link(part)
	}
	if more := len(edited.parts) - mostShown; more > 0 {
		hint(fmt.Sprintf("%d more are changed or added.", more))
	}
	if edited.deleted > 0 {
		hint(fmt.Sprintf("Deleted parts: %d", edited.deleted))
	}
}
