package course

import (
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"strconv"
	"strings"
)

// Source is what the head of a Go file says.
type Source struct {
	Path    string // from the root, with forward slashes
	Doc     string // the package comment, if this file has it
	Test    bool
	Ignored bool // by "//go:build ignore", so it is no part of its package
	Imports []Import
}

// Import is an import of a package of this module.
type Import struct {
	Path string // from the root, such as "common/gpu"
	Line int
}

// Sources reads the Go files in and below dir, a path from the root. Files for
// every operating system count, so the answer is the same on any machine.
func (c *Course) Sources(dir string) ([]Source, error) {
	var sources []Source
	err := fs.WalkDir(os.DirFS(c.Root), dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		// The go command's own rule for what it does not see.
		base := path.Base(name)
		hidden := base == "testdata" || base[0] == '.' || base[0] == '_'
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden || entry.IsDir() || path.Ext(name) != ".go" {
			return nil
		}
		source, err := c.readSource(name)
		sources = append(sources, source)
		return err
	})
	return sources, err
}

func (c *Course) readSource(name string) (Source, error) {
	text, err := os.ReadFile(c.Abs(name))
	if err != nil {
		return Source{}, err
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, text, parser.ImportsOnly|parser.ParseComments)
	if err != nil {
		return Source{}, err
	}
	source := Source{Path: name, Doc: file.Doc.Text(), Test: strings.HasSuffix(name, "_test.go")}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() < file.Package && comment.Text == "//go:build ignore" {
				source.Ignored = true
			}
		}
	}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if inside, ok := strings.CutPrefix(imported, Module+"/"); ok {
			source.Imports = append(source.Imports, Import{inside, positions.Position(spec.Pos()).Line})
		}
	}
	return source, nil
}

// ImportPath returns the import path of a folder of the checkout, given as an absolute path.
func (c *Course) ImportPath(dir string) string { return Module + "/" + c.Rel(dir) }

// Relocate returns the files of the folder from as they must be in the folder to:
// an import of a package under from becomes an import of its copy. Both paths are absolute.
func (c *Course) Relocate(files map[string]string, from, to string) map[string]string {
	oldPrefix, newPrefix := `"`+c.ImportPath(from)+"/", `"`+c.ImportPath(to)+"/"
	moved := maps.Clone(files)
	for name, text := range files {
		if path.Ext(name) != ".go" || !strings.Contains(text, oldPrefix) {
			continue
		}
		moved[name] = strings.ReplaceAll(text, oldPrefix, newPrefix)
		// Formatting sorts the imports again. A file that does not parse is left for the compiler to explain.
		if sorted, err := format.Source([]byte(moved[name])); err == nil {
			moved[name] = string(sorted)
		}
	}
	return moved
}
