package editor

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/ui"
)

// materialFiles is the sort of asset that only material files are. The sort "material" takes in those of models too.
const materialFiles = "material file"

// fileKind returns the kind of file that holds the sort of asset that a tag names.
func fileKind(sort string) asset.Kind {
	if sort == "mesh" || sort == "material" {
		return asset.ModelFile
	}
	if sort == materialFiles {
		return asset.MaterialFile
	}
	return asset.Kind(sort)
}

// pendingChoice is a file on its way from the chooser to the widget that opened it.
type pendingChoice struct {
	widget imgui.ID
	file   asset.ID
}

func (e *Editor) inspectRecipe(recipe *material.Recipe) bool {
	changed := e.chooseMaterial(recipe)
	for slot, label := range [model.SlotCount]string{"Colour map", "Specular map", "Emission map", "Normal map"} {
		changed = e.chooseAsset(label, &recipe.Maps[slot], "picture", "As the material") || changed
	}
	program := asset.Ref{File: recipe.Program}
	end := relabel("Program", "Shader")
	changed = e.chooseAsset("Shader", &program, "shader", "Standard") || changed
	end()
	recipe.Program = program.File
	return changed
}

// chooseAsset is a list of the assets of one sort. None names the zero value; if it is "", that is not offered.
func (e *Editor) chooseAsset(label string, ref *asset.Ref, sort, none string) bool {
	defer e.offerMixed(label, ref)()
	before, widget, shown := *ref, Row(label), cmp.Or(none, "None")
	if ref.File != 0 {
		shown = e.assetName(*ref)
	}
	id, whole, wholeKind := imgui.IDStr(widget), sort != "mesh", fileKind(sort)
	if sort == "material" {
		wholeKind = asset.MaterialFile
	}
	if choice := &e.shelf.choice; choice.widget == id {
		*ref, *choice = asset.Ref{File: choice.file}, pendingChoice{}
	}
	if imgui.BeginComboV(widget, formatOf(label, ui.Label(shown)), imgui.ComboFlagsHeightLarge) {
		if none != "" && Item(none) {
			*ref = asset.Ref{}
		}
		if whole && Item("Another file...") {
			e.chooseFile(wholeKind, func(file asset.ID) { e.shelf.choice = pendingChoice{id, file} })
		}
		e.listChoices(ref, sort)
		imgui.EndCombo()
		return *ref != before
	}
	markField(label)
	ui.Tooltip(shown)
	if whole && imgui.BeginDragDropTarget() {
		kind := e.library.Kind(e.draggedAsset.File)
		if e.draggedAsset.Key != "" {
			kind = asset.PictureFile
		}
		if kind == wholeKind && imgui.AcceptDragDropPayload(assetPayload).CData != nil {
			*ref = e.draggedAsset
		}
		imgui.EndDragDropTarget()
	}
	return *ref != before
}

// ModelItems fills a menu with the model files, and returns the one that is chosen.
func (e *Editor) ModelItems() (asset.ID, bool) {
	var ref asset.Ref
	e.listChoices(&ref, "model")
	return ref.File, ref.File != 0
}

func (e *Editor) listChoices(ref *asset.Ref, sort string) {
	s := &e.shelf
	if imgui.IsWindowAppearing() {
		s.choiceSearch = ""
	}
	imgui.SetNextItemWidth(ui.Points(fieldsPoints))
	imgui.InputTextWithHint("##search", "Search", &s.choiceSearch, 0, nil)
	search := strings.ToLower(s.choiceSearch)
	if sort == "material" { // Material files come before the models.
		e.listItems(ref, materialFiles, search)
	}
	e.listItems(ref, sort, search)
}

func (e *Editor) listItems(ref *asset.Ref, sort, search string) {
	for _, item := range e.listAssets() {
		if kind := fileKind(sort); kind != asset.Unknown && item.kind != kind || !matches(item.name, search) {
			continue
		}
		imgui.PushIDStr(strconv.Itoa(int(item.File)) + item.Key)
		if sort == "picture" {
			if side := (imgui.Vec2{X: imgui.TextLineHeight(), Y: imgui.TextLineHeight()}); imgui.IsRectVisible(side) {
				e.Layer.Image(e.thumbnail(item.Ref), side)
				imgui.SameLine()
			}
		}
		if sort == "mesh" || sort == "material" {
			e.listKeys(ref, item, sort)
		} else if Item(item.name) {
			*ref = item.Ref
		}
		imgui.PopID()
	}
}

// listKeys is a submenu of the meshes or materials of one model, which is loaded when it opens.
func (e *Editor) listKeys(ref *asset.Ref, file shelfItem, sort string) {
	if !imgui.BeginMenu(ui.Label(file.name)) {
		if uiprobe.Wanted() {
			uiprobe.Item("item/" + file.name)
		}
		return
	}
	defer imgui.EndMenu()
	offer := func(key string) {
		if Item(key) {
			*ref = asset.Ref{File: file.File, Key: key}
		}
	}
	switch content := e.content(file.File); {
	case content == nil:
		ui.TextDisabled("Not loaded yet")
	case sort == "mesh":
		for i := range content.Model.Meshes {
			offer(content.Model.Meshes[i].Key)
		}
	default:
		for i := range content.Model.Materials {
			offer(content.Model.Materials[i].Key)
		}
	}
}
