// Package shader turns the GLSL embedded in a program into SPIR-V.
//
// SPIR-V for every shader in this repository is committed in the spirv folder,
// named by a hash of the source with its includes and defines. So an unchanged
// shader needs no compiler, and a changed one cannot be stale: its hash is
// unknown, and glslc compiles it on the spot.
package shader

//go:generate go run ../../internal/cmd/spirvgen ../..

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/cairn/cairn/internal/base/glsl"
)

//go:embed spirv
var committed embed.FS

// folderName is where every package keeps its GLSL.
const folderName = "shaders"

// Folder is a package's GLSL: embedded in the program, and perhaps on disk too.
type Folder struct {
	embedded  fs.FS
	dir       string
	libraries []*Folder
}

// NewFolder wraps files, which must come from //go:embed shaders. It notes
// where the calling source file is, so that edits to the originals can be reloaded.
// An include that is not among files is looked for in the libraries.
func NewFolder(files fs.FS, libraries ...*Folder) *Folder {
	_, caller, _, _ := runtime.Caller(1)
	return &Folder{embedded: files, dir: filepath.Join(filepath.Dir(caller), folderName), libraries: libraries}
}

// DiskFolder returns a folder of GLSL that is not embedded.
func DiskFolder(dir string) *Folder { return &Folder{dir: dir} }

// File names a shader in the folder, whose extension gives its stage: .vert,
// .frag or .comp. Each of defines is a name to #define.
func (f *Folder) File(name string, defines ...string) File {
	return File{folder: f, name: name, defines: defines}
}

// File is one shader with its defines. The zero value is no shader.
type File struct {
	folder  *Folder
	name    string
	defines []string
	standIn *Include
}

// Define returns the shader with one more name defined.
func (f File) Define(name string) File {
	f.defines = append(slices.Clip(f.defines), name)
	return f
}

// Include is GLSL that does not come from a folder.
type Include struct {
	Name   string // as it is written after #include
	Path   string // how to name it in messages
	Source []byte
}

// With returns the shader with include in place of the file of that name.
func (f File) With(include *Include) File {
	f.standIn = include
	return f
}

// Origin says which copy of the source to use.
type Origin int

// The copies of a shader's source.
const (
	Embedded Origin = iota // as it was when the program was built
	Disk                   // as it is now; the embedded copy if the folder is gone
)

// Code is a compiled shader.
type Code struct {
	SPIRV []byte
	Key   string // equal keys mean equal source
}

// String returns the file's path, relative to the working folder if it is inside it.
func (f File) String() string { return f.folder.displayPath(f.name) }

// IsZero reports whether f names no shader.
func (f File) IsZero() bool { return f.folder == nil }

// Dirs returns the folders on disk in which an edit can change the shader.
func (f File) Dirs() []string {
	var dirs []string
	for _, folder := range append([]*Folder{f.folder}, f.folder.libraries...) {
		if folder.onDisk() {
			dirs = append(dirs, folder.dir)
		}
	}
	return dirs
}

// Load returns the shader's SPIR-V. If its source still has the key of known,
// that is returned. A compile error has one line a problem, as file:line: message.
func (f File) Load(origin Origin, known Code) (Code, error) {
	source, err := glsl.Expand(f.name, f.defines, func(name string) (glsl.Text, error) {
		if f.standIn != nil && name == f.standIn.Name {
			return glsl.Text{Path: f.standIn.Path, Data: f.standIn.Source}, nil
		}
		return f.folder.read(name, origin)
	})
	if err != nil {
		return Code{}, err
	}
	code := Code{Key: source.Key()}
	if code.Key == known.Key {
		return known, nil
	}
	if code.SPIRV, err = committed.ReadFile("spirv/" + code.Key + ".spv"); errors.Is(err, fs.ErrNotExist) {
		code.SPIRV, err = source.Compile()
	}
	return code, err
}

func (f *Folder) read(name string, origin Origin) (text glsl.Text, err error) {
	text.Path = f.displayPath(name)
	if f.embedded == nil || origin == Disk && f.onDisk() {
		text.Data, err = os.ReadFile(filepath.Join(f.dir, name))
	} else {
		text.Data, err = fs.ReadFile(f.embedded, path.Join(folderName, name))
	}
	for _, library := range f.libraries {
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
		if found, libraryErr := library.read(name, origin); !errors.Is(libraryErr, fs.ErrNotExist) {
			return found, libraryErr
		}
	}
	return text, err
}

func (f *Folder) onDisk() bool {
	info, err := os.Stat(f.dir)
	return err == nil && info.IsDir()
}

func (f *Folder) displayPath(name string) string {
	full := filepath.Join(f.dir, name)
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, full); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return full
}
