package exercise

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"

	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/course/picturediff"
	"github.com/cairn/cairn/internal/course/steprun"
	"github.com/cairn/cairn/internal/course/workspace"
)

// Picture says how to render an exercise's bug for its lesson's page.
type Picture struct {
	Flags string `yaml:"flags"` // These follow the exercise's own flags, and so replace them.
	Crop  [4]int `yaml:"crop"`  // The left, top, width and height of the part to show, in pixels. By default it is all shown.
}

// PicturePath returns the file of an exercise's picture, from the root.
func (l *Lesson) PicturePath(name string) string { return l.Step.Pictures() + "/" + name + ".jpg" }

// RenderPicture runs the exercise as it is given and as it is solved, and saves the two pictures side by side.
func (l *Lesson) RenderPicture(ctx context.Context, e Exercise) error {
	const quality = 88
	planted, plantedErr := l.Planted(e.Name)
	solved, solvedErr := l.Solved(e.Name)
	if err := errors.Join(plantedErr, solvedErr); err != nil {
		return err
	}
	wrong, err := l.render(ctx, e, planted)
	if err != nil {
		return err
	}
	right, err := l.render(ctx, e, solved)
	if err != nil {
		return err
	}
	if picturediff.Compare(wrong, right, picturediff.DefaultLevels).Share == 0 {
		return fmt.Errorf("the bug of %s cannot be seen in its picture", e.Name)
	}
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, picturediff.Pair(wrong, right, "with the bug", "without it"), &jpeg.Options{Quality: quality}); err != nil {
		return err
	}
	path := l.course.Abs(l.PicturePath(e.Name))
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return disk.Write(path, encoded.Bytes())
}

func (l *Lesson) render(ctx context.Context, e Exercise, files map[string]string) (*image.NRGBA, error) {
	dir := workspace.Dir(l.course, l.Step, e.Name+"-picture")
	if err := workspace.CreateFrom(l.course, l.Step, dir, files); err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // If it stays, the next run names it.
	picture, err := steprun.Screenshot(ctx, l.course, dir, "-size 480x270 -frames 3 "+e.Flags+" "+e.Picture.Flags)
	crop := e.Picture.Crop
	if err != nil || crop == [4]int{} {
		return picture, err
	}
	return picturediff.Crop(picture, image.Rect(crop[0], crop[1], crop[0]+crop[2], crop[1]+crop[3])), nil
}
