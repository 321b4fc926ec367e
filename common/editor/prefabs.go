package editor

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/restpose"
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
	doc, name := e.Document, "Group"
	if tops := doc.TopmostSelected(); len(tops) == 1 {
		name = fileName(e.name(tops[0]))
	}
	offered := freePath(filepath.Join(e.newAssetFolder(), name+edit.PrefabExtension))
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
		filepath.Dir(offered), filepath.Base(offered))
}

// groupSelection returns the one entity that holds the selection. If there is none, it makes one in the middle of their foot,
// so that the prefab stands on whatever it is dropped on.
func (e *Editor) groupSelection(name string) entity.ID {
	doc, tops := e.Document, e.Document.TopmostSelected()
	if len(tops) <= 1 {
		return append(tops, entity.None)[0]
	}
	tops = slices.Clone(tops)
	parent, box := e.world.Parent(tops[0]), e.selectionBounds()
	foot := e.onGrid(mgl32.Vec3{box.Center().X(), box.Min.Y(), box.Center().Z()})
	if in := spaceOf(e.world.Matrix(parent)); in.invertible {
		foot = pointIn(&in.fromWorld, foot)
	}
	group := doc.Create(parent, name, geom.At(settle(foot, millimetre)))
	doc.ReparentAll(tops, group, entity.None)
	return group
}

const millimetre = 0.001

// landing is an instance that has just been placed, and may not have its mesh yet.
type landing struct {
	placed   bool
	at       mgl32.Vec3
	revision uint64 // The document had this revision once the instance was made. It is zero until then.
}

// place is Place, and then stands a prefab on the surface.
func (e *Editor) place(what asset.Ref, onto entity.ID, at mgl32.Vec3) {
	before := e.Document.SelectionRevision()
	e.Place(what, onto, at)
	if now := e.Document.SelectionRevision(); now != before && e.library.Kind(what.File) == asset.PrefabFile {
		e.landing = landing{placed: true, at: at}
	}
}

// standPrefab lifts a new instance whose root is a mesh, such as a wall that was a cube, since its origin is the middle of that mesh.
// Any other prefab has its origin where its maker wanted it. The lift is part of the step that made the instance, so any other edit cancels it.
func (e *Editor) standPrefab() {
	l, doc, id := &e.landing, e.Document, e.Document.Selected()
	if !l.placed || !doc.Contains(id) {
		return
	}
	local := doc.Transform(id)
	if l.revision = cmp.Or(l.revision, doc.Revision()); l.revision != doc.Revision() || !doc.Dirty() || !doc.Prefabs().Has(id) || local.Position != l.at {
		*l = landing{}
	} else if box, ok := e.Bounds(id); ok {
		local.Position[1] += max(local.Position.Y()-box.Min.Y(), 0)
		local.Position = settle(local.Position, millimetre)
		restpose.Place(e.world, id, local)
		*l = landing{}
	}
}

// outerView is how a scene was being looked at when one of its prefabs was entered.
type outerView struct {
	camera        Camera
	orthoDistance float32
	axisView      axisView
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

// prefabTileMenu is the context menu of a prefab in the Assets panel.
func (e *Editor) prefabTileMenu(prefab asset.Ref) {
	if e.Document.Prefabs() == nil || !imgui.BeginPopupContextItem() {
		return
	}
	if Item("Place") {
		e.place(prefab, entity.None, e.Spot())
	}
	if item("Edit", "", !e.isBuiltin(prefab.File)) {
		e.files.next = func() { e.enterPrefab(e.library.Path(prefab.File)) }
	}
	imgui.EndPopup()
}

func (e *Editor) enterPrefab(path string) {
	doc := e.Document
	enter := func() {
		e.leaveCamera()
		if !e.Host.Headless() {
			report(doc.Autosave()) // A crash in the prefab must not lose the scene's changes.
		}
		view := outerView{*e.Camera, *e.orthoDistance, e.axisView}
		if err := doc.Prefabs().Enter(path); err != nil {
			notice.Error(err)
			return
		}
		e.outerViews = append(e.outerViews, view)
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
			if last := len(e.outerViews) - 1; last >= 0 { // Another window may have entered the prefab.
				view := e.outerViews[last]
				*e.Camera, *e.orthoDistance, e.axisView, e.outerViews = view.camera, view.orthoDistance, view.axisView, e.outerViews[:last]
			}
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
