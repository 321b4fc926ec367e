package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/check"
	"github.com/cairn/cairn/internal/course/exercise"
	"github.com/cairn/cairn/internal/course/status"
	"github.com/cairn/cairn/internal/course/workspace"
)

// checkOut holds the programs that the tool builds, and what it keeps of their runs.
const checkOut = "out/check"

var checkCommand = command{
	name:      "check",
	arguments: "STEP [EXERCISE] [flags]",
	summary:   "say whether your code does what the lesson's does",
	help: `Builds the folder that "cairn start" or "cairn exercise" made, runs it under the
validation layer, and compares it with the real step on the same GPU. It says
what differs and where. The exit code is 0 if it passes. Needs a checkout.
`,
	setup: func(flags *flag.FlagSet) action {
		o := checkFlags(flags)
		stage := flags.String("stage", "", "check only as far as the `stage` of this number or name")
		flags.StringVar(&o.dir, "dir", "", "check this `folder` of the checkout instead, and record nothing")
		return func(args []string, stdout io.Writer) error {
			if len(args) != 1 && len(args) != 2 {
				return usageError("name a step, as in: cairn check 02")
			} else if len(args) == 2 && *stage != "" {
				return usageError("an exercise has no stages")
			}
			c, l, err := findLesson(args[0])
			if err != nil {
				return err
			} else if len(args) == 1 {
				return o.checkLesson(c, l, *stage, stdout)
			}
			e, err := l.Exercise(args[1])
			if err != nil {
				return usageError(err.Error())
			}
			return o.checkExercise(c, l, e, stdout)
		}
	},
}

type checkOptions struct {
	dir, gpu string
	validate bool
	timeout  time.Duration
}

func checkFlags(flags *flag.FlagSet) *checkOptions {
	o := &checkOptions{}
	flags.StringVar(&o.gpu, "gpu", "", "check on the device whose `name` contains this")
	flags.BoolVar(&o.validate, "validate", true, "check under the validation layer")
	flags.DurationVar(&o.timeout, "timeout", 0, "the `time`, such as 2m, after which a run has hung (default 20s and ten times the real step's)")
	return o
}

func (o *checkOptions) checkLesson(c *course.Course, l *exercise.Lesson, stageName string, stdout io.Writer) (err error) {
	stage, number := len(l.Stages), l.Step.Name[:2]
	if stageName != "" {
		if stage, err = l.Stage(stageName); err != nil {
			return usageError(err.Error())
		}
	}
	whole := stage == len(l.Stages)
	passed := func(p *workspace.Progress) { p.Passed, p.Stage = p.Passed || whole, max(p.Stage, stage) }
	if err := o.run(c, l, "", l.Plan(stage), passed, stdout); err != nil {
		return err
	}
	switch {
	case !whole:
		fmt.Fprintf(stdout, "Stage %s of %s passes. Next comes stage %s.\n", l.StageLabel(stage), l.Step.Name, l.StageLabel(stage+1))
	case len(l.Exercises) > 0:
		fmt.Fprintf(stdout, "Lesson %s passes. For its exercises: %s exercise %s\n", l.Step.Name, tool, number)
	default:
		fmt.Fprintf(stdout, "Lesson %s passes.\n", l.Step.Name)
	}
	return nil
}

func (o *checkOptions) checkExercise(c *course.Course, l *exercise.Lesson, e exercise.Exercise, stdout io.Writer) error {
	if err := o.run(c, l, e.Name, e.Check, func(p *workspace.Progress) { p.Passed = true }, stdout); err != nil {
		return err
	}
	_, err := fmt.Fprintf(stdout, "Solved.\n\n%s\n", wrap(e.Answer, ""))
	return err
}

// run checks the folder of a lesson or of one of its exercises, and notes a pass.
func (o *checkOptions) run(c *course.Course, l *exercise.Lesson, exerciseName string, plan check.Plan, passed func(*workspace.Progress), stdout io.Writer) error {
	if o.timeout < 0 {
		return usageError("-timeout cannot be negative")
	}
	dir, err := filepath.Abs(cmp.Or(o.dir, workspace.Dir(c, l.Step, exerciseName)))
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		advice := "; make it with: cairn start " + l.Step.Name[:2]
		if o.dir != "" {
			advice = ""
		} else if exerciseName != "" {
			advice = "; make it with: cairn exercise " + l.Step.Name[:2] + " " + exerciseName
		}
		return fmt.Errorf("there is no folder %s%s", c.Rel(dir), advice)
	} else if filepath.IsAbs(c.Rel(dir)) {
		return fmt.Errorf("%s is outside the checkout, %s", dir, c.Root)
	}

	line := status.Line{Out: os.Stderr}
	defer line.Clear()
	fmt.Fprintf(stdout, "Checking %s against %s.\n\n", c.Rel(dir), l.Step.Path())
	err = report(&check.Check{
		Course: c, Step: l.Step, Dir: dir, Plan: plan, Fixtures: l.Fixtures(), Out: c.Abs(checkOut), Names: exerciseName != "",
		GPU: o.gpu, NoValidate: !o.validate, Limit: o.timeout, Progress: line.Show,
	}, line.Clear, stdout)
	if err == nil && o.dir == "" {
		_, err = workspace.Note(c, workspace.Name(l.Step, exerciseName), passed)
	}
	return err
}

// interruptible lets Ctrl+C end a command's children too. A step that has hung would outlive it.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}

// report does a check and prints each result as it comes. It returns nil if none failed.
func report(c *check.Check, beforePrinting func(), stdout io.Writer) error {
	const indent = "        "
	words := map[check.Verdict]string{check.Passed: "ok", check.Skipped: "skip", check.Failed: "FAIL"}
	counts := map[check.Verdict]int{}
	ctx, stop := interruptible()
	defer stop()
	for result, err := range c.Results(ctx) {
		if beforePrinting(); err != nil {
			return err
		}
		counts[result.Verdict]++
		fmt.Fprintf(stdout, "  %-4s  %s\n", words[result.Verdict], result.Name)
		for _, finding := range result.Findings {
			sentence, quoted, _ := strings.Cut(finding, "\n")
			fmt.Fprintln(stdout, wrap(sentence, indent))
			for line := range strings.Lines(quoted) {
				fmt.Fprintln(stdout, indent+strings.TrimSuffix(line, "\n"))
			}
		}
	}
	if counts[check.Failed] > 0 {
		remindOfRoot(stdout, c.Course)
	}
	fmt.Fprintln(stdout)
	parts := len(c.Plan.Runs) + len(c.Plan.Tests)
	if counts[check.Failed] > 0 {
		return fmt.Errorf("not yet: %d of %d passed", counts[check.Passed], parts)
	} else if counts[check.Skipped] > 0 {
		fmt.Fprintf(stdout, "%d of %d could not be checked, so try that by hand.\n", counts[check.Skipped], parts)
	}
	return nil
}

// wrap breaks each line of text to fit a terminal, and sets it in.
func wrap(text, indent string) string {
	const width = 88
	var lines []string
	for paragraph := range strings.Lines(strings.TrimSpace(text)) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && len(indent)+len(line)+len(word) > width {
				lines, line = append(lines, indent+strings.TrimSpace(line)), ""
			}
			line += word + " "
		}
		lines = append(lines, indent+strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n")
}
