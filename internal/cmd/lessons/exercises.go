package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/exercise"
	"github.com/cairn/cairn/internal/course/patch"
	"github.com/cairn/cairn/internal/course/stepdiff"
	"github.com/cairn/cairn/internal/course/workspace"
)

// author does the commands that write into a lesson's folder of exercises.
func author(c *course.Course, command, stepName string, args []string, out io.Writer) error {
	step, err := c.Step(stepName)
	if err != nil {
		return usageError(err.Error())
	}
	l, err := exercise.Load(c, step)
	switch {
	case err != nil:
		return err
	case command == "stage":
		return saveStage(c, l, args[0], args[1], out)
	case command == "pictures":
		return renderPictures(l, args, out)
	}
	name := args[0]
	if err := exercise.ValidateName(name); err != nil && name != exercise.StartName {
		return usageError(err.Error())
	}
	dir := workspace.Dir(c, step, name)
	edited, err := stepdiff.Read(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return offerCopy(c, l, name, out)
	} else if err != nil {
		return err
	}
	return savePatch(c, l, name, command == "solution", c.Relocate(edited, dir, step.Dir), out)
}

// offerCopy makes the folder that the author edits: the exercise if it applies, or else the step.
func offerCopy(c *course.Course, l *exercise.Lesson, name string, out io.Writer) error {
	files, err := l.Planted(name)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			fmt.Fprintf(out, "%v\nso this is the plain step\n", err)
		}
		files, err = stepdiff.Read(l.Step.Dir)
	}
	dir := workspace.Dir(c, l.Step, name)
	if err == nil {
		err = workspace.CreateFrom(c, l.Step, dir, files)
	}
	if err == nil {
		fmt.Fprintf(out, "made %s: edit it, then run this again\n", c.Rel(dir))
	}
	return err
}

func savePatch(c *course.Course, l *exercise.Lesson, name string, solution bool, edited map[string]string, out io.Writer) error {
	before, err := stepdiff.Read(l.Step.Dir)
	if solution {
		before, err = l.Planted(name)
	}
	if err != nil {
		return err
	}
	text, err := patch.Make(before, edited)
	if err != nil {
		return err
	} else if text == "" {
		return fmt.Errorf("%s has not been edited", c.Rel(workspace.Dir(c, l.Step, name)))
	} else if _, err := patch.Apply(text, before); err != nil {
		return fmt.Errorf("the patch would not apply, at its line %w", err)
	}
	if err := os.MkdirAll(l.Dir, 0o777); err != nil {
		return err
	}
	path := l.PatchPath(name, solution)
	if err = disk.Write(path, []byte(text)); err == nil {
		fmt.Fprintf(out, "%swrote %s\n", text, c.Rel(path))
	}
	return err
}

func saveStage(c *course.Course, l *exercise.Lesson, stageName, dir string, out io.Writer) error {
	stage, err := l.Stage(stageName)
	if err != nil {
		return usageError(err.Error())
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	files, err := stepdiff.Read(dir)
	if err == nil {
		err = l.SaveStage(stage, c.Relocate(files, dir, l.Step.Dir))
	}
	if err == nil {
		fmt.Fprintln(out, "wrote", c.Rel(l.StageDir(stage)))
	}
	return err
}

// renderPictures renders the named exercises, or else all that have a picture.
func renderPictures(l *exercise.Lesson, names []string, out io.Writer) error {
	rendered := false
	for _, e := range l.Exercises {
		if e.Picture == nil || len(names) > 0 && !slices.Contains(names, e.Name) {
			continue
		}
		if err := l.RenderPicture(context.Background(), e); err != nil {
			return err
		}
		rendered = true
		fmt.Fprintln(out, "wrote", l.PicturePath(e.Name))
	}
	if !rendered {
		return fmt.Errorf("%s has no such exercise with a picture field", l.Step.Name)
	}
	return nil
}
