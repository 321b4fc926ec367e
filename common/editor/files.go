package editor

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/ui"
)

const (
	autosaveSeconds = 30
	dialogPoints    = 380 // the width of a question
)

// files is the state of the dialogs that keep work from being lost.
type files struct {
	chooser         chooser
	importFolder    string
	waiting         unsavedQuestion
	next            func() // goes on with a save, once the chooser has closed
	leavingPlay     playQuestion
	discarded       bool // the user has chosen to quit without saving the scene
	discardedDrafts bool // the same for effects and materials
	recoveries      []edit.Recovery
	elsewhere       []edit.Recovery // These belong to other projects.
	unsavedFor      float32         // seconds since the last autosave
	uncheckedFor    float32         // seconds since the file on disk was last looked at
	conflict        bool            // the file has changed on disk, and so has the scene
}

// unsavedQuestion is an action that waits for the user to say what becomes of unsaved work.
type unsavedQuestion struct {
	then          func()
	scene, drafts bool // what the action would lose
}

// afterAsking does something that ends the open scene, once its work is saved or given up.
func (e *Editor) afterAsking(action func()) {
	if !e.leavingPrefab(func() { e.afterAsking(action) }) && !e.askedAboutPlay(func() { e.afterAskingToSave(action) }) {
		e.afterAskingToSave(action)
	}
}

func (e *Editor) afterAskingToSave(action func()) {
	if !e.Document.Dirty() {
		action()
		return
	}
	e.files.waiting = unsavedQuestion{then: action, scene: true}
	e.Layer.SetHidden(false)
}

func (e *Editor) mayClose() bool {
	if e.hasTwin() {
		return e.mayCloseScene()
	}
	return !e.leavingPrefab(e.closeWindow) && !e.askedAboutPlay(func() {
		if e.mayCloseScene() {
			e.Host.Quit()
		}
	}) && e.mayCloseScene()
}

// sceneAtRisk reports whether quitting now would lose changes to the scene.
func (e *Editor) sceneAtRisk() bool {
	return e.Document.Dirty() && (e.SaveOnExit == nil || *e.SaveOnExit == "")
}

func (e *Editor) mayCloseScene() bool {
	scene, drafts := e.sceneAtRisk() && !e.hasTwin(), len(e.drafts) > 0
	if !scene && !drafts {
		e.leaveCamera()
		return true
	}
	quit := func() {
		e.files.discarded, e.files.discardedDrafts = scene, true
		e.leaveCamera()
		e.Host.Quit()
	}
	if e.hasTwin() {
		quit = e.closeWithoutDrafts
	}
	e.files.waiting = unsavedQuestion{quit, scene, drafts}
	e.Layer.SetHidden(false)
	return false
}

func (e *Editor) newScene() {
	e.leaveScene()
	e.Document.New()
}

// leaveScene comes before another scene takes the open one's place.
func (e *Editor) leaveScene() {
	e.Document.Stop() // in play, another scene would be only a change of level
	e.files.conflict, e.parked = false, parkedView{}
	e.leaveCamera()
	e.lookFreely()
	if e.SaveOnExit == nil {
		return
	}
	target, targetErr := os.Stat(*e.SaveOnExit)
	open, openErr := os.Stat(e.Document.Path())
	if targetErr == nil && openErr == nil && os.SameFile(target, open) {
		notice.Info(*e.SaveOnExit + " will not be saved over on exit")
		*e.SaveOnExit = ""
	}
}

func (e *Editor) chooseScene() {
	asked := e.Document.Revision()
	done := func(path string) error {
		if e.Document.Revision() == asked {
			return e.open(path)
		}
		e.afterAsking(func() { report(e.open(path)) }) // Another window has edited the scene while the dialog was open.
		return nil
	}
	e.files.chooser.open(request{title: "Open a scene", verb: "Open", accepts: IsScene, done: done}, e.sceneFolder(), "")
}

// newAssetFolder returns the folder that is offered for a new material or prefab.
func (e *Editor) newAssetFolder() string {
	return cmp.Or(e.library.Folder(), filepath.Dir(e.Document.Path()))
}

// sceneFolder returns the open scene's folder, or for an untitled scene the assets folder, where the Assets panel will list it.
func (e *Editor) sceneFolder() string {
	if path := e.Document.Path(); path != "" {
		return filepath.Dir(path)
	}
	return e.library.Folder()
}

func (e *Editor) open(path string) error {
	e.leaveScene()
	return e.Document.Open(path)
}

// save saves every edited effect and material and, if asked to, the scene. If all that succeeds it calls then, which may be nil.
func (e *Editor) save(scene bool, then func()) {
	for _, d := range slices.Clone(e.drafts) {
		if !e.isBuiltin(d.file) && !e.saveDraft(d) {
			then = nil
		}
	}
	// Built-in effects come last, so that cancelling their dialog leaves the rest saved.
	// Each new file changes emitters, and so the scene is saved again.
	var saveBuiltins func()
	saveBuiltins = func() {
		if !e.saveBuiltinDraft(func() { e.saveSceneIf(e.sceneAtRisk() || scene, saveBuiltins) }) && then != nil {
			then()
		}
	}
	e.saveSceneIf(scene, saveBuiltins)
}

func (e *Editor) saveSceneIf(wanted bool, then func()) {
	if wanted {
		e.saveScene(func() { e.files.next = then })
	} else {
		then()
	}
}

// saveScene saves under the document's name, or asks for one. If that succeeds it calls then.
func (e *Editor) saveScene(then func()) {
	if path := e.Document.Path(); path == "" {
		e.saveAs(then)
	} else if e.Document.ChangedOnDisk() {
		e.followChange()
	} else {
		report(e.write(path, then))
	}
}

func (e *Editor) saveAs(then func()) {
	done := func(path string) error { return e.write(path, then) }
	path := cmp.Or(e.Document.Path(), "scene"+edit.Extension)
	asked := request{title: "Save the scene", verb: "Save", accepts: IsScene, extension: edit.Extension, done: done}
	if edit.IsPrefab(path) {
		asked.title, asked.accepts, asked.extension = "Save the prefab", edit.IsPrefab, edit.PrefabExtension
	}
	e.files.chooser.open(asked, e.sceneFolder(), filepath.Base(path))
}

func (e *Editor) write(path string, then func()) error {
	if err := e.withOwnCamera(func() error { return e.Document.Save(path) }); err != nil {
		return err
	}
	if e.Document.PlayState() != edit.Stopped {
		path += ", as it was before Play"
	}
	if e.Document.EditedInPlay() {
		path += ". To save the edits made since, press Stop and keep them"
	}
	if notice.Info("saved " + path); then != nil {
		then()
	}
	return nil
}

// withOwnCamera keeps the view through a camera entity out of a file.
func (e *Editor) withOwnCamera(save func() error) error {
	if e.through.id != entity.None {
		defer func(shown Camera) { *e.Camera = shown }(*e.Camera)
		*e.Camera = e.through.own
	}
	return save()
}

func (e *Editor) autosave(dt float32) {
	if e.files.unsavedFor += dt; e.files.unsavedFor >= autosaveSeconds && !e.changing && !e.Host.Headless() {
		e.files.unsavedFor = 0
		report(e.withOwnCamera(e.Document.Autosave))
		e.autosaveDrafts()
	}
}

// chooseFile asks for an asset of one kind, or for Unknown of any, and adds it to the lists.
func (e *Editor) chooseFile(kind asset.Kind, then func(asset.ID)) {
	accepts := func(path string) bool {
		is := e.library.Kind(e.library.Resolve("any" + filepath.Ext(path))) // the library keeps every path that it resolves
		return is != asset.Unknown && is != asset.SceneFile && (kind == asset.Unknown || is == kind)
	}
	done := func(path string) error {
		if !accepts(path) {
			return fmt.Errorf("%s: this kind of file cannot be used here", filepath.Base(path))
		}
		id := e.library.Resolve(path)
		e.files.importFolder = filepath.Dir(path)
		e.shelf.remember(id)
		then(id)
		return nil
	}
	folder := cmp.Or(e.files.importFolder, filepath.Dir(e.Document.Path()))
	e.files.chooser.open(request{title: "Import a file", verb: "Import", accepts: accepts, done: done}, folder, "")
}

func (e *Editor) chooseImport() {
	e.chooseFile(asset.Unknown, func(id asset.ID) {
		e.shelf.search, e.shelf.only, e.shelf.rewind = "", asset.Unknown, true
		if e.Layer.Show(assetsPanel); standsAlone(e.library.Kind(id)) {
			e.place(asset.Ref{File: id}, entity.None, e.Spot())
		}
	})
}

// takeDrops brings in the files that were dropped on the window, where they were dropped.
func (e *Editor) takeDrops() {
	in := e.Layer.SceneInput()
	for i, path := range asset.WithoutSideFiles(in.Dropped) {
		if IsScene(path) {
			e.afterAsking(func() { report(e.open(path)) })
			continue
		}
		file := asset.Ref{File: e.library.Resolve(path)}
		if e.shelf.remember(file.File); i == 0 && !e.Layer.Hidden() && overScene() {
			onto, at := e.surfaceAt(mgl32.Vec2{in.Cursor.X() / e.size.X, in.Cursor.Y() / e.size.Y}, dropReach)
			e.place(file, onto, at)
		} else {
			e.place(file, entity.None, e.Spot())
		}
	}
	in.Dropped = nil
}

func (e *Editor) buildDialogs() {
	e.files.recall(e.Document.Path())
	switch f := &e.files; {
	case f.leavingPlay.then != nil:
		e.askAboutPlayEdits()
	case f.conflict:
		f.conflict = askAboutConflict(e.sceneName(), e.reload)
	case e.draftInConflict() != nil:
		d := e.draftInConflict()
		d.conflict = askAboutConflict(e.library.Name(d.file), func() { e.revert(d.file) })
	case f.next != nil:
		next := f.next
		f.next = nil
		next()
	case f.waiting.then != nil:
		e.askAboutUnsavedWork()
	case len(f.recoveries) > 0:
		e.offerRecovery(f.recoveries[0])
	default:
		f.chooser.build()
	}
}

// ask shows a question until it is answered, and returns the answer or "". Escape gives the last one.
func ask(title, question string, answers ...string) (answer string) {
	if !imgui.IsPopupOpenStr(title) {
		imgui.OpenPopupStr(title)
	}
	if !beginDialog(title, imgui.Vec2{X: ui.Points(dialogPoints)}) {
		return ""
	}
	defer imgui.EndPopup()
	ui.TextWrapped(question)
	imgui.Spacing()
	escape := imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) && !imgui.IsWindowAppearing() // Escape may be what raised the question.
	for i, label := range answers {
		if button(label) || i == len(answers)-1 && escape {
			answer = label
			imgui.CloseCurrentPopup()
		}
		imgui.SameLine()
	}
	return answer
}

func (e *Editor) askAboutUnsavedWork() {
	const save, discard, cancel = "Save", "Don't save", "Cancel"
	asked := e.files.waiting
	var names []string
	if asked.scene {
		names = append(names, e.sceneName())
	}
	if asked.drafts {
		names = append(names, e.draftNames()...)
	}
	answer := ask("Unsaved changes", "Save the changes to "+strings.Join(names, ", ")+"?", save, discard, cancel)
	if answer != "" {
		e.files.waiting = unsavedQuestion{}
	}
	switch {
	case answer == save && asked.drafts:
		e.save(asked.scene, asked.then)
	case answer == save:
		e.saveSceneIf(true, asked.then)
	case answer == discard:
		asked.then()
	}
}

func (e *Editor) offerRecovery(r edit.Recovery) {
	const restore, discard, later = "Restore", "Discard", "Later"
	question := fmt.Sprintf("An earlier run ended with unsaved changes to %s. A copy was made on %s.",
		cmp.Or(r.Path, "an untitled scene"), r.Time.Format("2 January at 15:04"))
	switch ask("Unsaved work", question, restore, discard, later) {
	case restore:
		if r.IsDraft() {
			report(e.restoreDraft(r))
		} else {
			e.leaveScene()
			report(e.Document.Restore(r))
		}
		// Another scene, or another copy of this file, would replace what was restored. Those wait for the next run.
		e.files.recoveries = slices.DeleteFunc(e.files.recoveries, func(other edit.Recovery) bool {
			return other.Path == r.Path || !other.IsDraft() && !r.IsDraft()
		})
	case discard:
		report(r.Discard())
		e.files.recoveries = e.files.recoveries[1:]
	case later:
		e.files.recoveries = nil
	}
}
