// Lessons is the tool of those who write the course. It keeps the snippets in
// lesson pages fresh, carries a fix from one step through the later ones, and
// saves exercises and stages.
// "go run ./internal/cmd/lessons -h" shows how.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/lesson"
)

const usage = `Usage: go run ./internal/cmd/lessons COMMAND

  snippets             write the code block under each snippet marker of each page
  carry STEP [FILE...] apply the step's uncommitted changes to all later steps
  check                list the breaches of the course's rules, as the tests do
  patch STEP NAME      make _work/STEP-NAME to plant a bug in; run again, save it as a patch
  solution STEP NAME   save that folder as the patch that solves the exercise
  stage STEP N DIR     save a folder as the solution of a lesson's stage N
  pictures STEP [NAME] render the bug of each exercise that has a picture, or of one
  card STEP            render the lesson's card, with its flags in docs/pictures/cards.yaml
`

// usageError is a mistake in the command line, as opposed to a failure of the work.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit code: 0 for success, 1 for a failure, 2 for bad usage.
func run(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		fmt.Fprint(stderr, usage)
		return 2
	}
	if slices.ContainsFunc(args, func(arg string) bool { return arg == "-h" || strings.TrimLeft(arg, "-") == "help" }) {
		fmt.Fprint(stdout, usage)
		return 0
	}
	err := dispatch(args[0], args[1:], stdout)
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "lessons:", err)
	if errors.As(err, new(usageError)) {
		return 2
	}
	return 1
}

func dispatch(command string, args []string, out io.Writer) error {
	c, err := course.Find(".")
	switch {
	case err != nil:
		return err
	case command == "snippets" && len(args) == 0:
		return snippets(c, out)
	case command == "carry" && len(args) > 0:
		return carry(c, args[0], args[1:], out)
	case command == "check" && len(args) == 0:
		problems, err := lesson.Check(c)
		return report(problems, err, out)
	case (command == "patch" || command == "solution") && len(args) == 2, command == "stage" && len(args) == 3:
		return author(c, command, args[0], args[1:], out)
	case command == "pictures" && (len(args) == 1 || len(args) == 2):
		return author(c, command, args[0], args[1:], out)
	case command == "card" && len(args) == 1:
		return renderCard(c, args[0], out)
	}
	return usageError("want snippets, carry STEP [FILE...], check, patch STEP NAME, solution STEP NAME, stage STEP N DIR, pictures STEP [NAME] or card STEP")
}

func snippets(c *course.Course, out io.Writer) error {
	changed, problems, err := lesson.RefreshSnippets(c)
	for _, page := range changed {
		fmt.Fprintln(out, "refreshed", page)
	}
	return report(problems, err, out)
}

func report(problems []lesson.Problem, err error, out io.Writer) error {
	for _, problem := range problems {
		fmt.Fprintln(out, problem)
	}
	if err == nil && len(problems) > 0 {
		err = fmt.Errorf("problems to mend: %d", len(problems))
	}
	return err
}

func carry(c *course.Course, stepName string, files []string, out io.Writer) error {
	step, err := c.Step(stepName)
	if err != nil {
		return usageError(err.Error())
	}
	carried, err := lesson.Carry(c, step, files)
	var conflicts []string
	for _, file := range carried {
		fmt.Fprintf(out, "%-10s  %s\n", file.Outcome, file.Path)
		if file.Outcome == lesson.Conflict {
			conflicts = append(conflicts, file.Path)
		}
	}
	if err == nil && !step.OnEngine() && !step.IsPrologue() && c.Steps[len(c.Steps)-1].OnEngine() {
		fmt.Fprintln(out, "common/engine and common/render may need the same fix, by hand")
	}
	switch {
	case err != nil:
		return err
	case len(conflicts) > 0:
		return fmt.Errorf("left untouched, to be fixed by hand: %s", strings.Join(conflicts, ", "))
	case len(carried) == 0:
		fmt.Fprintf(out, "nothing to carry: %s has no uncommitted change to its code, or no later step has a copy\n", step.Name)
	}
	return nil
}
