package steprun

import (
	"context"
	"image"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

// Screenshot builds the program in dir, and returns what it draws with some flags. It runs in the checkout's root, and hides the editor unless the flags set -ui.
func Screenshot(ctx context.Context, c *course.Course, dir, flags string) (*image.NRGBA, error) {
	program, err := Build(ctx, c, dir, c.Abs("out/pictures"))
	if err != nil {
		return nil, err
	}
	known, err := program.Flags(ctx)
	if err != nil {
		return nil, err
	}
	result, err := program.Run(ctx, Options{Args: WithoutEditor(known, strings.Fields(flags)), Dir: c.Root, Limit: DefaultLimit})
	return result.Picture, err
}
