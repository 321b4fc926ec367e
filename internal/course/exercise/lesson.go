// Package exercise reads exercises/NN-name: a lesson's check, its stages, and
// the bugs to plant in its step. docs/contributing.md describes the folder.
package exercise

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cairn/cairn/internal/base/text"
	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/check"
)

// Version is that of every YAML file in the folder.
const Version = 1

// Names within the folder. The go command does not look inside one that starts with an underscore.
const (
	checkName   = "check"
	testsFolder = "_tests"
)

// StartName is the name of the patch that makes a lesson's starting point from its own step.
const StartName = "start"

var plainName = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

// Lesson is a step with all that is kept for practising it.
type Lesson struct {
	Step      course.Step
	Dir       string // absolute; it need not exist
	Stages    []Stage
	Exercises []Exercise // by name

	course   *course.Course
	defaults check.Run
	plan     check.Plan // what comes before the first stage
}

type checkFile struct {
	Version    int       `yaml:"version"`
	EveryRun   check.Run `yaml:"every_run"`
	check.Plan `yaml:",inline"`
	Stages     []Stage `yaml:"stages"`
}

// Load reads a step's folder of exercises. A step without one has the default check.
func Load(c *course.Course, step course.Step) (*Lesson, error) {
	l := &Lesson{Step: step, Dir: c.Abs("exercises/" + step.Name), course: c}
	if err := l.loadCheck(); err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(l.Dir) // loadCheck has reported all but a missing folder
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".yaml"); ok && name != checkName {
			if err := l.loadExercise(name); err != nil {
				return nil, err
			}
		}
	}
	return l, nil
}

func (l *Lesson) loadCheck() error {
	var file checkFile
	path := filepath.Join(l.Dir, checkName+".yaml")
	if err := l.decode(path, &file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if isEmpty(file.Plan) && len(file.Stages) == 0 {
		file.Runs = check.DefaultRuns()
	}
	l.defaults, l.plan, l.Stages = file.EveryRun, file.Plan, file.Stages
	err := l.complete(&l.plan)
	for i := range l.Stages {
		if err == nil {
			err = l.completeStage(i)
		}
	}
	return l.blame(path, err)
}

func isEmpty(plan check.Plan) bool { return len(plan.Runs)+len(plan.Tests) == 0 }

// complete gives a plan the lesson's defaults, and finds its test files.
func (l *Lesson) complete(plan *check.Plan) error {
	for i, run := range plan.Runs {
		plan.Runs[i] = run.Over(l.defaults)
	}
	for t := range plan.Tests {
		test := &plan.Tests[t]
		for i, name := range test.Files {
			if i > 0 && filepath.Dir(name) != test.Package {
				return fmt.Errorf("the files of the test %q are not in one package", test.Name)
			}
			test.Package = filepath.Dir(name)
			if test.Files[i] = filepath.Join(l.Dir, testsFolder, name); !exists(test.Files[i]) {
				test.Files[i] = filepath.Join(l.Step.Dir, name)
			}
			if !exists(test.Files[i]) || !strings.HasSuffix(name, "_test.go") {
				return fmt.Errorf("there is no test file %s in %s or in the step", name, testsFolder)
			}
		}
	}
	return plan.Validate()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Fixtures returns the folder of files that the lesson's runs may name.
func (l *Lesson) Fixtures() string { return filepath.Join(l.Dir, "fixtures") }

// decode reads a YAML file, refusing other versions and fields that it does not know.
func (l *Lesson) decode(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if data, err = text.Decode(data); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var head struct{ Version int }
	if err = yaml.Unmarshal(data, &head); err == nil && head.Version != Version {
		err = fmt.Errorf("want version: %d, and found %d", Version, head.Version)
	} else if err == nil {
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		err = decoder.Decode(into)
	}
	if several := new(yaml.TypeError); errors.As(err, &several) {
		first, _, _ := strings.Cut(several.Errors[0], " in type ")
		err = errors.New(first)
	}
	return l.blame(path, err)
}

// blame names the file in an error.
func (l *Lesson) blame(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", l.course.Rel(path), err)
}
