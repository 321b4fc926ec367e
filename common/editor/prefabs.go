package editor

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/notice"
)

// saveAsPrefabItem is a menu's item, in a program that has prefabs.
func (e *Editor) saveAsPrefabItem() {
	if e.Document.Prefabs() != nil && item("Save as prefab...", "", e.Document.Selected() != entity.None) {
		e.saveAsPrefab()
	}
}

// saveAsPrefab asks for a file for the selected entity. Several entities are first put under a new one.
func (e *Editor) saveAsPrefab() {
	doc := e.Document
	done := func(path string) error {
		e.endChange()
		doc.Begin("Save as prefab")
		defer doc.End()
		if err := doc.Prefabs().SaveAs(e.groupSelection(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), path); err != nil {
			return err
		}
		e.shelf.remember(e.library.Resolve(path))
		notice.Info("saved " + path)
		return nil
	}
	e.files.chooser.open(request{title: "Save as prefab", verb: "Save", accepts: edit.IsPrefab, extension: edit.PrefabExtension, done: done},
		cmp.Or(e.library.Folder(), filepath.Dir(doc.Path())), fileName(e.name(doc.Selected()))+edit.PrefabExtension)
}

// groupSelection returns the one entity that holds the selection. If there is none, it makes one where the first of them is.
func (e *Editor) groupSelection(name string) entity.ID {
	doc, tops := e.Document, e.Document.TopmostSelected()
	if len(tops) <= 1 {
		return append(tops, entity.None)[0]
	}
	tops = slices.Clone(tops)
	group := doc.Create(e.world.Parent(tops[0]), name, geom.At(doc.Transform(tops[0]).Position))
	doc.ReparentAll(tops, group, entity.None)
	return group
}

// prefabMenu is the Add menu's list of prefabs. It returns the one that is chosen.
func (e *Editor) prefabMenu() (asset.Ref, bool) {
	var ref asset.Ref
	if imgui.BeginMenu("Prefab") {
		e.listChoices(&ref, string(asset.PrefabFile))
		imgui.EndMenu()
	} else if uiprobe.Wanted() {
		uiprobe.Item("item/Prefab")
	}
	return ref, ref.File != 0
}

// prefabButtons are for an instance. Its entities are replaced once the panels have been built.
func (e *Editor) prefabButtons(id entity.ID) {
	prefabs := e.Document.Prefabs()
	prefab, _ := prefabs.Get(id)
	path := e.library.Path(prefab.File)
	if toggle("Edit", false, "Open the prefab by itself. The scene waits, with its unsaved changes.") {
		e.files.next = func() { e.enterPrefab(path) }
	}
	imgui.SameLine()
	if toggle("Apply", false, "Write this instance's overrides to the file, and so to every instance.") {
		e.files.next = func() {
			err := prefabs.Apply(id)
			if report(err); err == nil {
				notice.Info("saved " + path)
			}
		}
	}
	imgui.SameLine()
	if toggle("Revert", false, "Drop all of this instance's overrides, and what was put under it.") {
		prefabs.Revert(id)
	}
}

func (e *Editor) enterPrefab(path string) {
	doc := e.Document
	enter := func() {
		e.leaveCamera()
		if !e.Host.Headless() {
			report(doc.Autosave()) // A crash in the prefab must not lose the scene's changes.
		}
		if err := doc.Prefabs().Enter(path); err != nil {
			notice.Error(err)
			return
		}
		doc.SelectAll()
		e.files.next = e.frameSelection // By the next frame its meshes have bounds.
	}
	if !e.askedAboutPlay(enter) {
		doc.Stop()
		enter()
	}
}

// leavingPrefab reports whether a prefab is being edited from a scene. If so, it returns
// to that scene once the prefab's changes are saved or given up, and then calls then.
func (e *Editor) leavingPrefab(then func()) bool {
	if _, entered := e.Document.Prefabs().Outer(); !entered {
		return false
	}
	leave := func() {
		e.afterAskingToSave(func() {
			e.leaveCamera()
			e.files.conflict = false
			e.Document.Prefabs().Leave()
			then()
		})
	}
	if !e.askedAboutPlay(leave) {
		e.Document.Stop()
		leave()
	}
	return true
}

// backButton is in the menu bar while a prefab is being edited from a scene.
func (e *Editor) backButton() {
	outer, entered := e.Document.Prefabs().Outer()
	if entered && toggle("Back to "+filepath.Base(cmp.Or(outer, "Untitled")), true, "Close this prefab, and return to the scene as you left it.") {
		e.files.next = func() { e.leavingPrefab(func() {}) }
	}
}
