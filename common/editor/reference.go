package editor

import (
	"reflect"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/ui"
)

// targetChooser is the state of the widgets that set a reference to an entity.
type targetChooser struct {
	search  string
	matches []entity.ID

	picking imgui.ID  // the widget that waits for a click in the scene, or zero
	shownIn int32     // the last frame in which that widget was built
	picked  entity.ID // the answer, on its way to the widget
}

// chooseEntity is the widget of an entity.ID field.
func (e *Editor) chooseEntity(label string, target *entity.ID) (changed bool) {
	c, widget, alive := &e.targets, Row(label), e.world.Alive(*target)
	set := func(id entity.ID) { *target, changed = id, true }
	id, shown := imgui.IDStr(widget), "None"
	if alive {
		shown = e.name(*target)
	} else if *target != entity.None {
		shown = "(gone)"
	}
	if imgui.BeginComboV(widget, formatOf(label, ui.Label(shown)), imgui.ComboFlagsHeightLargest) {
		e.listEntities(set)
		imgui.EndCombo()
	} else if markField(label); imgui.BeginDragDropTarget() {
		if imgui.AcceptDragDropPayload(entityPayload).CData != nil {
			set(e.hierarchy.dragged)
		}
		imgui.EndDragDropTarget()
	}

	if toggle("Pick", c.picking == id, "Then click on the entity in the scene. Or drag it here from the Hierarchy.") {
		if c.picked = entity.None; c.picking == id {
			c.picking = 0
		} else {
			c.picking = id
		}
	}
	if c.picking == id {
		if c.shownIn = imgui.FrameCount(); c.picked != entity.None {
			set(c.picked)
			c.picking = 0
		}
	}
	imgui.SameLine()
	imgui.BeginDisabledV(!alive)
	if button("Go to") {
		e.Document.Select(*target)
	}
	imgui.EndDisabled()
	imgui.SameLine()
	if button("Clear") {
		set(entity.None)
	}
	return changed
}

// listEntities fills a popup with a search field and the entities that match it.
func (e *Editor) listEntities(choose func(entity.ID)) {
	const mostRows = 12
	c, appearing := &e.targets, imgui.IsWindowAppearing()
	if appearing {
		c.search = ""
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(-1)
	if imgui.InputTextWithHint("##search", "Search", &c.search, 0, nil) || appearing {
		search := strings.ToLower(c.search)
		c.matches = c.matches[:0]
		for root := range e.world.Children(entity.None) {
			for id := range e.world.Subtree(root) {
				if matches(e.name(id), search) && e.Document.Contains(id) {
					c.matches = append(c.matches, id)
				}
			}
		}
	}
	height, chosen := imgui.TextLineHeightWithSpacing(), false
	imgui.BeginChildStrV("matches", imgui.Vec2{X: ui.Points(1.5 * fieldsPoints), Y: height * float32(min(len(c.matches), mostRows)+1)}, 0, 0)
	clipped(len(c.matches), height, func(row int) {
		id, parent := c.matches[row], ""
		if above := e.world.Parent(id); above != entity.None { // The parent tells apart the doors of two rooms.
			parent = e.name(above)
		}
		pushEntity(id)
		if item(e.name(id), parent, true) {
			choose(id)
			chosen = true
		}
		imgui.PopID()
	})
	imgui.EndChild()
	if chosen {
		imgui.CloseCurrentPopup()
	}
}

// pickTarget gives a click in the scene to the widget that waits for one. It reports whether one does.
func (e *Editor) pickTarget(icon entity.ID) bool {
	c := &e.targets
	if imgui.FrameCount() > c.shownIn+1 { // Escape, or another selection, has taken the widget away.
		c.picking = 0
	}
	if c.picking == 0 || !overScene() {
		return c.picking != 0
	}
	imgui.SetMouseCursor(imgui.MouseCursorHand)
	if e.Layer.SceneInput().Pressed(input.MouseLeft) {
		if c.picked = icon; icon == entity.None {
			hit, _, _ := e.pick(e.pointAt(imgui.MousePos()))
			c.picked = e.wholeOf(hit)
		}
	}
	return true
}

// wholeOf returns the nearest model or prefab that holds hit, unless that holds the selected entity too. Otherwise it returns hit.
func (e *Editor) wholeOf(hit entity.ID) entity.ID {
	for id := hit; id != entity.None && !e.within(e.Document.Selected(), id); id = e.world.Parent(id) {
		if source, _ := e.Document.Source(id); source != nil {
			return id
		}
	}
	return hit
}

// resizeList lets a list grow and shrink if it is tagged edit:"list", or if its items are references, or structs with one.
func resizeList(list reflect.Value, tag reflect.StructTag) (changed bool) {
	if list.Kind() != reflect.Slice || tag.Get("edit") != "list" && !holdsReference(list.Type().Elem()) {
		return false
	}
	if button("Add an item") {
		list.Set(reflect.Append(list, reflect.Zero(list.Type().Elem())))
		return true
	}
	if list.Len() > 0 {
		imgui.SameLine()
		if changed = button("Remove the last"); changed {
			list.SetLen(list.Len() - 1)
		}
	}
	return changed
}

func holdsReference(t reflect.Type) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if holdsReference(t.Field(i).Type) {
			return true
		}
	}
	return t == reflect.TypeFor[entity.ID]()
}
