package edit

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/internal/base/fingerprint"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// unsaved is a state that no undo leads back to.
const unsaved = math.MaxUint64

// Path returns the absolute name of the document's file, or "" if it has none.
func (d *Document) Path() string { return d.path }

// New empties the scene and the history, and resets the settings, at the next Update.
func (d *Document) New() {
	empty := &contents{uuids: map[asset.ID]string{}}
	for _, s := range d.settings {
		apply, _, _ := s.decode(jsontext.Value{}, nil) // there is nothing to be wrong
		empty.settings = append(empty.settings, apply)
	}
	d.replace(empty, "")
}

// Open reads a file, whose scene replaces this one at the next Update. If it
// fails, nothing changes, and the error gives the file, line, column and cause.
// During play it only changes the level: see [Document.Play].
func (d *Document) Open(path string) error {
	c, err := d.readFile(path)
	if err == nil {
		d.replace(c, absolute(path))
	}
	return err
}

func (d *Document) takesAsPrefab(path string) bool { return d.prefabs != nil && IsPrefab(path) }

func (d *Document) readFile(path string) (*contents, error) {
	data, err := d.readBytes(path)
	if err != nil {
		return nil, err
	}
	f := sceneFormat
	if d.takesAsPrefab(path) {
		f = prefabFormat
	}
	c, err := d.readAs(f, data, folderOf(path))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	c.report.Give(path)
	c.sum = fingerprint.Of(data)
	return c, nil
}

func (d *Document) replace(c *contents, path string) {
	if d.willPlay {
		d.changeLevel(c)
		return
	}
	d.later(func() {
		d.keys.reset()
		d.keys.last = c.last
		d.swapScene(c)
		d.extra, d.uuids = c.extra, c.uuids
		d.dropAutosave()
	})
	d.path, d.onDisk, d.willBeDirty = path, onDisk{known: c.sum, reported: c.sum}, false
}

// changeLevel replaces only what is being played. The edited scene keeps its file, history and autosave.
func (d *Document) changeLevel(c *contents) {
	d.later(func() {
		d.rekey(c.entities) // The level's ids may be those of entities that Stop will bring back.
		if !d.LevelChanged() {
			d.rewind()
			d.play.restoreViews = d.keepViews()
		}
		d.swapScene(c)
	})
}

// swapScene puts some contents in the world.
func (d *Document) swapScene(c *contents) {
	if d.prefabs != nil {
		d.prefabs.forget()
	}
	d.rescueTransients()
	for _, id := range c.carried {
		_ = d.world.Reparent(id, entity.None) // It fails only for an entity that is gone.
	}
	for root := range d.world.Children(entity.None) {
		if d.transients.Get(root) == nil && !slices.Contains(c.carried, root) {
			d.scene.Remove(root)
		}
	}
	// The scene spawns before it removes, so assets that both scenes use stay loaded.
	d.spawn(c.entities, entity.None)
	d.scene.ApplyQueues()
	for _, apply := range c.settings {
		apply()
	}
	d.history = history{}
	d.revision++
}

// rescueTransients makes roots of the transient entities whose parents are about to go.
func (d *Document) rescueTransients() {
	for id := range d.transients.All() {
		d.keys.table.Remove(id)
		if d.Contains(d.world.Parent(id)) {
			_ = d.world.Reparent(id, entity.None) // anything can be a root
		}
	}
}

// Save writes the scene to path, which becomes the document's file. If it
// fails, the old file is whole and the document is as dirty as it was. If the file holds
// anything but what this document last read or wrote there, that is kept beside it, with a notice.
//
// It first applies the scene's queues and the edits that are waiting, so it
// must not be called from a loop over the world or a table.
func (d *Document) Save(path string) error {
	if path == "" {
		return errors.New("cannot save: the scene has no file name")
	}
	if isBuiltin(path) {
		return fmt.Errorf("cannot write %s: it is inside the program; save a copy under another name", path)
	}
	data, err := d.textFor(path)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err := d.onDisk.write(path, data); err != nil {
		return err
	}
	if d.takesAsPrefab(path) {
		d.prefabs.Changed(d.library.Resolve(path))
	}
	sum := fingerprint.Of(data)
	d.onDisk = onDisk{known: sum, reported: sum}
	// The rest of a drag must be another step, so that undo can come back to this state.
	h := d.lasting()
	d.path, h.saved, h.open = absolute(path), h.state(), nil
	d.dropAutosave()
	return nil
}

func (d *Document) textFor(path string) ([]byte, error) {
	switch {
	case d.takesAsPrefab(path):
		return d.writeAsPrefab(path)
	case len(d.suspended) > 0:
		return nil, errors.New("a prefab is being edited, and is no scene")
	}
	return d.write(folderOf(path))
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && !isBuiltin(path) {
		return whole
	}
	return path
}

// folderOf returns where a file really is, free of links as the library's paths are.
func folderOf(path string) string {
	if name, ok := strings.CutPrefix(path, asset.BuiltinPrefix); ok {
		return asset.BuiltinPrefix + filepath.Dir(name)
	}
	path = absolute(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return filepath.Dir(target)
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return folder
	}
	return filepath.Dir(path)
}
