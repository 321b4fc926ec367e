package engine

import (
	"maps"

	"github.com/cairn/cairn/common/choice"
)

// Flags is the command line of a program, while its features define their flags.
type Flags struct {
	choice.Set
	Config *Config // of the program

	checks *[]func() error
}

// Check registers a function that is called once all flags are read. An error from it is bad usage.
func (f Flags) Check(check func() error) { *f.checks = append(*f.checks, check) }

func (f Flags) check() error {
	for _, check := range *f.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// defineAll defines the developer flags: the core's, and then each feature's.
func (f Flags) defineAll() {
	c := f.Config
	off := map[string]bool{}
	maps.Copy(off, c.Off)
	c.Off = off
	f.Many(c.Off, "off", "turn off the techniques with these `names`", c.switchNames()...)
	f.One(&c.DebugView, "view", "start with the debug view of this `name`", append(shadowViewNames(), c.debugViewNames()...)...)
	f.StringVar(&c.AssetFolder, "assets", c.AssetFolder, "the `folder` whose files get lasting identities")
	f.StringVar(&c.SceneFile, "scene", c.SceneFile, "open this scene `file`")
	f.StringVar(&c.SaveFile, "save", c.SaveFile, "save the scene to this `file` on exit")
	f.StringVar(&c.Select, "select", c.Select, "start with the entity of this `name` selected")
	f.StringVar(&c.TraceFile, "trace", c.TraceFile, "write the profiler's zones to this JSON `file` on exit, for Perfetto")
	f.Count(&c.FlySpeed, "fly", "fly straight ahead, and level, at this many `metres` a second", 1, 1000)
	ui := f.Bool("ui", !c.NoUI, "start the editor")
	f.Check(func() error {
		c.NoUI = !*ui
		return nil
	})
	for _, feature := range c.Features {
		if feature.Flags != nil {
			feature.Flags(f)
		}
	}
}
