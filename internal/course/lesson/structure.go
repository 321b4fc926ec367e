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

// checkImports keeps each step a program that can be copied out on its own.
func checkImports(c *course.Course) ([]Problem, error) {
	dirs := []string{"common"}
	for _, step := range c.Steps {
		dirs = append(dirs, step.Path())
	}
	var problems []Problem
	for _, dir := range dirs {
		sources, err := c.Sources(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, source := range sources {
			for _, imported := range source.Imports {
				if why := forbidden(dir, source, imported.Path); why != "" {
					problems = append(problems, problemf(source.Path, imported.Line, "imports %s, but %s", imported.Path, why))
				}
			}
		}
	}
	return problems, nil
}

// forbidden says why a source under dir may not import a package, or returns "".
func forbidden(dir string, source course.Source, imported string) string {
	switch {
	case dir == "common" && within(imported, "steps"):
		return "common/ must know no step"
	case dir == "common" || within(imported, dir):
		return ""
	case within(imported, "steps"):
		return "no step may import another"
	case within(imported, "internal") && !source.Test:
		return "only a step's tests may import internal/"
	}
	return ""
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
