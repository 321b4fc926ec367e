package editor

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/particle"
)

// draft is an effect with unsaved changes. It lasts until it is saved or given up, whichever scene is open.
type draft struct {
	*edit.Draft
	file     asset.ID
	effect   particle.Effect
	loan     Loan[*asset.Content] // keeps the file loaded
	conflict bool                 // the file has changed on disk, and the user is yet to answer
}

// draftOf returns nil for a file that has no unsaved changes.
func (e *Editor) draftOf(file asset.ID) *draft {
	if i := slices.IndexFunc(e.drafts, func(d *draft) bool { return d.file == file }); i >= 0 {
		return e.drafts[i]
	}
	return nil
}

// editEffect plays an edited effect in place of its file's. It refuses one that could not be saved.
func (e *Editor) editEffect(file asset.ID, before, after particle.Effect) error {
	path := e.library.Path(file)
	if _, err := after.Encode(path); err != nil {
		return err
	}
	d := e.draftOf(file)
	if d == nil {
		d = e.addDraft(file, edit.NewDraft(path, sourceOf(before, path)))
	}
	d.effect = after
	e.preview(d)
	return nil
}

// sourceOf returns a file's content, or nil if it no longer holds that effect, as after a hand edit with a mistake.
func sourceOf(effect particle.Effect, path string) []byte {
	data, _ := os.ReadFile(path) // Without data, decoding fails.
	if onDisk, err := particle.Decode(path, data); err != nil || !reflect.DeepEqual(*onDisk, effect) {
		return nil
	}
	return data
}

func (e *Editor) addDraft(file asset.ID, protection *edit.Draft) *draft {
	d := &draft{Draft: protection, file: file, loan: e.Assets.LendFile(file)}
	e.drafts = append(e.drafts, d)
	return d
}

func (e *Editor) preview(d *draft) { asset.Preview(e.library, d.file, new(d.effect)) }

// keepDraftsPlaying puts back each draft that an import of its file has displaced.
func (e *Editor) keepDraftsPlaying() {
	for _, d := range e.drafts {
		if content := *d.loan.Value; content != nil && !content.Unsaved {
			e.preview(d)
		}
	}
}

// revert ends a file's draft, if it has one, and plays what the file holds.
func (e *Editor) revert(file asset.ID) {
	e.library.Import(file)
	if d := e.draftOf(file); d != nil {
		d.Close()
		d.loan.Release()
		e.drafts = slices.DeleteFunc(e.drafts, func(other *draft) bool { return other == d })
	}
}

// saveDraft saves an effect in its own file, and reports whether it did. If that file has changed on disk, it asks instead.
func (e *Editor) saveDraft(d *draft) bool {
	if d.conflict = d.conflict || d.ChangedOnDisk(); d.conflict {
		return false
	}
	err := e.writeEffect(d.file, d.effect, e.library.Path(d.file))
	report(err)
	return err == nil
}

// writeEffect saves the effect that plays in place of a file, which then shows its own content again.
func (e *Editor) writeEffect(file asset.ID, effect particle.Effect, path string) error {
	data, err := effect.Encode(path)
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

// saveEffectAs asks for a name, and calls use with the new file.
func (e *Editor) saveEffectAs(file asset.ID, effect particle.Effect, use func(asset.ID)) {
	folder := filepath.Dir(e.library.Path(file))
	if e.isBuiltin(file) {
		folder = filepath.Dir(e.Document.Path())
	}
	e.files.chooser.open(request{
		title: "Save the effect", verb: "Save", extension: particle.Extension,
		accepts: func(name string) bool { return strings.EqualFold(filepath.Ext(name), particle.Extension) },
		done: func(path string) error {
			saved := e.library.Resolve(path)
			e.content(file) // the dialog may have outlasted the loan
			err := e.writeEffect(file, effect, e.library.Path(saved))
			if err == nil {
				e.shelf.remember(saved)
				use(saved)
			}
			return err
		},
	}, folder, strings.TrimPrefix(filepath.Base(e.library.Path(file)), asset.BuiltinPrefix))
}

// saveBuiltinDraft asks for a file for the first edited built-in effect, gives that file to the
// effect's emitters, and calls then. It reports false if there is no such effect.
func (e *Editor) saveBuiltinDraft(then func()) bool {
	i := slices.IndexFunc(e.drafts, func(d *draft) bool { return e.isBuiltin(d.file) })
	if i < 0 {
		return false
	}
	d := e.drafts[i]
	e.saveEffectAs(d.file, d.effect, func(saved asset.ID) {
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
		data, err := d.effect.Encode(e.library.Path(d.file))
		if err == nil {
			err = d.Autosave(data)
		}
		report(err)
	}
}

func (e *Editor) restoreDraft(r edit.Recovery) error {
	var effect *particle.Effect
	protection, err := edit.RestoreDraft(r, func(data []byte) (err error) {
		effect, err = particle.Decode(r.Path, data)
		return err
	})
	if err == nil {
		d := e.addDraft(e.library.Resolve(r.Path), protection)
		d.effect = *effect
		e.preview(d)
	}
	return err
}

// closeDrafts leaves an autosave of each effect, unless the user has given the changes up.
func (e *Editor) closeDrafts() {
	keep := !e.files.discardedDrafts && !e.Host.Headless()
	if keep {
		e.autosaveDrafts()
	}
	for _, d := range e.drafts {
		if keep {
			d.Abandon()
		} else {
			d.Close()
		}
		d.loan.Release()
	}
	e.drafts = nil
}

// draftNames returns the names of the effects that are not saved.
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
