package lesson

import (
	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/stepdiff"
)

// checkChanges holds each page's table of changes against the step's real diff,
// which is what stops a carried file from drifting unseen.
func checkChanges(c *course.Course) ([]Problem, error) {
	var problems []Problem
	for _, step := range c.Steps {
		previous, ok := c.Previous(step)
		if !ok {
			continue
		}
		files, err := stepdiff.Files(previous, step)
		if err != nil {
			return nil, err
		}
		p, err := readPage(c, pagePath(step))
		if err != nil {
			return nil, err
		}
		problems = append(problems, compareTable(p, files, previous)...)
	}
	return problems, nil
}

func compareTable(p page, files []stepdiff.File, previous course.Step) []Problem {
	actual := map[string]stepdiff.Change{}
	for _, file := range files {
		actual[file.Path] = file.Change
	}

	var problems []Problem
	declared := map[string]bool{}
	for i, line := range p.prose {
		match := stepdiff.ChangeRow.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		name, claim := match[1], stepdiff.Change(match[2])
		switch change, differs := actual[name]; {
		case declared[name]:
			problems = append(problems, problemf(p.path, i+1, "%s is declared twice", name))
		case !differs:
			problems = append(problems, problemf(p.path, i+1, "%s is declared %s, but is not in the diff from %s", name, claim, previous.Name))
		case change != claim:
			problems = append(problems, problemf(p.path, i+1, "%s is declared %s, but is %s", name, claim, change))
		}
		declared[name] = true
	}
	for _, file := range files {
		if !declared[file.Path] {
			problems = append(problems, problemf(p.path, 0,
				"%s differs from %s; carry the fix, or declare it: | `%[1]s` | %[3]s | why |", file.Path, previous.Name, file.Change))
		}
	}
	return problems
}
