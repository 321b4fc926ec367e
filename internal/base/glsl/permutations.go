package glsl

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/base/disk"
)

const (
	// CompiledFolder is the folder, inside one of GLSL, that holds SPIR-V named by key.
	CompiledFolder = "spirv"
	// hookSuffix ends the name of an include that a feature may replace with its own.
	hookSuffix = "_hook.glsl"
)

// Permutation is a shader with one set of defines and one choice of hooks.
type Permutation struct {
	*Source
	Folders []string // the shader's own, then those of the hooks that replace an include
}

// InRepository returns the permutations of the shaders in the steps, in common and in the tools.
func InRepository(root string) ([]Permutation, error) {
	glob := func(pattern string) []string {
		dirs, _ := fs.Glob(os.DirFS(root), pattern+"/shaders") // only a malformed pattern fails
		for i := range dirs {
			dirs[i] = filepath.Join(root, dirs[i])
		}
		return dirs
	}
	common := glob("common/*")
	return Permutations(slices.Concat(glob("steps/*"), glob("steps/*/*"), common, glob("internal/cmd/*")), common)
}

// Permutations expands every variant of every shader in dirs, with every combination of the
// hooks that dirs hold. So any set of features finds its SPIR-V. An include is looked for
// beside the shader, then in the libraries, and then beside the hooks.
func Permutations(dirs, libraries []string) ([]Permutation, error) {
	var shaders []string
	hooks := map[string][]string{} // the folders that have each name
	for _, dir := range dirs {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); IsShader(name) {
				shaders = append(shaders, filepath.Join(dir, name))
			} else if strings.HasSuffix(name, hookSuffix) {
				hooks[name] = append(hooks[name], dir)
			}
		}
	}
	p := permuter{libraries: libraries, hooks: hooks}
	for _, path := range shaders {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, defines := range Variants(text) {
			if err := p.add(path, defines, map[string]string{}); err != nil {
				return nil, err
			}
		}
	}
	return p.found, nil
}

type permuter struct {
	libraries []string
	hooks     map[string][]string
	found     []Permutation
}

// add tries each folder for the first hook that a shader includes and that has none chosen yet.
func (p *permuter) add(path string, defines []string, chosen map[string]string) error {
	own, hookDirs := filepath.Dir(path), slices.Sorted(maps.Values(chosen))
	source, err := Expand(filepath.Base(path), defines, func(name string) (text Text, err error) {
		search := slices.Concat([]string{own}, p.libraries, hookDirs)
		if dir, ok := chosen[name]; ok {
			search = []string{dir}
		}
		for _, dir := range search {
			text.Path = filepath.Join(dir, name)
			if text.Data, err = os.ReadFile(text.Path); err == nil {
				break
			}
		}
		return text, err
	})
	if err != nil {
		return err
	}
	for _, name := range source.names {
		if _, done := chosen[name]; done || p.hooks[name] == nil {
			continue
		}
		for _, dir := range p.hooks[name] {
			next := maps.Clone(chosen)
			next[name] = dir
			if err := p.add(path, defines, next); err != nil {
				return err
			}
		}
		return nil
	}
	p.found = append(p.found, Permutation{source, append([]string{own}, hookDirs...)})
	return nil
}

// Sync makes a folder hold the SPIR-V of just these permutations. It compiles
// those that are missing, and deletes the rest.
func Sync(dir string, permutations []Permutation) error {
	used := map[string]bool{}
	for _, p := range permutations {
		name := p.Key() + ".spv"
		used[name] = true
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			continue
		}
		code, err := p.Compile()
		if err != nil {
			return err
		}
		if err := cmp.Or(os.MkdirAll(dir, 0o777), disk.Write(filepath.Join(dir, name), code)); err != nil {
			return err
		}
	}
	present, _ := fs.Glob(os.DirFS(dir), "*.spv")
	for _, name := range present {
		if !used[name] {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}
