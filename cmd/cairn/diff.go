package main

import (
	"flag"
	"fmt"
	"io"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/stepdiff"
)

var diffCommand = command{
	name:      "diff",
	arguments: "[FROM] TO [-stat] [-color when]",
	summary:   "show what a step changed",
	help: `Shows the unified diff of two steps, without their pages, pictures and tests,
then the packages that came into use between them. One step alone is compared
with the step before it. From step 09 on, the diff is the step's own features,
whole, and the change to main.go. Needs a checkout.
`,
	setup: func(flags *flag.FlagSet) action {
		stat := flags.Bool("stat", false, "show a summary of each file in place of its diff")
		color := colorFlag(flags)
		return func(args []string, stdout io.Writer) error {
			return diff(args, *stat, stepdiff.Format{Color: color.enabled(stdout)}, stdout)
		}
	},
}

func diff(names []string, stat bool, format stepdiff.Format, stdout io.Writer) error {
	if len(names) != 1 && len(names) != 2 {
		return usageError("name one step or two, as in: cairn diff 01 02")
	}
	c, steps, err := findSteps(names)
	if err != nil {
		return err
	}
	if len(steps) == 1 {
		previous, ok := c.Previous(steps[0])
		if !ok {
			return usageError(steps[0].Name + " is the first step, so there is none before it to compare with")
		}
		steps = []course.Step{previous, steps[0]}
	}

	files, err := stepdiff.Files(steps[0], steps[1])
	if err != nil {
		return err
	}
	changes := format.Unified(files)
	if stat || len(files) == 0 {
		changes = format.Stat(files)
	}

	earlier, later := steps[0], steps[1]
	if earlier.Number > later.Number {
		earlier, later = later, earlier
	}
	packages, err := stepdiff.NewPackages(c, earlier, later)
	if err != nil {
		fmt.Fprint(stdout, changes) // a file that does not parse still has a diff worth reading
		return err
	}
	_, err = fmt.Fprint(stdout, changes, "\n", format.Packages(packages, earlier, later))
	return err
}
