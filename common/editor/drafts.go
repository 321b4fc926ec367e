package editor

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/edit/materialfile"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/particle"
)

// draft is an effect or a material with unsaved changes. It lasts until it is saved or given up, whichever scene is open.
type draft struct {
	*edit.Draft
	file     asset.ID
	value    draftValue
	unedited draftValue           // The file held this when the edits began. It may be nil.
	loan     Loan[*asset.Content] // keeps the file loaded
	conflict bool                 // the file has changed on disk, and the user is yet to answer
}

// draftValue is the edited content of some kind of file.
type draftValue interface {
	// encode returns the content of a file at path.
	encode(library *asset.Library, path string) ([]byte, error)
	// preview shows the value to all the users of a file.
	preview(library *asset.Library, file asset.ID)
}

// draftOf returns nil for a file that has no unsaved changes in any window.
func (e *Editor) draftOf(file asset.ID) *draft {
	for _, peer := range e.peers.editors {
		if i := slices.IndexFunc(peer.drafts, func(d *draft) bool { return d.file == file }); i >= 0 {
			return peer.drafts[i]
		}
	}
	return nil
}

// takeDraft makes a draft this editor's, if it was that of another window.
func (e *Editor) takeDraft(d *draft) {
	if !slices.Contains(e.drafts, d) {
		e.unlistDraft(d)
		e.drafts = append(e.drafts, d)
	}
}

func (e *Editor) unlistDraft(d *draft) {
	for _, peer := range e.peers.editors {
		peer.drafts = slices.DeleteFunc(peer.drafts, func(other *draft) bool { return other == d })
	}
}

// beginDraft starts to edit a file. Original is the content that the edits start from.
func (e *Editor) beginDraft(file asset.ID, original []byte) *draft {
	return e.addDraft(file, edit.NewDraft(e.library.Path(file), original))
}

func (e *Editor) addDraft(file asset.ID, protection *edit.Draft) *draft {
	d := &draft{Draft: protection, file: file, loan: e.Assets.LendFile(file)}
	e.drafts = append(e.drafts, d)
	return d
}

func (e *Editor) preview(d *draft) {
	e.takeDraft(d)
	d.value.preview(e.library, d.file)
}

// keepDraftsPlaying puts back each draft that an import of its file has displaced.
func (e *Editor) keepDraftsPlaying() {
	for _, d := range e.drafts {
		if content := *d.loan.Value; content != nil && !content.Unsaved {
			e.preview(d)
		}
	}
}

// revert ends a file's draft, if it has one, and shows what the file holds.
func (e *Editor) revert(file asset.ID) {
	e.library.Import(file)
	if d := e.draftOf(file); d != nil {
		d.Close()
		d.loan.Release()
		e.unlistDraft(d)
	}
}

// saveDraft saves a draft in its own file, and reports whether it did. If that file has changed on disk, it asks instead.
func (e *Editor) saveDraft(d *draft) bool {
	e.takeDraft(d) // Any question must appear in this window.
	if d.conflict = d.conflict || d.ChangedOnDisk(); d.conflict {
		return false
	}
	err := e.writeAsset(d.file, d.value, e.library.Path(d.file))
	report(err)
	return err == nil
}

// writeAsset saves the value that is shown in place of a file, which then shows its own content again.
func (e *Editor) writeAsset(file asset.ID, value draftValue, path string) error {
	data, err := value.encode(e.library, path)
	if err != nil {
		return err
	}
	protection := edit.NewDraft(path, nil)
	if d := e.draftOf(file); d != nil {
		protection = d.Draft
	}
	if err := protection.Save(path, data); err != nil {
		return err
	}
	notice.Info("saved " + path)
	e.revert(file)
	return nil
}

// saveAssetAs asks where to save a value, and calls use with the new file. File is the one that the value stands in for, or zero.
// The dialog offers the path like, with a number if that is taken.
func (e *Editor) saveAssetAs(file asset.ID, value draftValue, kind asset.Kind, like string, use func(asset.ID)) {
	if name, ok := strings.CutPrefix(like, asset.BuiltinPrefix); ok {
		like = filepath.Join(filepath.Dir(e.Document.Path()), filepath.Base(name))
	}
	extension := filepath.Ext(like)
	e.files.chooser.open(request{
		title: "Save the " + string(kind), verb: "Save", extension: extension,
		accepts: func(name string) bool { return strings.EqualFold(filepath.Ext(name), extension) },
		done: func(path string) error {
			saved := e.library.Resolve(path)
			if file != 0 {
				e.content(file) // the dialog may have outlasted the loan
			}
			if err := e.writeAsset(file, value, e.library.Path(saved)); err != nil {
				return err
			}
			if saved != file && e.draftOf(saved) != nil { // The user has agreed to replace that file.
				e.revert(saved)
			}
			e.shelf.remember(saved)
			use(saved)
			return nil
		},
	}, filepath.Dir(like), filepath.Base(freePath(like)))
}

// freePath returns path if there is no such file, and otherwise the path with the lowest free number before its extension.
func freePath(path string) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = stem + "-" + strconv.Itoa(n) + extension
	}
}

// saveBuiltinDraft asks for a file for the first edited built-in effect, gives that file to the
// effect's emitters, and calls then. It reports false if there is no such effect.
func (e *Editor) saveBuiltinDraft(then func()) bool {
	i := slices.IndexFunc(e.drafts, func(d *draft) bool { return e.isBuiltin(d.file) })
	if i < 0 {
		return false
	}
	d := e.drafts[i]
	e.saveAssetAs(d.file, d.value, particle.Kind, e.library.Path(d.file), func(saved asset.ID) {
		e.Document.Begin("Edit " + e.emitters.Name())
		for _, id := range slices.Collect(e.emitters.Entities()) {
			e.replaceEffect(id, d.file, saved)
		}
		e.Document.End()
		e.files.next = then
	})
	return true
}

func (e *Editor) autosaveDrafts() {
	for _, d := range e.drafts {
		data, err := d.value.encode(e.library, e.library.Path(d.file))
		if err == nil {
			err = d.Autosave(data)
		}
		report(err)
	}
}

// offerDrafts adds the autosaves of one kind of file to those that the user is asked about.
func (e *Editor) offerDrafts(kind asset.Kind) {
	if e.Host.Headless() {
		return
	}
	for _, r := range edit.DraftRecoveries() {
		if e.library.Kind(e.library.Resolve(r.Path)) == kind {
			e.files.recoveries = append(e.files.recoveries, r)
		}
	}
}

func (e *Editor) restoreDraft(r edit.Recovery) error {
	var value draftValue
	file := e.library.Resolve(r.Path)
	protection, err := edit.RestoreDraft(r, func(data []byte) error {
		if e.library.Kind(file) == asset.MaterialFile {
			material, err := materialfile.Decode(e.library, r.Path, data)
			value = materialDraft{material}
			return err
		}
		effect, err := particle.Decode(r.Path, data)
		if err == nil {
			value = effectDraft{*effect}
		}
		return err
	})
	if err == nil {
		d := e.addDraft(file, protection)
		d.value = value
		e.preview(d)
	}
	return err
}

// closeDrafts leaves an autosave of each draft, unless the user has given the changes up.
func (e *Editor) closeDrafts() {
	keep := !e.files.discardedDrafts && !e.Host.Headless()
	if keep {
		e.autosaveDrafts()
	}
	for _, d := range e.drafts {
		e.library.Import(d.file) // Other windows must not go on showing the changes.
		if keep {
			d.Abandon()
		} else {
			d.Close()
		}
		d.loan.Release()
	}
	e.drafts = nil
}

// draftNames returns the names of the files that are not saved.
func (e *Editor) draftNames() []string {
	var names []string
	for _, d := range e.drafts {
		names = append(names, e.library.Name(d.file))
	}
	return names
}

// draftInConflict returns a draft whose file has changed on disk, or nil.
func (e *Editor) draftInConflict() *draft {
	if i := slices.IndexFunc(e.drafts, func(d *draft) bool { return d.conflict }); i >= 0 {
		return e.drafts[i]
	}
	return nil
}
