// Package importer reads model files. [Supports] says which formats it knows.
//
// An error is one line that names the file as the caller gave it, and the line
// in it where there is one. What can be done without, such as a missing
// texture, goes into [model.Model.Warnings] instead.
package importer

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/sidefile"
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
	return Decode(path, file, sides)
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
	return Decode(name, file, sidefile.Finder{{FS: fsys, ModelDir: path.Dir(name)}})
}

// Decode reads a model from a stream, with the side files that sides finds. It
// serves the asset library, which must know all that an import has read.
func Decode(name string, file io.Reader, sides sidefile.Finder) (*model.Model, error) {
	extension := filepath.Ext(name)
	reader, ok := readers[strings.ToLower(extension)]
	if !ok {
		return nil, fmt.Errorf("%s: unsupported model format %q (use glTF, GLB, OBJ or FBX)", name, extension)
	}
	content := bufio.NewReader(file)
	start, err := content.Peek(content.Size())
	if err == nil || errors.Is(err, io.EOF) {
		err = sidefile.CheckContent(start)
	}
	if err != nil {
		return nil, failure(name, err)
	}
	return reader(name, content, sides)
}

func failure(name string, err error) error {
	return fmt.Errorf("%s: %w", name, sidefile.Cause(err))
}
