package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/compare"
	"github.com/cairn/cairn/internal/course/status"
)

var compareCommand = command{
	name:      "compare",
	arguments: "FROM TO [flags] [-- flags of the steps]",
	summary:   "render two steps side by side, with their statistics",
	help: `Renders two steps from the same camera, writes one picture of both and their
difference, and prints their statistics side by side. In place of a step you may
give a folder of your own, such as _work/06-shadows. Flags after -- go to
whichever step has them, and the editor is hidden unless they include -ui.
Needs a checkout.
`,
	setup: func(flags *flag.FlagSet) action {
		out := flags.String("o", "", "write the picture to this PNG `file` (default out/FROM-vs-TO.png)")
		flags.String("size", "640x360", "the size of each picture, as `WxH`")
		flags.Int("frames", 20, "draw `N` frames, and show the last")
		flags.String("camera", "", "the pose, as `x,y,z,yaw,pitch` in metres and degrees")
		flags.String("gpu", "", "use the device whose `name` contains this")
		return func(args []string, stdout io.Writer) error {
			if len(args) < 2 || len(args) > 2 && !strings.HasPrefix(args[2], "-") {
				return usageError("name two steps, as in: cairn compare 05 06")
			}
			var shared []string
			for _, name := range []string{"size", "frames", "camera", "gpu"} {
				if value := flags.Lookup(name).Value.String(); value != "" {
					shared = append(shared, "-"+name, value)
				}
			}
			ctx, stop := interruptible()
			defer stop()
			return compareSteps(ctx, [2]string(args), slices.Concat(shared, args[2:]), *out, stdout)
		}
	},
}

func compareSteps(ctx context.Context, names [2]string, args []string, out string, stdout io.Writer) error {
	c, err := course.Find(".")
	if err != nil {
		return err
	}
	var sides [2]compare.Side
	for i, name := range names {
		if sides[i], err = findSide(c, name); err != nil {
			return err
		}
	}
	if out == "" {
		out = c.Abs("out/" + strings.ReplaceAll(sides[0].Name+"-vs-"+sides[1].Name, "/", "-") + ".png")
		err = os.MkdirAll(filepath.Dir(out), 0o777)
	} else if _, err = os.Stat(filepath.Dir(out)); err != nil { // now, and not when the runs are over
		err = fmt.Errorf("cannot write %s: there is no folder %s", out, filepath.Dir(out))
	}
	if err != nil {
		return err
	}

	line := status.Line{Out: os.Stderr}
	comparison, err := compare.Run(ctx, c, sides, args, c.Abs(checkOut+"/bin"), line.Show)
	if line.Clear(); err != nil {
		return badFlags(err)
	}
	fmt.Fprint(stdout, comparison)
	if err := picture.Save(out, comparison.Sheet()); err != nil {
		return err
	}
	if here, err := os.Getwd(); err == nil && here == c.Root {
		out = c.Rel(out)
	}
	_, err = fmt.Fprintf(stdout, "Wrote %s\n", out)
	return err
}

// findSide takes a path with a separator for a folder, since its last part may be a step's name too.
func findSide(c *course.Course, name string) (compare.Side, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() && (name == "." || filepath.Base(name) != name) {
		dir, err := filepath.Abs(name)
		return compare.Side{Name: strings.TrimPrefix(c.Rel(dir), "steps/"), Dir: dir}, err
	}
	step, err := c.Step(name)
	if err != nil {
		return compare.Side{}, usageError(err.Error())
	} else if folder := filepath.Dir(filepath.Clean(name)); folder != "." && filepath.Base(folder) != "steps" {
		return compare.Side{}, usageError("there is no folder " + name)
	}
	return compare.Side{Name: step.Name, Dir: step.Dir}, nil
}

// badFlags makes a step's complaint about its flags a mistake in our own command line.
func badFlags(err error) error {
	if complaint, ok := strings.CutSuffix(err.Error(), " (-h lists the flags)"); ok {
		return usageError(complaint)
	}
	return err
}
