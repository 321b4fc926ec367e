package host

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/internal/base/disk"
)

// Pose is where a camera is and which way it looks. Angles are in degrees:
// yaw 0 looks along -Z and 90 along +X; positive pitch looks up.
type Pose struct {
	Position   mgl32.Vec3
	Yaw, Pitch float32
}

// options are the flags that every step takes.
type options struct {
	headless, validate, vsync bool
	frames                    int
	width, height             int
	sized                     bool // -size was given
	defaultFrames             bool // the run is headless, and -frames was not given
	forPlayers                bool
	pose                      *Pose
	screenshot, stats, gpu    string
}

const (
	defaultWidth, defaultHeight = 1280, 720
	maxSize                     = 16384 // pixels a side, which is as much as most devices allow
	headlessFrames              = 60
)

// parseOptions adds the shared flags to those that the step has put in set.
func parseOptions(set *flag.FlagSet, args []string, forPlayers bool) (*options, error) {
	o := &options{width: defaultWidth, height: defaultHeight, forPlayers: forPlayers}
	set.BoolVar(&o.headless, "headless", false, "render without a window, in fixed steps of 1/60 s")
	set.Func("frames", "stop after `N` frames (default 60 when headless)", o.setFrames)
	set.Func("size", "framebuffer size, as `WxH` (default 1280x720)", o.setSize)
	if !forPlayers {
		set.Func("camera", "start pose, as `x,y,z,yaw,pitch` in metres and degrees", o.setPose)
	}
	set.StringVar(&o.screenshot, "screenshot", "", "write the last frame to this PNG `file` on exit")
	set.StringVar(&o.stats, "stats", "", "write counts and timings to this JSON `file` on exit")
	set.BoolVar(&o.validate, "validate", false, "run under the validation layer, and fail if it reports anything")
	set.StringVar(&o.gpu, "gpu", "", "use the device whose `name` contains this")
	set.BoolVar(&o.vsync, "vsync", true, "wait for the display between frames")
	if err := set.Parse(args); err != nil {
		return nil, err
	}
	if set.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q", set.Arg(0))
	}
	if o.headless && o.frames == 0 {
		o.frames, o.defaultFrames = headlessFrames, true
	}
	return o, nil
}

func (o *options) setFrames(text string) (err error) {
	if o.frames, err = strconv.Atoi(text); err != nil || o.frames < 1 {
		return errors.New("want a whole number, at least 1")
	}
	return nil
}

func (o *options) setSize(text string) error {
	width, height, _ := strings.Cut(strings.ToLower(text), "x")
	o.width, _ = strconv.Atoi(width) // what is not a number is out of range
	o.height, _ = strconv.Atoi(height)
	if min(o.width, o.height) < 1 || max(o.width, o.height) > maxSize {
		return fmt.Errorf("want a size such as 1280x720, from 1 to %d a side", maxSize)
	}
	o.sized = true
	return nil
}

func (o *options) setPose(text string) error {
	numbers, err := choice.ParseNumbers(text, 5)
	if err != nil {
		return errors.New("want five numbers: x,y,z,yaw,pitch")
	}
	o.pose = &Pose{Position: mgl32.Vec3(numbers[:3]), Yaw: numbers[3], Pitch: numbers[4]}
	return nil
}

// CheckOutput returns an error if a file could not be written on exit. Call it before
// the work that would be lost. An empty path is no file, and passes.
func CheckOutput(path string) error {
	if path == "" {
		return nil
	}
	return disk.CheckWritable(path)
}
