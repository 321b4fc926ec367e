package host

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path"
	"runtime/debug"
	"syscall"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/host/internal/window"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/vk"
)

// The exit codes.
const (
	exitFailure = 1
	exitUsage   = 2
)

// Main is the whole of a program's main function. It parses the flags, its own
// and any defined with package flag, opens the window and the device, calls run,
// and writes what the flags asked for. If anything fails it prints the cause and
// exits with 1, or with 2 for bad usage.
func Main(run func(*Host) error) {
	name := programName()
	flag.CommandLine.Init(name, flag.ContinueOnError)
	flag.CommandLine.SetOutput(io.Discard)
	o, err := parseOptions(flag.CommandLine, os.Args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Printf("Usage: %s [flags]\n\n", name)
		flag.CommandLine.SetOutput(os.Stdout)
		flag.PrintDefaults()
		return
	case err != nil:
		fmt.Fprintf(os.Stderr, "%s: %v (-h lists the flags)\n", name, err)
		os.Exit(exitUsage)
	}

	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(interrupted, stop) // a second signal ends the program at once
	h := &Host{name: name, options: o, interrupted: interrupted, Exhibit: o.exhibit, counters: map[string]uint64{}}
	if err := h.serve(run); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
		os.Exit(exitFailure)
	}
}

// programName is the name of the main package's folder, such as 01-camera.
func programName() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "" && info.Path != "command-line-arguments" {
		return path.Base(info.Path)
	}
	return "cairn"
}

// serve does not tidy up after a failure: the process is about to end, and the
// leaks of a half-built program would bury the one line that matters.
func (h *Host) serve(run func(*Host) error) error {
	if err := cmp.Or(checkOutput(h.options.screenshot), checkOutput(h.options.stats)); err != nil {
		return err
	}
	if err := h.open(); err != nil {
		return err
	}
	if err := run(h); err != nil {
		_ = h.Device.WaitIdle() // some drivers crash if the process exits under them
		return err
	}
	if err := h.writeOutputs(); err != nil {
		return err
	}
	return h.close()
}

func (h *Host) open() (err error) {
	o := h.options
	config := gpu.Config{GPU: o.gpu, Validate: o.validate, Strict: os.Getenv("CAIRN_STRICT") == "1"}
	h.Input = &h.noInput
	if !o.headless {
		h.window, err = window.Open(window.Config{Title: titlePrefix + h.name, Width: o.width, Height: o.height, InPixels: o.sized})
		if err != nil {
			return err
		}
		config.Window, h.Input = h.window, &h.window.Input
	}
	h.keys = h.Input
	if h.Device, err = gpu.Open(config); err != nil {
		return err
	}
	h.frames, err = h.Device.NewFrames(gpu.FramesConfig{
		Extent: vk.Extent2D{Width: uint32(o.width), Height: uint32(o.height)}, VSync: o.vsync, KeepLast: o.screenshot != "",
	})
	if o.stats != "" {
		h.recorder = newRecorder()
	}
	return err
}

// writeOutputs tries all, so that one failing does not lose the others.
func (h *Host) writeOutputs() (err error) {
	write := func(path string, to func(string) error) {
		if path != "" {
			err = cmp.Or(err, to(path))
		}
	}
	write(h.options.stats, h.writeStats)
	write(h.tracePath, h.writeTrace)
	write(h.options.screenshot, h.writeScreenshot)
	return err
}

func (h *Host) writeScreenshot(path string) error {
	shot, err := h.frames.Screenshot()
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return picture.Save(path, shot)
}

func (h *Host) close() error {
	h.shaders.close()
	h.frames.Destroy()
	err := h.Device.Close()
	if h.window != nil {
		h.window.Close()
	}
	if leaked := vk.LiveObjects(); err == nil && h.options.validate && leaked != 0 {
		return fmt.Errorf("some Vulkan objects were never destroyed: %d", leaked)
	}
	return err
}
