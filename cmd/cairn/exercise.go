package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"text/tabwriter"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/exercise"
	"github.com/cairn/cairn/internal/course/stepdiff"
	"github.com/cairn/cairn/internal/course/workspace"
)

var exerciseCommand = command{
	name:      "exercise",
	arguments: "[STEP [NAME [-hint | -check | -solution]]]",
	summary:   "find and mend a classic bug in a step",
	help: `Copies a step into ` + workspace.Folder + `/ with one bug planted, and tells you its symptom. A
folder that is there already is never touched. Without a NAME it lists the
exercises, and what you have passed. Needs a checkout.
`,
	setup: func(flags *flag.FlagSet) action {
		hint := flags.Bool("hint", false, "show one more hint")
		checking := flags.Bool("check", false, "check whether you have mended it")
		solution := flags.Bool("solution", false, "show the cause and the mend; it changes no file")
		o, color := checkFlags(flags), colorFlag(flags)
		return func(args []string, stdout io.Writer) error {
			switch {
			case len(args) > 2, len(args) < 2 && (*hint || *checking || *solution):
				return usageError("name a step and an exercise, as in: cairn exercise 06 acne")
			case *hint && *checking, *hint && *solution, *checking && *solution:
				return usageError("choose one of -hint, -check and -solution")
			case len(args) < 2:
				return listExercises(args, stdout)
			}
			c, l, err := findLesson(args[0])
			if err != nil {
				return err
			}
			e, err := l.Exercise(args[1])
			switch {
			case err != nil:
				return usageError(err.Error())
			case *hint:
				return showHint(c, l, e, stdout)
			case *checking:
				return o.checkExercise(c, l, e, stdout)
			case *solution:
				return showSolution(l, e, stepdiff.Format{Color: color.enabled(stdout)}, stdout)
			}
			return plant(c, l, e, stdout)
		}
	},
}

func listExercises(stepNames []string, stdout io.Writer) error {
	c, steps, err := findSteps(stepNames)
	if err != nil {
		return err
	} else if len(steps) == 0 {
		steps = c.Steps
	}
	progress, err := workspace.ReadProgress(c)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	for _, step := range steps {
		l, err := exercise.Load(c, step)
		if err != nil {
			return err
		}
		state := func(name string) string {
			p := progress[workspace.Name(step, name)]
			if p.Passed {
				return "passed"
			} else if p.Stage > 0 {
				return fmt.Sprintf("stage %d of %d", p.Stage, len(l.Stages))
			} else if _, err := os.Stat(workspace.Dir(c, step, name)); err == nil {
				return "started"
			}
			return "-"
		}
		fmt.Fprintf(table, "%s\t%s\tThe lesson itself: cairn start %s\n", step.Name, state(""), step.Name[:2])
		for _, e := range l.Exercises {
			fmt.Fprintf(table, "  %s\t%s\t%s\n", e.Name, state(e.Name), e.Title)
		}
	}
	fmt.Fprintf(table, "\nTo begin one: %s exercise STEP NAME\n", tool)
	return table.Flush()
}

func exerciseLine(l *exercise.Lesson, e exercise.Exercise) string {
	return tool + " exercise " + l.Step.Name[:2] + " " + e.Name
}

func plant(c *course.Course, l *exercise.Lesson, e exercise.Exercise, stdout io.Writer) error {
	files, err := l.Planted(e.Name)
	if err != nil {
		return err
	}
	dir := workspace.Dir(c, l.Step, e.Name)
	where := "The code to mend is in %s.\n"
	if err := workspace.CreateFrom(c, l.Step, dir, files); errors.Is(err, fs.ErrExist) {
		where = "%s is there already, and has not been touched. To start afresh, rename or delete it.\n"
	} else if err != nil {
		return err
	}
	fmt.Fprintf(stdout, "%s\n\n%s\n\n", e.Title, wrap(e.Symptom, ""))
	fmt.Fprintf(stdout, where, c.Rel(dir))
	line := exerciseLine(l, e)
	printNext(stdout, c, [][2]string{
		{"See it", "go run ./" + c.Rel(dir) + " " + e.Flags}, {"Hint", line + " -hint"}, {"Check", line + " -check"}, {"Solution", line + " -solution"},
	})
	return nil
}

// showHint repeats the hints that were shown before, and adds the next.
func showHint(c *course.Course, l *exercise.Lesson, e exercise.Exercise, stdout io.Writer) error {
	p, err := workspace.Note(c, workspace.Name(l.Step, e.Name), func(p *workspace.Progress) { p.Hints = min(max(p.Hints, 0)+1, len(e.Hints)) })
	if err != nil {
		return err
	}
	for i, hint := range e.Hints[:p.Hints] {
		fmt.Fprintf(stdout, "Hint %d of %d\n%s\n", i+1, len(e.Hints), wrap(hint, "  "))
	}
	if p.Hints == len(e.Hints) {
		fmt.Fprintf(stdout, "\nThat is all of them. For the answer: %s -solution\n", exerciseLine(l, e))
	}
	return nil
}

func showSolution(l *exercise.Lesson, e exercise.Exercise, format stepdiff.Format, stdout io.Writer) error {
	planted, err := l.Planted(e.Name)
	if err != nil {
		return err
	}
	solved, err := l.Solved(e.Name)
	if err != nil {
		return err
	}
	files, err := stepdiff.Between("given", "solved", planted, solved)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(stdout, wrap(e.Answer, ""), "\n\n", format.Unified(files))
	return err
}
