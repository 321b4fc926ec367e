package exercise

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cairn/cairn/internal/course/check"
	"github.com/cairn/cairn/internal/course/patch"
	"github.com/cairn/cairn/internal/course/stepdiff"
)

// Exercise is a step with one bug planted, or one piece taken out.
type Exercise struct {
	Version int        `yaml:"version"`
	Name    string     `yaml:"-"`
	Title   string     `yaml:"title"` // the symptom in a few words
	Symptom string     `yaml:"symptom"`
	Flags   string     `yaml:"flags"` // with which to see it
	Hints   []string   `yaml:"hints"`
	Answer  string     `yaml:"answer"`
	Check   check.Plan `yaml:"check"`
	Picture *Picture   `yaml:"picture"` // nil for a bug that a still picture cannot show
}

// ValidateName returns why a name will not do for an exercise, if it will not.
func ValidateName(name string) error {
	if !plainName.MatchString(name) || name == checkName || name == StartName {
		return fmt.Errorf("an exercise's name is small letters, digits and hyphens, and not %s or %s", checkName, StartName)
	}
	return nil
}

func (l *Lesson) loadExercise(name string) error {
	e, path := Exercise{Name: name}, filepath.Join(l.Dir, name+".yaml")
	if err := l.decode(path, &e); err != nil {
		return err
	}
	err := ValidateName(name)
	switch {
	case err != nil:
	case e.Title == "" || e.Symptom == "" || len(e.Hints) == 0 || e.Answer == "":
		err = errors.New("an exercise needs a title, a symptom, hints and an answer")
	case isEmpty(e.Check):
		e.Check = l.Plan(len(l.Stages))
	default:
		err = l.complete(&e.Check)
	}
	l.Exercises = append(l.Exercises, e)
	return l.blame(path, err)
}

// Exercise returns the exercise of that name.
func (l *Lesson) Exercise(name string) (Exercise, error) {
	var names []string
	for _, e := range l.Exercises {
		if e.Name == name {
			return e, nil
		}
		names = append(names, e.Name)
	}
	if len(names) == 0 {
		return Exercise{}, fmt.Errorf("%s has no exercises", l.Step.Name)
	}
	return Exercise{}, fmt.Errorf("%s has no exercise %q; it has %s", l.Step.Name, name, strings.Join(names, ", "))
}

// PatchPath returns the file of the patch that plants an exercise, or of the one that solves it.
func (l *Lesson) PatchPath(name string, solution bool) string {
	if solution {
		name += ".solution"
	}
	return filepath.Join(l.Dir, name+".patch")
}

// Planted returns the step's files with the patch of that name applied.
func (l *Lesson) Planted(name string) (map[string]string, error) {
	files, err := stepdiff.Read(l.Step.Dir)
	if err != nil {
		return nil, err
	}
	return l.apply(l.PatchPath(name, false), files)
}

// Solved returns an exercise's files once it is done: the step's own, unless it has a patch for that.
func (l *Lesson) Solved(name string) (map[string]string, error) {
	if !exists(l.PatchPath(name, true)) {
		return stepdiff.Read(l.Step.Dir)
	}
	files, err := l.Planted(name)
	if err != nil {
		return nil, err
	}
	return l.apply(l.PatchPath(name, true), files)
}

func (l *Lesson) apply(path string, files map[string]string) (map[string]string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if files, err = patch.Apply(string(text), files); err != nil {
		return nil, fmt.Errorf("%s:%w; has %s been edited?", l.course.Rel(path), err, l.Step.Path())
	}
	return files, nil
}
