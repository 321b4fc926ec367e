// Package importer reads model files. It knows Wavefront OBJ with its MTL.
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
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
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

	var sides sidefile.Finder
	for _, dir := range homes(path) {
		// An os.Root cannot be left, not even through a link. Without one the
		// side files go missing, which the reader reports.
		if root, err := os.OpenRoot(dir); err == nil {
			defer func() { _ = root.Close() }()
			sides = append(sides, &sidefile.Folder{FS: root.FS(), ModelDir: ".", Name: dir})
		}
	}
	return read(path, file, sides)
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
	return read(name, file, sidefile.Finder{{FS: fsys, ModelDir: path.Dir(name)}})
}

// homes returns the folders in which the side files of a model may lie.
func homes(path string) []string {
	dir, _ := filepath.Split(path) // Dir would shorten "link/..", and so name another folder
	dirs := []string{dir + "."}
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			dirs = slices.Insert(dirs, 0, filepath.Dir(target))
		}
	}
	return dirs
}

func read(name string, file io.Reader, sides sidefile.Finder) (*model.Model, error) {
	extension := filepath.Ext(name)
	reader, ok := readers[strings.ToLower(extension)]
	if !ok {
		known := strings.Join(slices.Sorted(maps.Keys(readers)), ", ")
		return nil, fmt.Errorf("%s: unsupported model format %q (supported: %s)", name, extension, known)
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
