// Package importer reads model files. [Supports] says which formats it knows.
//
// An error is one line that names the file as the caller gave it, and the line
// in it where there is one. What can be done without, such as a missing
// texture, goes into [model.Model.Warnings] instead.
package importer

import (
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/cairn/cairn/common/internal/modelfile"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// Open reads the model file at path. Its materials and textures are read only
// from its own folder and those below. If path is a symbolic link, the folder
// of its target is searched first, then that of the link.
func Open(path string) (*model.Model, error) {
	if err := sidefile.CheckFile(os.Stat(path)); err != nil {
		return nil, failure(path, err)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, failure(path, err)
	}
	defer func() { _ = file.Close() }() // only read from

	sides := sidefile.Around(path, "")
	defer sides.Close()
	return modelfile.Decode(path, file, sides)
}

// Read reads the model file called name in fsys, such as an embedded folder.
// Its materials and textures may lie anywhere in fsys.
func Read(fsys fs.FS, name string) (*model.Model, error) {
	if err := sidefile.CheckFile(fs.Stat(fsys, name)); err != nil {
		return nil, failure(name, err)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, failure(name, err)
	}
	defer func() { _ = file.Close() }() // only read from
	return modelfile.Decode(name, file, sidefile.Finder{{FS: fsys, ModelDir: path.Dir(name)}})
}

// Supports reports whether name has the extension of a model that [Open] reads.
func Supports(name string) bool { return modelfile.Supports(name) }

func failure(name string, err error) error {
	return fmt.Errorf("%s: %w", name, sidefile.Cause(err))
}
