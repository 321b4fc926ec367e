package sidefile

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Around returns the finder for a model on disk, which the caller must close.
// If the model lies inside the folder top, it may read anywhere in that. Any
// other reads from its own folder and those below; for a symbolic link, the
// folder of its target comes first.
func Around(model, top string) Finder {
	if relative, err := filepath.Rel(top, model); top != "" && err == nil && filepath.IsLocal(relative) {
		return Finder{openFolder(top, filepath.ToSlash(filepath.Dir(relative)))}
	}
	dir, _ := filepath.Split(model) // Dir would shorten "link/..", and so name another folder
	finder := Finder{openFolder(dir+".", ".")}
	if info, err := os.Lstat(model); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(model); err == nil {
			finder = slices.Insert(finder, 0, openFolder(filepath.Dir(target), "."))
		}
	}
	return finder
}

// openFolder uses an os.Root, which cannot be left, not even through a link.
// Without one the folder is empty, and the reader reports its side files missing.
func openFolder(dir, modelDir string) *Folder {
	folder := &Folder{FS: embed.FS{}, ModelDir: modelDir, Name: dir}
	if root, err := os.OpenRoot(dir); err == nil {
		folder.FS, folder.root = root.FS(), root
	}
	return folder
}

// Close releases the folders that [Around] opened.
func (f Finder) Close() {
	for _, folder := range f {
		if folder.root != nil {
			_ = folder.root.Close() // only read from
		}
	}
}
