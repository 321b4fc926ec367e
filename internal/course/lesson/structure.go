package lesson

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

// checkFiles wants a page and a picture in each step.
func checkFiles(c *course.Course) ([]Problem, error) {
	var problems []Problem
	for _, step := range c.Steps {
		for _, name := range []string{"README.md", "screenshot.png"} {
			if _, err := os.Stat(c.Abs(step.Path() + "/" + name)); err != nil {
				problems = append(problems, problemf(step.Path(), 0, "the step has no %s", name))
			}
		}
	}
	return problems, nil
}

// maxPageLines keeps a page to one sitting.
const maxPageLines = 650

func checkLengths(c *course.Course) ([]Problem, error) {
	var problems []Problem
	for _, step := range c.Steps {
		for _, name := range step.Pages() {
			p, err := readPage(c, name)
			if err != nil {
				return nil, err
			}
			if lines := len(p.lines) - 1; lines > maxPageLines { // The text ends with a line end.
				problems = append(problems, problemf(name, 0, "has %d lines, and %d is the limit; divide it into chapters", lines, maxPageLines))
			}
		}
	}
	return problems, nil
}

// checkImports keeps a whole program independent of the other steps, and a step on the engine independent of later ones.
func checkImports(c *course.Course) ([]Problem, error) {
	var problems []Problem
	for _, dir := range []string{"common", "steps"} {
		sources, err := c.Sources(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, source := range sources {
			for _, imported := range source.Imports {
				if why := forbidden(c, source, imported.Path); why != "" {
					problems = append(problems, problemf(source.Path, imported.Line, "imports %s, but %s", imported.Path, why))
				}
			}
		}
	}
	return problems, nil
}

// forbidden says why a source may not import a package, or returns "".
func forbidden(c *course.Course, source course.Source, imported string) string {
	importer, inStep := stepOf(c, source.Path)
	owner, _ := stepOf(c, imported)
	switch {
	case inStep && within(imported, "internal") && !source.Test:
		return "only a step's tests may import internal/"
	case !within(imported, "steps"):
		return ""
	case !inStep:
		return "common/ must know no step"
	case owner == importer:
		return ""
	case !importer.OnEngine():
		return "a step that is a whole program may import no other"
	case !owner.OnEngine() || owner.Number > importer.Number || imported == owner.Path():
		return "a step may import only its own features and those of earlier steps"
	}
	return ""
}

// stepOf returns the step that holds a path from the root.
func stepOf(c *course.Course, path string) (course.Step, bool) {
	for _, step := range c.Steps {
		if within(path, step.Path()) {
			return step, true
		}
	}
	return course.Step{}, false
}

func within(path, dir string) bool { return strings.HasPrefix(path+"/", dir+"/") }

// checkTests wants a test to live only in the step that introduces or changes it.
func checkTests(c *course.Course) ([]Problem, error) {
	var problems []Problem
	for _, step := range c.Steps {
		previous, ok := c.Previous(step)
		if !ok {
			continue
		}
		sources, err := c.Sources(step.Path())
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			if !source.Test {
				continue
			}
			test, err := os.ReadFile(c.Abs(source.Path))
			if err != nil {
				return nil, err
			}
			before, err := os.ReadFile(c.Abs(previous.Path() + strings.TrimPrefix(source.Path, step.Path())))
			if err == nil && bytes.Equal(before, test) {
				problems = append(problems, problemf(source.Path, 0, "is the same as in %s; tests are not carried forward", previous.Name))
			}
		}
	}
	return problems, nil
}
