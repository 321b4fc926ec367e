package glsl

import (
	"os"
	"path/filepath"
	"slices"
)

// InRepository expands every variant of every shader in the steps, in common and
// in the tools. An include is looked for beside the shader, then in the folders of common.
func InRepository(root string) ([]*Source, error) {
	stepDirs, err := filepath.Glob(filepath.Join(root, "steps", "*", "shaders"))
	if err != nil {
		return nil, err
	}
	commonDirs, err := filepath.Glob(filepath.Join(root, "common", "*", "shaders"))
	if err != nil {
		return nil, err
	}
	toolDirs, err := filepath.Glob(filepath.Join(root, "internal", "cmd", "*", "shaders"))
	if err != nil {
		return nil, err
	}
	var sources []*Source
	for _, dir := range slices.Concat(stepDirs, commonDirs, toolDirs) {
		found, err := inFolder(append([]string{dir}, commonDirs...))
		if err != nil {
			return nil, err
		}
		sources = append(sources, found...)
	}
	return sources, nil
}

// inFolder expands the shaders in the first of dirs.
func inFolder(dirs []string) ([]*Source, error) {
	read := func(name string) (text Text, err error) {
		for _, dir := range dirs {
			text.Path = filepath.Join(dir, name)
			if text.Data, err = os.ReadFile(text.Path); err == nil {
				break
			}
		}
		return text, err
	}
	entries, err := os.ReadDir(dirs[0])
	if err != nil {
		return nil, err
	}
	var sources []*Source
	for _, entry := range entries {
		if !IsShader(entry.Name()) {
			continue
		}
		text, err := read(entry.Name())
		if err != nil {
			return nil, err
		}
		for _, defines := range Variants(text.Data) {
			source, err := Expand(entry.Name(), defines, read)
			if err != nil {
				return nil, err
			}
			sources = append(sources, source)
		}
	}
	return sources, nil
}

// Path returns the path of the shader's own file.
func (s *Source) Path() string { return s.path }
