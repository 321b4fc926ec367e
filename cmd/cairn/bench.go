package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/cairn/cairn/internal/course/bench"
	"github.com/cairn/cairn/internal/procedural"
)

var benchCommand = command{
	name:      "bench",
	arguments: "[flags]",
	summary:   "measure the renderer against its baselines and targets",
	help: `Runs the steps headless on scenes of up to a million objects, and prints tables in
Markdown with each target as met or missed. On a software driver, try
-scale 100 -frames 12. The exit code is 1 if a run fails, but not for a missed
target. Needs a checkout, or a folder made with -pack.

The groups are ` + strings.Join(bench.Names(), ", ") + ".\n",
	setup: func(flags *flag.FlagSet) action {
		o := benchOptions{Settings: bench.Defaults()}
		flags.StringVar(&o.Size, "size", o.Size, "framebuffer size, as `WxH`")
		flags.IntVar(&o.Frames, "frames", o.Frames, "draw `N` frames in a run; slow runs draw fewer, and those of step 15 four times as many, up to 240")
		flags.IntVar(&o.Scale, "scale", o.Scale, "divide the counts of objects and lights by `N`")
		flags.StringVar(&o.GPU, "gpu", "", "use the device whose `name` contains this")
		flags.StringVar(&o.only, "only", "", "run only the groups with these `names` or step numbers, as in 07-field,08")
		flags.StringVar(&o.json, "json", "", "also write every figure to this `file`")
		flags.StringVar(&o.pack, "pack", "", "measure nothing, but build this tool and the programs into a `folder`")
		flags.StringVar(&o.scenes, "scenes", "", "measure nothing, but write the scenes "+strings.Join(procedural.SceneNames(), ", ")+" into a `folder`")
		return func(args []string, stdout io.Writer) error {
			if len(args) > 0 {
				return usageError("it takes only flags; name groups with -only")
			}
			return o.run(stdout, os.Stderr)
		}
	},
}

type benchOptions struct {
	bench.Settings
	only, json, pack, scenes string
}

var benchSize = regexp.MustCompile(`^[1-9]\d*x[1-9]\d*$`)

// check finds a mistake now, and not when the runs are over.
func (o benchOptions) check() error {
	const fewestFrames = 3 // a frame's GPU times arrive two frames later
	scaledDefaults := bench.Defaults()
	scaledDefaults.Scale = o.Scale
	switch {
	case !benchSize.MatchString(o.Size):
		return usageError("-size wants a size such as 1280x720")
	case o.Frames < fewestFrames:
		return usageError(fmt.Sprintf("-frames must be at least %d, or the GPU is not timed", fewestFrames))
	case o.Scale < 1:
		return usageError("-scale must be at least 1")
	case o.scenes != "" && (o.only+o.json+o.pack != "" || o.Settings != scaledDefaults):
		return usageError("-scenes takes only -scale")
	case o.pack != "" && (o.json != "" || o.Settings != bench.Defaults()):
		return usageError("-pack takes only -only; give the other flags to the packed tool")
	}
	if info, err := os.Stat(o.json); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", o.json)
	}
	if info, err := os.Stat(filepath.Dir(o.json)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", o.json, filepath.Dir(o.json))
	}
	return nil
}

func (o benchOptions) source() (bench.Source, error) {
	tool, err := os.Executable()
	if err == nil {
		tool, err = filepath.EvalSymlinks(tool)
	}
	if err != nil || o.pack != "" {
		return bench.FindCheckout(".")
	}
	return bench.FindSource(filepath.Dir(tool), ".")
}

func (o benchOptions) writeScenes(stdout io.Writer) error {
	if err := os.MkdirAll(o.scenes, 0o755); err != nil {
		return err
	}
	for _, name := range procedural.SceneNames() {
		if err := procedural.WriteScene(o.scenes, name, o.Scale); err != nil {
			return err
		}
		fmt.Fprintln(stdout, filepath.Join(o.scenes, name+".json"))
	}
	return nil
}

func (o benchOptions) run(stdout, progress io.Writer) error {
	if err := o.check(); err != nil {
		return err
	}
	if o.scenes != "" {
		return o.writeScenes(stdout)
	}
	source, err := o.source()
	if err != nil {
		return err
	}
	plan, err := bench.Choose(strings.Fields(strings.ReplaceAll(o.only, ",", " ")), source.Available)
	if err != nil && o.only != "" {
		return usageError(err.Error())
	} else if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if o.pack != "" {
		if err := plan.Pack(ctx, source, o.pack, progress); err != nil {
			return err
		}
		_, err := fmt.Fprintf(stdout, "Packed. Copy %s anywhere, and run ./cairn bench in it.\n", o.pack)
		return err
	}
	report, err := plan.Measure(ctx, source, o.Settings, progress)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(stdout, report.Markdown())
	if o.json != "" {
		err = errors.Join(err, report.Save(o.json))
	}
	if err != nil {
		return err
	}
	return report.Err()
}
