package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/exercise"
	"github.com/cairn/cairn/internal/course/workspace"
)

var startCommand = command{
	name:      "start",
	arguments: "STEP [-stage STAGE]",
	summary:   "make a folder in which to write a lesson's code yourself",
	help: `Copies the step before STEP into ` + workspace.Folder + `/, where you build the lesson from its
page. Lessons 00 and 01 start from their own steps, with the heart taken out. From
lesson 09 on, you start with a main.go on the engine, and write the feature beside
it. A folder that is there already is never touched. Needs a checkout.
`,
	setup: func(flags *flag.FlagSet) action {
		stage := flags.String("stage", "", "begin with the `stage` of this number or name, from the solution of those before it")
		return func(args []string, stdout io.Writer) error {
			if len(args) != 1 {
				return usageError("name one step, as in: cairn start 02")
			}
			return start(args[0], *stage, stdout)
		}
	},
}

// tool is how the docs have the learner run this program.
const tool = "go run ./cmd/cairn"

func start(stepName, stageName string, stdout io.Writer) error {
	c, l, err := findLesson(stepName)
	if err != nil {
		return err
	}
	stage := 1
	if stageName != "" {
		if stage, err = l.Stage(stageName); err != nil {
			return usageError(err.Error())
		}
	}
	files, err := l.After(stage - 1)
	if err != nil {
		return err
	}
	dir := workspace.Dir(c, l.Step, "")
	if err := workspace.CreateFrom(c, l.Step, dir, files); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already, and has not been touched; to start afresh, rename or delete it", c.Rel(dir))
	} else if err != nil {
		return err
	}

	checkLine := tool + " check " + l.Step.Name[:2]
	if stage < len(l.Stages) {
		checkLine += fmt.Sprint(" -stage ", stage)
	}
	fmt.Fprintf(stdout, "Made %s, for you to build the lesson in.\n", c.Rel(dir))
	if stage > 1 {
		fmt.Fprintf(stdout, "It is done as far as stage %s.\n", l.StageLabel(stage-1))
	}
	if l.Step.OnEngine() {
		fmt.Fprintf(stdout, "Write each feature in a sub-folder, and list it in main.go. Its import path is\n%s/NAME.\n", c.ImportPath(dir))
	}
	printNext(stdout, c, [][2]string{{"Read", l.Step.Path() + "/README.md"}, {"Run", "go run ./" + c.Rel(dir)}, {"Check", checkLine}})
	return nil
}

// findLesson returns the checkout around the current folder and a step's lesson.
func findLesson(stepName string) (*course.Course, *exercise.Lesson, error) {
	c, steps, err := findSteps([]string{stepName})
	if err != nil {
		return nil, nil, err
	}
	l, err := exercise.Load(c, steps[0])
	return c, l, err
}

// printNext lists what to do next, each with a word for it.
func printNext(w io.Writer, c *course.Course, rows [][2]string) {
	fmt.Fprintln(w)
	for _, row := range rows {
		fmt.Fprintf(w, "  %-9s %s\n", row[0], strings.TrimSpace(row[1]))
	}
	remindOfRoot(w, c)
}

func remindOfRoot(w io.Writer, c *course.Course) {
	if here, err := os.Getwd(); err != nil || here != c.Root {
		fmt.Fprintf(w, "\nThese paths start from %s.\n", c.Root)
	}
}
