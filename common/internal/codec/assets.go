package codec

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// Assets translates references to assets during one reading or writing of a file.
type Assets struct {
	Report Report // what reading has found doubtful

	// HasEntity reports whether the file that is being read has an entity with an id. A reference to any other is read as None.
	HasEntity func(id int64) bool
	// IDOf returns the id that the file being written has for a key, or zero if it has none.
	IDOf func(key int64) int64

	none    bool // The file has no references, whatever its unknown members look like.
	library *asset.Library
	folder  string
	uuids   map[asset.ID]string

	located  map[location]target
	spelled  map[asset.ID]location
	listings map[string][]os.DirEntry // of the folders in which a file was missing
}

type location struct{ uuid, path string }

// target is the file that a location leads to.
type target struct {
	file  asset.ID
	rival asset.ID // another file that exists, which the path names although the UUID won; or zero
}

// NewAssets returns a translator whose paths start from folder, which must be
// absolute and free of links. With no folder, it writes absolute paths.
//
// Reading fills uuids, and writing falls back on it: a library knows no UUID
// for a file outside its assets folder, but the scene must not lose one.
func NewAssets(library *asset.Library, folder string, uuids map[asset.ID]string) *Assets {
	return &Assets{
		library: library, folder: folder, uuids: uuids,
		located: map[location]target{}, spelled: map[asset.ID]location{}, listings: map[string][]os.DirEntry{},
	}
}

// Files returns the files that have been read of, in the order of their IDs.
func (a *Assets) Files() (files []asset.ID) {
	for _, found := range a.located {
		files = append(files, found.file)
	}
	slices.Sort(files)
	return files
}

// isReference recognises a reference in data whose type is not known. A path
// alone is not enough: it might be the name of a guard's beat.
func isReference(v jsontext.Value) bool {
	path, key := v.Member("path"), v.Member("key").Kind()
	return path.Kind() == jsontext.String && v.Member("uuid").Kind() == jsontext.String &&
		(key == jsontext.String || key == jsontext.Null) && path.Source() != `""`
}

var referenceFields = []string{"uuid", "path", "key"}

// readKnown is read for a field that is known to be a reference, and so can have no other members.
func (a *Assets) readKnown(src jsontext.Value) (asset.Ref, *Extra, error) {
	ref, extra, err := a.read(src)
	for _, u := range extra.Unknown() {
		a.Report.Unknown("field", u.Name, src.Member(u.Name), referenceFields)
	}
	return ref, extra, err
}

func (a *Assets) read(src jsontext.Value) (ref asset.Ref, extra *Extra, err error) {
	if src.Kind() == jsontext.Null {
		return ref, nil, nil
	}
	if src.Kind() != jsontext.Object {
		return ref, nil, src.Errorf(`expected an asset, as in {"path": "crate.obj"}, found %v`, src.Kind())
	}
	var at location
	for name, member := range src.Members() {
		switch name {
		case "uuid":
			at.uuid, err = member.Text()
		case "path":
			at.path, err = member.Text()
		case "key":
			ref.Key, err = member.Text()
		default:
			extra = extra.Keep(name, member, a)
		}
		if err != nil {
			return ref, nil, err
		}
	}
	if at == (location{}) {
		return ref, nil, src.Errorf(`an asset needs a "path" or a "uuid"`)
	}
	found := a.locate(at, src)
	if ref.File = found.file; found.rival != 0 {
		extra = cmp.Or(extra, &Extra{})
		extra.disputed = found
	}
	return ref, extra, nil
}

// checkKind reports a file that is not of the kind that an edit tag asks for. The import explains an unknown kind.
func (a *Assets) checkKind(file asset.ID, want asset.Kind, src jsontext.Value) {
	if is := a.library.Kind(file); is != want && is != asset.Unknown && slices.Contains(a.library.Kinds(), want) {
		a.Report.add(notice.LevelError, src, func() string {
			return fmt.Sprintf("%s is a file of the kind %q, where %q is needed", a.library.Name(file), is, want)
		})
	}
}

func (a *Assets) locate(at location, src jsontext.Value) target {
	found, ok := a.located[at]
	if ok {
		return found
	}
	path := a.absolute(at.path)
	path = cmp.Or(a.inAnyCase(path), path)
	found.file = a.library.Locate(at.uuid, path)
	if at.uuid != "" {
		a.uuids[found.file] = at.uuid
	}
	// Either the path was edited, or the file was renamed and another took its name. Only the user knows which.
	if named := a.library.Resolve(path); named != found.file && a.exists(path) {
		found.rival = named
		a.Report.add(notice.LevelWarning, src, func() string {
			return fmt.Sprintf(`the uuid is that of %[1]s, which is used, but the path is %[2]s; delete the "uuid" to use %[2]s, or change the "path" to keep %[1]s`,
				a.spell(found.file).path, at.path)
		})
	}
	a.located[at] = found
	return found
}

func (a *Assets) exists(path string) bool {
	if strings.HasPrefix(path, asset.BuiltinPrefix) {
		return slices.Contains(a.library.Files(), a.library.Resolve(path))
	}
	_, err := os.Stat(path)
	return err == nil
}

func (a *Assets) absolute(path string) string {
	if path == "" || strings.HasPrefix(path, asset.BuiltinPrefix) {
		return path
	}
	if !filepath.IsAbs(path) {
		path = a.folder + string(filepath.Separator) + path
	}
	// A path typed on Windows may have backslashes, which elsewhere can be part of a name.
	if forward := strings.ReplaceAll(path, `\`, "/"); forward != path {
		if found := a.inAnyCase(forward); found != "" {
			return found
		}
	}
	return path
}

func (a *Assets) write(w *jsontext.Writer, ref asset.Ref, extra *Extra) {
	at := a.spell(ref.File)
	if at == (location{}) {
		w.Literal("null")
		return
	}
	if extra != nil && extra.disputed.file == ref.File { // both stay as they were until the user chooses
		at.path = a.spell(extra.disputed.rival).path
	}
	w.Object(jsontext.OneLine)
	// Even an empty UUID is written, to give isReference its shape. Built-in files never move.
	if at.uuid != "" || !strings.HasPrefix(at.path, asset.BuiltinPrefix) {
		w.Name("uuid")
		w.String(at.uuid)
	}
	w.Name("path")
	w.String(at.path)
	if ref.Key != "" {
		w.Name("key")
		w.String(ref.Key)
	}
	extra.Encode(w, a)
	w.End()
}

func (a *Assets) spell(id asset.ID) location {
	at, ok := a.spelled[id]
	if ok {
		return at
	}
	at = location{a.library.UUID(id), a.library.Path(id)}
	if at.uuid == "" {
		at.uuid = a.uuids[id]
	}
	// Rel fails for a built-in file, for another drive and for no folder. The path then stays whole.
	if relative, err := filepath.Rel(a.folder, at.path); err == nil && filepath.IsAbs(at.path) {
		at.path = relative
		if strings.HasPrefix(relative, asset.BuiltinPrefix) {
			at.path = "./" + relative
		}
	}
	at.path = filepath.ToSlash(at.path)
	a.spelled[id] = at
	return at
}
