// Package lesson keeps the lesson pages true to the code, and the steps true to
// each other. It checks the course's rules, refreshes the snippets in pages,
// and carries a fix through later steps.
package lesson

import (
	"fmt"
	"path"
	"slices"

	"github.com/cairn/cairn/internal/course"
)

// Problem is one breach of the course's rules.
type Problem struct {
	Path    string // from the root, with forward slashes
	Line    int    // 0 if it concerns the whole file
	Message string
}

// Error returns the problem as "path:line: message".
func (p Problem) Error() string {
	if p.Line == 0 {
		return p.Path + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Message)
}

func problemf(path string, line int, format string, args ...any) Problem {
	return Problem{path, line, fmt.Sprintf(format, args...)}
}

// rule returns the breaches of one rule, or an error if it could not look.
type rule func(*course.Course) ([]Problem, error)

// Check returns every breach of the course's rules in a checkout.
func Check(c *course.Course) ([]Problem, error) {
	var all []Problem
	for _, check := range []rule{checkFiles, checkLengths, checkImports, checkTests, checkChanges, checkSnippets, checkLinks, checkExercises} {
		problems, err := check(c)
		if err != nil {
			return all, err
		}
		all = slices.Concat(all, problems)
	}
	return all, nil
}

func pagePath(step course.Step) string { return path.Join(step.Path(), "README.md") }
