package stepdiff

import (
	"errors"
	"fmt"
	"go/doc"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

// Package is a package of common/, or another step's feature, that a step uses.
type Package struct {
	Path    string // such as "common/gpu"
	Summary string // the first sentence of its package comment
	Direct  bool   // the step imports it itself, not only through other packages
	First   string // the name of the first step to use it
}

// NewPackages returns the public packages outside later that it uses and that no step
// up to and including earlier does, sorted by path. One that those steps reach only
// through others is new to the first that imports it. Tests' imports do not count.
func NewPackages(c *course.Course, earlier, later course.Step) ([]Package, error) {
	graph := importGraph{course: c, nodes: map[string]node{}}
	first := map[string]course.Step{}
	imported := map[string]bool{}
	var used map[string]bool
	var direct []string
	for _, step := range c.Steps {
		if step.Number > later.Number {
			break
		} else if step.IsPrologue() && step != earlier { // A reader may have skipped it.
			continue
		}
		used = map[string]bool{}
		if err := graph.visit(step.Path(), used); err != nil {
			return nil, err
		}
		direct = nil
		for dir := range used {
			if _, ok := first[dir]; !ok {
				first[dir] = step
			}
			if strings.HasPrefix(dir, "steps/") { // the step, or a package inside it
				direct = append(direct, graph.nodes[dir].imports...)
			}
		}
		for _, dir := range direct {
			if !imported[dir] {
				imported[dir], first[dir] = true, step
			}
		}
	}

	var packages []Package
	for _, dir := range slices.Sorted(maps.Keys(used)) {
		internal, own := strings.Contains("/"+dir, "/internal/"), strings.HasPrefix(dir+"/", later.Path()+"/")
		if !internal && !own && first[dir].Number > earlier.Number {
			packages = append(packages, Package{dir, graph.nodes[dir].summary, slices.Contains(direct, dir), first[dir].Name})
		}
	}
	return packages, nil
}

// importGraph holds the module's packages, each read when first reached.
type importGraph struct {
	course *course.Course
	nodes  map[string]node
}

type node struct {
	summary string
	imports []string
}

// visit adds dir and all that it leads to to used.
func (g importGraph) visit(dir string, used map[string]bool) error {
	if used[dir] {
		return nil
	}
	used[dir] = true
	n, err := g.load(dir)
	if err != nil {
		return err
	}
	for _, imported := range n.imports {
		if err := g.visit(imported, used); err != nil {
			return err
		}
	}
	return nil
}

func (g importGraph) load(dir string) (node, error) {
	n, ok := g.nodes[dir]
	if ok {
		return n, nil
	}
	sources, err := g.course.Sources(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return n, fmt.Errorf("%s is imported but is not in the checkout", dir)
	} else if err != nil {
		return n, err
	}
	for _, source := range sources {
		if source.Test || source.Ignored || path.Dir(source.Path) != dir {
			continue
		}
		// A "Code generated" line or a file's own remark may sit above "package" too.
		if source.Doc != "" && (n.summary == "" || strings.HasPrefix(source.Doc, "Package ")) {
			n.summary = new(doc.Package).Synopsis(source.Doc)
		}
		for _, imported := range source.Imports {
			n.imports = append(n.imports, imported.Path)
		}
	}
	g.nodes[dir] = n
	return n, nil
}
