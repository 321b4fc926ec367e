package main

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"
	"golang.org/x/image/draw"

	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/steprun"
)

// cardsFile holds the flags of each step's card, by the name of the step.
const cardsFile = "docs/pictures/cards.yaml"

const (
	cardWidth, cardHeight = 640, 360
	largestCard           = 80_000 // bytes
)

// renderCard makes the picture that stands for a lesson in the README and on the book's front page.
func renderCard(c *course.Course, stepName string, out io.Writer) error {
	step, err := c.Step(stepName)
	if err != nil {
		return usageError(err.Error())
	}
	flags, err := cardFlags(c, step)
	if err != nil {
		return err
	}
	// Scaling a larger picture down smooths its edges.
	picture, err := steprun.Screenshot(context.Background(), c, step.Dir, fmt.Sprintf("-size %dx%d -frames 3 %s", 2*cardWidth, 2*cardHeight, flags))
	if err != nil {
		return err
	}
	card, err := encodeCard(picture)
	if err != nil {
		return err
	}
	path := c.Abs(step.Card())
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err = disk.Write(path, card); err == nil {
		fmt.Fprintln(out, "wrote", step.Card())
	}
	return err
}

func cardFlags(c *course.Course, step course.Step) (string, error) {
	text, err := os.ReadFile(c.Abs(cardsFile))
	if err != nil {
		return "", err
	}
	var cards map[string]string
	if err := yaml.Unmarshal(text, &cards); err != nil {
		return "", fmt.Errorf("%s: %w", cardsFile, err)
	}
	flags, ok := cards[step.Name]
	if !ok {
		return "", fmt.Errorf("%s has no flags for %s", cardsFile, step.Name)
	}
	return flags, nil
}

// encodeCard scales a picture to a card, and returns the best JPEG of it that is small enough.
func encodeCard(picture image.Image) ([]byte, error) {
	const bestQuality, qualityStep = 88, 4
	card := image.NewRGBA(image.Rect(0, 0, cardWidth, cardHeight))
	draw.CatmullRom.Scale(card, card.Rect, picture, picture.Bounds(), draw.Src, nil)
	for quality := bestQuality; ; quality -= qualityStep {
		var encoded bytes.Buffer
		if err := jpeg.Encode(&encoded, card, &jpeg.Options{Quality: quality}); err != nil || encoded.Len() < largestCard {
			return encoded.Bytes(), err
		}
	}
}
