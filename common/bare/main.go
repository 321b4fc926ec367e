// Package bare is the plumbing of step 00: its flags, its window, and the files that it writes.
// It does for a program on common/vk alone what package host does for one on common/gpu.
package bare

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/cairn/cairn/common/internal/window"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/base/stats"
)

const (
	defaultWidth, defaultHeight = 1280, 720
	maxSize                     = 16384 // Most devices allow this many pixels a side.
	headlessFrames              = 60
	exitFailure, exitUsage      = 1, 2
)

// Main parses the flags, opens the window unless the run is headless, calls run, and writes what the
// flags asked for. If anything fails it prints the cause and exits with 1, or with 2 for bad usage.
func Main(run func(*App) error) {
	name := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	a := &App{title: "Cairn " + name}
	switch err := a.parse(flags, os.Args[1:]); {
	case errors.Is(err, flag.ErrHelp):
		fmt.Printf("Usage: %s [flags]\n\n", name)
		flags.SetOutput(os.Stdout)
		flags.PrintDefaults()
		return
	case err != nil:
		fmt.Fprintf(os.Stderr, "%s: %v (-h lists the flags)\n", name, err)
		os.Exit(exitUsage)
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(interrupted, stop) // A second signal ends the program at once.
	a.interrupted = interrupted.Done()
	if err := a.serve(run); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, advise(err))
		os.Exit(exitFailure)
	}
}

func (a *App) parse(flags *flag.FlagSet, args []string) error {
	flags.SetOutput(io.Discard)
	flags.BoolVar(&a.headless, "headless", false, "render without a window, in fixed steps of 1/60 s")
	flags.Func("frames", "stop after `N` frames (default 60 when headless)", func(text string) (err error) {
		if a.frameLimit, err = strconv.Atoi(text); err != nil || a.frameLimit < 1 {
			return errors.New("want a whole number, at least 1")
		}
		return nil
	})
	flags.Func("size", "framebuffer size, as `WxH` (default 1280x720)", sizeParser(&a.size))
	flags.Func("resize", "when headless, change to the size `WxH` half way through, as a window might", sizeParser(&a.nextSize))
	flags.StringVar(&a.screenshotPath, "screenshot", "", "write the last frame to this PNG `file` on exit")
	flags.StringVar(&a.statsPath, "stats", "", "write counts to this JSON `file` on exit")
	flags.BoolVar(&a.Validate, "validate", false, "run under the validation layer, and fail if it reports anything")
	flags.StringVar(&a.GPU, "gpu", "", "use the device whose `name` contains this")
	switch err := flags.Parse(args); {
	case err != nil:
		return err
	case flags.NArg() > 0:
		return fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case a.nextSize.Width != 0 && !a.headless:
		return errors.New("-resize needs -headless")
	case a.headless:
		a.frameLimit = cmp.Or(a.frameLimit, headlessFrames)
	}
	return nil
}

func sizeParser(size *vk.Extent2D) func(string) error {
	return func(text string) error {
		left, right, _ := strings.Cut(strings.ToLower(text), "x")
		width, _ := strconv.Atoi(left) // What is not a number is out of range.
		height, _ := strconv.Atoi(right)
		if min(width, height) < 1 || max(width, height) > maxSize {
			return fmt.Errorf("want a size such as 1280x720, from 1 to %d a side", maxSize)
		}
		*size = vk.Extent2D{Width: uint32(width), Height: uint32(height)}
		return nil
	}
}

func (a *App) serve(run func(*App) error) (err error) {
	for _, path := range []string{a.screenshotPath, a.statsPath} {
		if path != "" {
			err = cmp.Or(err, disk.CheckWritable(path))
		}
	}
	if err != nil {
		return err
	}
	sized := a.size.Width != 0
	a.size = cmp.Or(a.size, vk.Extent2D{Width: defaultWidth, Height: defaultHeight})
	if !a.headless {
		a.window, err = window.Open(window.Config{Title: a.title, Width: int(a.size.Width), Height: int(a.size.Height), InPixels: sized})
		if err != nil {
			return err
		}
		defer a.window.Close()
	}
	if err := cmp.Or(run(a), a.stalled); err != nil {
		return err
	}
	return cmp.Or(a.writeStats(), a.writeScreenshot(), a.validationError())
}

// advise says what to do about the errors that the machine is to blame for.
func advise(err error) error {
	var failure *vk.Error
	starting := errors.As(err, &failure) && (failure.Call == "vkCreateInstance" || failure.Call == "vkEnumeratePhysicalDevices")
	switch {
	case errors.Is(err, vk.ErrorLayerNotPresent):
		return fmt.Errorf("the Vulkan validation layer is not installed, or its name is misspelt (%w); try cairn doctor", err)
	case errors.Is(err, vk.ErrNoLoader), errors.Is(err, vk.ErrorIncompatibleDriver), starting && failure.Result == vk.ErrorInitializationFailed:
		return fmt.Errorf("no Vulkan driver found (%w); try cairn doctor", err)
	}
	return err
}

func (a *App) writeScreenshot() error {
	switch {
	case a.screenshotPath == "":
		return nil
	case a.lastFrame == nil:
		return fmt.Errorf("cannot write %s: no frame was captured", a.screenshotPath)
	}
	return picture.Save(a.screenshotPath, a.lastFrame)
}

func (a *App) writeStats() error {
	if a.statsPath == "" {
		return nil
	}
	text, err := json.MarshalIndent(stats.File{
		Version: stats.Version, Device: a.deviceName, Frames: a.frames, Passes: []stats.Pass{}, Counters: a.counters,
	}, "", "  ")
	if err != nil {
		return err
	}
	return disk.Write(a.statsPath, append(text, '\n'))
}
