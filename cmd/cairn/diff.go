package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/stepdiff"
)

var diffCommand = command{
	name:      "diff",
	arguments: "[FROM] TO [FILE...] [-stage N] [-stat] [-color when]",
	summary:   "show what a step changed",
	help: `Shows the unified diff of two steps, without their pages, pictures and tests,
then the packages that came into use between them. One step alone is compared
with the step before it. The files come in the order in which the lesson teaches
them; name files or folders to see only those. From step 09 on, the diff is the
step's own features, whole, and the change to main.go. Needs a checkout.
`,
	setup: func(flags *flag.FlagSet) action {
		var d diffRequest
		flags.BoolVar(&d.stat, "stat", false, "show a summary of each file in place of its diff")
		flags.StringVar(&d.stage, "stage", "", "show only what the `stage` of this number or name changes")
		color := colorFlag(flags)
		return func(args []string, stdout io.Writer) error {
			for i, arg := range args {
				if first := filepath.Base(arg)[0]; i == 0 || '0' <= first && first <= '9' {
					d.steps = append(d.steps, arg)
				} else {
					d.files = append(d.files, arg)
				}
			}
			d.format.Color = color.enabled(stdout)
			if d.stage != "" {
				return d.showStage(stdout)
			}
			return d.showSteps(stdout)
		}
	},
}

// diffRequest is the command line of cairn diff.
type diffRequest struct {
	steps, files []string
	stage        string
	stat         bool
	format       stepdiff.Format
}

func (d diffRequest) showSteps(stdout io.Writer) error {
	if len(d.steps) != 1 && len(d.steps) != 2 {
		return usageError("name one step or two, as in: cairn diff 01 02")
	}
	c, steps, err := findSteps(d.steps)
	if err != nil {
		return err
	}
	for i, name := range d.steps {
		if isCopy(name, steps[i]) {
			return usageError(fmt.Sprintf("%s is not a step; to compare it with one, try: diff -ru %s %s", name, name, steps[i].Path()))
		}
	}
	if len(steps) == 1 {
		previous, ok := c.Previous(steps[0])
		if !ok {
			return usageError(steps[0].Name + " starts from nothing, so there is no step before it to compare with")
		}
		steps = []course.Step{previous, steps[0]}
	}
	earlier, later := steps[0], steps[1]
	if earlier.Number > later.Number {
		earlier, later = later, earlier
	}
	files, err := stepdiff.Files(steps[0], steps[1])
	if err != nil {
		return err
	}
	stepdiff.SortAsTaught(files, later)
	if err := d.showFiles(files, stdout); err != nil || len(d.files) > 0 {
		return err
	}
	packages, err := stepdiff.NewPackages(c, earlier, later)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(stdout, "\n", d.format.Packages(packages, earlier, later))
	return err
}

// isCopy reports whether a path leads to a folder that only shares a step's name, as a learner's does.
func isCopy(path string, step course.Step) bool {
	named, err := os.Stat(path)
	own, _ := os.Stat(step.Dir) // If this fails, so will reading the step.
	return err == nil && filepath.Base(path) != path && !os.SameFile(named, own)
}

func (d diffRequest) showStage(stdout io.Writer) error {
	if len(d.steps) != 1 {
		return usageError("a stage belongs to one step, as in: cairn diff 07 -stage 2")
	}
	_, l, err := findLesson(d.steps[0])
	if err != nil {
		return err
	}
	stage, err := l.Stage(d.stage)
	if err != nil {
		return usageError(err.Error())
	}
	before, err := l.After(stage - 1)
	if err != nil {
		return err
	}
	after, err := l.After(stage)
	if err != nil {
		return err
	}
	from := "start"
	if stage > 1 {
		from = l.StageLabel(stage - 1)
	}
	files, err := stepdiff.Between(l.Step.Name+"/"+from, l.Step.Name+"/"+l.StageLabel(stage), before, after)
	if err != nil {
		return err
	}
	stepdiff.SortAsTaught(files, l.Step)
	stepdiff.SortAsInChapter(files, l.Step, stage)
	return d.showFiles(files, stdout)
}

// showFiles prints the files that were asked for.
func (d diffRequest) showFiles(files []stepdiff.File, stdout io.Writer) error {
	for _, name := range d.files {
		if !slices.ContainsFunc(files, func(f stepdiff.File) bool { return f.Matches(name) }) {
			return usageError(fmt.Sprintf("%s is not in this diff, which has %s", name, listPaths(files)))
		}
	}
	if len(d.files) > 0 {
		files = slices.DeleteFunc(files, func(f stepdiff.File) bool { return !slices.ContainsFunc(d.files, f.Matches) })
	}
	text := d.format.Unified(files)
	if d.stat || len(files) == 0 {
		text = d.format.Stat(files)
	}
	_, err := fmt.Fprint(stdout, text)
	return err
}

func listPaths(files []stepdiff.File) string {
	if len(files) == 0 {
		return "no files"
	}
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return strings.Join(paths, ", ")
}
