package starter

import (
	"bytes"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

// code returns the step's program, by path within the step, and what it imports.
func (p Project) code() (files map[string]string, imports []string, err error) {
	files = map[string]string{}
	step := os.DirFS(p.Step.Dir)
	err = fs.WalkDir(step, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case !p.isProgram(name) && entry.IsDir():
			return fs.SkipDir
		case !p.isProgram(name) || entry.IsDir():
			return nil
		}
		content, err := fs.ReadFile(step, name)
		var more []string
		if err == nil && path.Ext(name) == ".go" {
			content, more, err = p.adopt(name, content)
		}
		files[name], imports = string(content), append(imports, more...)
		return err
	})
	if err != nil {
		return nil, nil, fmt.Errorf("reading %s: %w", p.Step.Path(), err)
	}
	return files, imports, nil
}

// isProgram is false for the lesson's page, pictures and tests, and for what go
// build or an editor left behind. A picture in a subfolder may be embedded, so it stays.
func (p Project) isProgram(name string) bool {
	base := path.Base(name)
	lesson := name == "README.md" || name == base && path.Ext(name) == ".png"
	test := strings.HasSuffix(name, "_test.go") || base == "testdata"
	litter := strings.HasPrefix(base, ".") || strings.TrimSuffix(name, ".exe") == p.Step.Name
	return !lesson && !test && !litter
}

// adopt makes a Go file the project's: the step's own packages get their new
// paths, and the program no longer calls itself a lesson.
func (p Project) adopt(name string, source []byte) (adopted []byte, imports []string, err error) {
	source = bytes.ReplaceAll(source, []byte(`"`+course.Module+"/"+p.Step.Path()+"/"), []byte(`"`+p.Module+"/"))
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, err
	}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		imports = append(imports, imported)
	}
	if name == "main.go" && file.Doc != nil {
		start, end := positions.Position(file.Doc.Pos()).Offset, positions.Position(file.Package).Offset
		comment := fmt.Sprintf("// Command %s began as step %s of the Cairn course.\n", programName(p.Module), p.Step.Name)
		source = slices.Concat(source[:start], []byte(comment), source[end:])
	}
	adopted, err = format.Source(source) // which sorts the imports anew
	return adopted, imports, err
}
