package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/ui"
)

const entityPayload = "entity"

// hierarchy keeps the tree as a flat list of its open rows, so that a frame
// costs only the rows that can be seen.
type hierarchy struct {
	search string
	open   map[entity.ID]bool
	rows   []treeRow
	pinned treeState // what the rows were made from
	stale  bool

	followed entity.ID // the active entity that was last scrolled to
	anchor   entity.ID // the row from which Shift takes a range
	pressed  entity.ID // a selected row that is selected alone on release, unless it is dragged first
	dragged  entity.ID
	renamed  entity.ID
	newName  string
	focus    bool // the rename field is new
}

type treeRow struct {
	id    entity.ID
	depth int32
}

type treeState struct {
	tree, edits uint64 // revisions of the world and, during a search, of the document
}

func (e *Editor) listRows() {
	h, search := &e.hierarchy, strings.ToLower(e.hierarchy.search)
	h.rows = h.rows[:0]
	if search != "" {
		for id, name := range e.names.All() {
			if matches(string(*name), search) && e.Document.Contains(id) {
				h.rows = append(h.rows, treeRow{id: id})
			}
		}
		return
	}
	e.listChildren(entity.None, 0)
}

// listChildren recurses only as deep as rows have been opened.
func (e *Editor) listChildren(parent entity.ID, depth int32) {
	h := &e.hierarchy
	for id := range e.world.Children(parent) {
		if e.transients.Get(id) == nil {
			if h.rows = append(h.rows, treeRow{id, depth}); h.open[id] {
				e.listChildren(id, depth+1)
			}
		}
	}
}

func (e *Editor) buildHierarchy() {
	h, selected := &e.hierarchy, e.Document.Selected()
	imgui.SetNextItemWidth(-1)
	h.stale = imgui.InputTextWithHint("##search", "Search", &h.search, imgui.InputTextFlagsEscapeClearsAll, nil) || h.stale
	uiprobe.Item("hierarchy/search")

	if h.renamed != selected {
		h.renamed = entity.None
	}
	reveal := selected != h.followed && !e.marquee.open || h.focus
	if reveal {
		h.followed, h.anchor = selected, selected
		for id := e.world.Parent(selected); id != entity.None; id = e.world.Parent(id) {
			h.stale, h.open[id] = h.stale || !h.open[id], true
		}
	}
	now := treeState{e.world.Revision(), h.pinned.edits}
	if h.search != "" && !e.changing { // an edit may be a new name
		now.edits = e.Document.Revision()
	}
	if h.stale || now != h.pinned {
		h.pinned, h.stale = now, false
		e.listRows()
	}

	imgui.BeginChildStr("rows")
	defer imgui.EndChild()
	height := imgui.TextLineHeightWithSpacing()
	if reveal {
		y := float32(h.rowOf(selected)) * height
		if y >= 0 && (y < imgui.ScrollY() || y+height > imgui.ScrollY()+imgui.WindowHeight()) {
			imgui.SetScrollYFloat(y - imgui.WindowHeight()/2)
		}
	}
	if len(h.rows) == 0 {
		hint("Nothing here.")
	}
	clipped(len(h.rows), height, func(i int) { e.buildRow(h.rows[i]) })

	// The space under the last row takes an entity out of its parent.
	if imgui.InvisibleButton("rest", imgui.Vec2{X: -1, Y: max(imgui.ContentRegionAvail().Y, height)}) {
		e.Document.Select(entity.None)
	}
	uiprobe.Item("hierarchy/rest")
	if imgui.BeginPopupContextItem() {
		e.pasteItem()
		imgui.EndPopup()
	}
	if imgui.BeginDragDropTarget() {
		if imgui.AcceptDragDropPayload(entityPayload).CData != nil {
			e.Document.ReparentAll(e.draggedRows(), entity.None, entity.None)
		}
		imgui.EndDragDropTarget()
	}
}

func (e *Editor) buildRow(row treeRow) {
	h, id := &e.hierarchy, row.id
	if !e.world.Alive(id) {
		h.stale = true
		return
	}
	pushEntity(id)
	defer imgui.PopID()
	imgui.SetCursorPosX(imgui.CursorPosX() + float32(row.depth)*ui.Points(12))
	if id == h.renamed {
		e.buildRename()
		return
	}
	flags := imgui.TreeNodeFlagsNoTreePushOnOpen | imgui.TreeNodeFlagsOpenOnArrow | imgui.TreeNodeFlagsSpanFullWidth
	if e.Document.IsSelected(id) {
		flags |= imgui.TreeNodeFlagsSelected
	}
	first, _ := e.firstChildren(id)
	if first == entity.None || h.search != "" {
		flags |= imgui.TreeNodeFlagsLeaf
	}
	at, line, name := imgui.CursorScreenPos(), imgui.TextLineHeight(), e.name(id)
	imgui.SetNextItemOpen(h.open[id])
	open := imgui.TreeNodeExStrV("##row", flags)
	if uiprobe.Wanted() {
		uiprobe.Item("row/" + name)
	}
	switch {
	case imgui.IsItemToggledOpen():
		h.open[id], h.stale = open, true
	case imgui.IsItemClicked():
		e.clickRow(id)
	case imgui.IsItemClickedV(imgui.MouseButtonRight) && e.Document.IsSelected(id):
		e.Document.AddToSelection(id) // Rename is for this row.
		h.followed = id
	case imgui.IsItemClickedV(imgui.MouseButtonRight), h.pressed == id && imgui.IsItemDeactivated():
		e.Document.Select(id)
		h.followed, h.anchor, h.pressed = id, id, entity.None
	}

	list := imgui.WindowDrawList()
	at.X += imgui.TreeNodeToLabelSpacing() - ui.Points(4)
	if icon, ok := e.iconOf(id); ok {
		icon.draw(list, at.Add(imgui.Vec2{X: line / 2, Y: line / 2}), 0.42*line, imgui.ColorU32Vec4(ui.ColorMuted))
	}
	color := imgui.ColorU32Col(imgui.ColText)
	if prefabs := e.Document.Prefabs(); prefabs != nil && prefabs.Has(id) {
		color = imgui.ColorU32Vec4(ui.ColorAccent)
	}
	if e.Document.Missing(id) {
		name, color = name+" (missing)", imgui.ColorU32Vec4(ui.ColorMuted)
	}
	list.AddTextVec2(at.Add(imgui.Vec2{X: line + ui.Points(4)}), color, name)

	e.dragRow(id)
	if imgui.BeginPopupContextItem() {
		e.selectionItems()
		imgui.EndPopup()
	}
}

// clickRow selects a row. Ctrl adds or removes it, and Shift takes the rows from the last one that was clicked.
func (e *Editor) clickRow(id entity.ID) {
	h, doc, io := &e.hierarchy, e.Document, imgui.CurrentIO()
	h.pressed = entity.None
	switch {
	case io.KeyShift() && io.KeyCtrl():
		doc.AddToSelection(h.between(h.anchor, id)...)
	case io.KeyShift():
		doc.SetSelection(h.between(h.anchor, id)...)
	case e.toggling() && doc.IsSelected(id):
		doc.Deselect(id)
	case e.toggling():
		doc.AddToSelection(id)
	case imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && id == doc.Selected():
		e.frameSelection()
	default:
		h.pressed = id // The release selects it, so that a drag to the Inspector finds that as it was.
	}
	if !io.KeyShift() || h.anchor == entity.None {
		h.anchor = id
	}
	h.followed = doc.Selected() // A click in the list needs no scrolling.
}

// between returns the entities of the rows from one to another, in that direction. If the first has no row, it returns only the second.
func (h *hierarchy) between(from, to entity.ID) (ids []entity.ID) {
	first, last := h.rowOf(from), h.rowOf(to)
	if first < 0 {
		first = last
	}
	for _, row := range h.rows[min(first, last) : max(first, last)+1] {
		ids = append(ids, row.id)
	}
	if first > last {
		slices.Reverse(ids)
	}
	return ids
}

func (h *hierarchy) rowOf(id entity.ID) int {
	return slices.IndexFunc(h.rows, func(r treeRow) bool { return r.id == id })
}

// selectAll selects the whole scene, or what a search has found.
func (e *Editor) selectAll() {
	h := &e.hierarchy
	if h.search == "" {
		e.Document.SelectAll()
	} else if len(h.rows) > 0 {
		e.Document.SetSelection(h.between(h.rows[0].id, h.rows[len(h.rows)-1].id)...)
	}
	h.followed = e.Document.Selected()
}

// draggedRows returns the selection if the dragged row is in it, and otherwise that row alone.
func (e *Editor) draggedRows() []entity.ID {
	if id := e.hierarchy.dragged; !e.Document.IsSelected(id) {
		return []entity.ID{id}
	}
	return e.Document.Selection()
}

// dragRow lets a row be dragged, and be dropped on: in the middle to adopt, at the top edge to go before it.
func (e *Editor) dragRow(id entity.ID) {
	h, low, high := &e.hierarchy, imgui.ItemRectMin(), imgui.ItemRectMax()
	if imgui.BeginDragDropSource() {
		h.dragged, h.pressed = id, entity.None
		imgui.SetDragDropPayload(entityPayload, 0, 0)
		ui.Text(e.name(id))
		if others := len(e.draggedRows()) - 1; others > 0 {
			ui.TextDisabled(fmt.Sprintf("and %d more", others))
		}
		imgui.EndDragDropSource()
	}
	if !imgui.BeginDragDropTarget() {
		return
	}
	defer imgui.EndDragDropTarget()
	parent, before, flags := id, entity.None, imgui.DragDropFlagsNone
	if imgui.MousePos().Y < low.Y+(high.Y-low.Y)/4 && imgui.DragDropPayload().IsDataType(entityPayload) {
		parent, before, flags = e.world.Parent(id), id, imgui.DragDropFlagsAcceptNoDrawDefaultRect
		imgui.WindowDrawList().AddLineV(low, imgui.Vec2{X: high.X, Y: low.Y}, imgui.ColorU32Col(imgui.ColDragDropTarget), ui.Points(2))
	}
	cycle := e.within(parent, h.dragged) || e.Document.IsSelected(h.dragged) && e.selectedAbove(parent) != entity.None
	if !cycle && imgui.AcceptDragDropPayloadV(entityPayload, flags).CData != nil {
		h.open[parent], h.stale = true, true
		e.Document.ReparentAll(e.draggedRows(), parent, before)
	}
	if imgui.AcceptDragDropPayload(assetPayload).CData != nil {
		e.useAsset(e.draggedAsset, id)
	}
}

func (e *Editor) startRename() {
	if h, id := &e.hierarchy, e.Document.Selected(); id != entity.None {
		h.renamed, h.newName, h.focus = id, e.name(id), true
		e.Layer.Show(hierarchyPanel)
	}
}

func (e *Editor) buildRename() {
	h := &e.hierarchy
	if h.focus {
		imgui.SetKeyboardFocusHere()
	}
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, 0)
	imgui.SetNextItemWidth(-1)
	if imgui.InputTextWithHint("##rename", "", &h.newName, imgui.InputTextFlagsAutoSelectAll, nil) {
		e.change("Rename") // as it is typed, so that a save or a quit half way does not miss it
		e.Document.Rename(h.renamed, h.newName)
	}
	imgui.PopStyleVar()
	if imgui.IsItemDeactivated() {
		h.renamed = entity.None
	}
	h.focus = false
}

// pushEntity makes the widgets that follow belong to an entity, whatever its name.
func pushEntity(id entity.ID) { imgui.PushIDStr(id.String()) }

// name returns what an entity is called in lists.
func (e *Editor) name(id entity.ID) string {
	if name := e.names.Get(id); name != nil && *name != "" {
		return strings.ReplaceAll(string(*name), "\n", " ")
	}
	return fmt.Sprintf("Entity %d", id.Index())
}
