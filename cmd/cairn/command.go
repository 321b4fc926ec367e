package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

// command is one verb of the tool.
type command struct {
	name      string
	arguments string // as the usage line shows them
	summary   string // for the list of commands
	help      string // for its own -h

	// setup declares the command's flags and returns what to do once they are parsed.
	setup func(flags *flag.FlagSet) action
}

// action does a command's work. args holds what was not a flag.
type action func(args []string, stdout io.Writer) error

// usageError is a mistake in the command line, as opposed to a failure of the work.
type usageError string

func (e usageError) Error() string { return string(e) }

func (c command) execute(args []string, stdout io.Writer) error {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard) // run reports a mistake, in one line
	act := c.setup(flags)

	args, err := parseAnywhere(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprintf(stdout, "Usage: cairn %s\n\n%s\n", strings.TrimSpace(c.name+" "+c.arguments), c.help)
		flags.SetOutput(stdout)
		flags.PrintDefaults()
		return err
	} else if err != nil {
		return usageError(err.Error())
	}
	return act(args, stdout)
}

// parseAnywhere parses flags before, between and after the arguments, up to a
// "--", and returns the arguments. The flag package alone stops at the first.
func parseAnywhere(flags *flag.FlagSet, args []string) ([]string, error) {
	var plain, literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return append(plain, literal...), nil
		}
		plain, args = append(plain, flags.Arg(0)), flags.Args()[1:]
	}
}

// findSteps returns the checkout around the current folder and the named steps.
func findSteps(names []string) (*course.Course, []course.Step, error) {
	c, err := course.Find(".")
	if err != nil {
		return nil, nil, err
	}
	steps := make([]course.Step, len(names))
	for i, name := range names {
		if steps[i], err = c.Step(name); err != nil {
			return nil, nil, usageError(err.Error())
		}
	}
	return c, steps, nil
}
