package sidefile

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Around returns the finder for a model on disk, which the caller must close.
// If the model lies inside the folder top, it may read anywhere in that. Any
// other reads from its own folder and those below; for a symbolic link, the
// folder of its target comes first. [Finder.FindPicture] reaches a little further.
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

// maxClimb is how many folders above the model a picture may be.
const maxClimb = 2

// reach is find for a name that may start with "../", if the folder is on disk.
func (f *Folder) reach(name string, mayClimb bool) (File, bool) {
	levels := 0 // above the top of f
	for ; mayClimb && strings.HasPrefix(name, "../"); levels++ {
		name = strings.TrimPrefix(name, "../")
	}
	if levels == 0 {
		return f.find(name)
	}
	up := strings.Repeat("../", levels)
	toTop, _ := filepath.Rel(f.ModelDir, ".")
	climb := filepath.Join(toTop, up)
	if f.root == nil || strings.Count(climb, "..") > maxClimb {
		return File{}, false
	}
	if f.above[levels-1] == nil {
		above := openFolder(f.Name+"/"+up, ".")
		above.climb, above.log = climb, f.log
		f.above[levels-1] = above
	}
	return f.above[levels-1].find(name)
}

// Close releases the folders that [Around] opened.
func (f Finder) Close() {
	for _, folder := range f {
		if folder != nil && folder.root != nil {
			_ = folder.root.Close() // only read from
			Finder(folder.above[:]).Close()
		}
	}
}
