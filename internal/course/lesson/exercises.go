package lesson

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/exercise"
)

const leastExercises = 2

// checkExercises holds each folder of exercises to its step and its page.
func checkExercises(c *course.Course) ([]Problem, error) {
	var problems []Problem
	folders, _ := filepath.Glob(c.Abs("exercises/*")) // the pattern is sound
	for _, folder := range folders {
		if !slices.ContainsFunc(c.Steps, func(s course.Step) bool { return s.Name == filepath.Base(folder) }) {
			problems = append(problems, problemf(c.Rel(folder), 0, "no step has this name"))
		}
	}
	var taught string // by this page and those before it
	for _, step := range c.Steps {
		var text string
		for _, name := range step.Pages() {
			p, err := readPage(c, name)
			if err != nil {
				return nil, err
			}
			text += strings.Join(p.lines, "\n")
		}
		if _, follows := c.Previous(step); !follows { // A reader may have skipped the prologue.
			taught = ""
		}
		taught += text
		if _, err := os.Stat(c.Abs("exercises/" + step.Name)); err != nil {
			if len(folders) > 0 { // a course may do without exercises, but not some of its lessons
				problems = append(problems, problemf("exercises/"+step.Name, 0, "a lesson needs at least %d exercises", leastExercises))
			}
			continue
		}
		l, err := exercise.Load(c, step)
		if err != nil {
			problems = append(problems, problemf("exercises/"+step.Name, 0, "%v", err))
			continue
		}
		problems = slices.Concat(problems, unusable(c, l), unstated(l, text, taught))
	}
	return problems, nil
}

// unusable wants enough exercises, and every patch and stage to fit the step as it is now.
func unusable(c *course.Course, l *exercise.Lesson) (problems []Problem) {
	note := func(_ map[string]string, err error) bool {
		if err != nil {
			problems = append(problems, problemf(c.Rel(l.Dir), 0, "%v", err))
		}
		return err == nil
	}
	if len(l.Exercises) < leastExercises {
		problems = append(problems, problemf(c.Rel(l.Dir), 0, "a lesson needs at least %d exercises", leastExercises))
	}
	for _, e := range l.Exercises {
		if note(l.Planted(e.Name)) {
			note(l.Solved(e.Name))
		}
	}
	for stage := 0; stage <= len(l.Stages) && l.HasSolution(stage); stage++ {
		if !note(l.After(stage)) {
			break
		}
	}
	folders, _ := filepath.Glob(filepath.Join(l.Dir, "stages", "*")) // the pattern is sound
	for _, folder := range folders {
		if stage, err := l.Stage(filepath.Base(folder)); err != nil || folder != l.StageDir(stage) || stage == len(l.Stages) || !l.HasSolution(stage) {
			problems = append(problems, problemf(c.Rel(folder), 0, "is never used: want N-name for a stage before the last, and a solution for each before it"))
		}
	}
	return problems
}

// unstated wants the page to name the exercises, and the pages so far to state what the check demands.
func unstated(l *exercise.Lesson, page, taught string) (problems []Problem) {
	for _, e := range l.Exercises {
		if !strings.Contains(page, "`"+e.Name+"`") {
			problems = append(problems, problemf(pagePath(l.Step), 0, "does not mention the exercise `%s`", e.Name))
		}
		if e.Picture != nil && !strings.Contains(page, l.PicturePath(e.Name)) {
			problems = append(problems, problemf(pagePath(l.Step), 0, "does not show %s", l.PicturePath(e.Name)))
		}
	}
	var demands []string
	for stage := range len(l.Stages) + 1 {
		demands = append(demands, l.Plan(stage).Demands()...)
	}
	slices.Sort(demands)
	for _, demand := range slices.Compact(demands) {
		if !strings.Contains(taught, demand) {
			problems = append(problems, problemf(pagePath(l.Step), 0, "does not state %s, which the check demands", demand))
		}
	}
	return problems
}
