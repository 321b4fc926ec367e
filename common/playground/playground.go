// Package playground is the scene that steps 09 and later show: the courtyard, the
// large demo scenes and the user's own model, with the flags and keys for playing with them.
//
// It imports no lesson. It gives entities their colliders, animators, emitters and sounds by
// the names under which those are saved, so each appears once a step has its feature.
// The program's built-in files must be the courtyard's.
package playground

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/render"
)

// options are what the flags say.
type options struct {
	exhibit             host.Exhibit
	shader, demo        string
	count, lights, drop int
	circling            bool
	day                 int // seconds
}

// playground is the feature's state in one scene.
type playground struct {
	*engine.Scene
	options
}

// Feature returns the flags and the keys. [Load] fills the scene.
func Feature() engine.Feature {
	var o options
	return engine.Feature{
		Name:  "playground",
		Flags: o.addFlags,
		Install: func(s *engine.Scene) error {
			start := demo.Pose()
			s.Camera = render.NewCamera(start.Position, start.Yaw, start.Pitch)
			p := &playground{s, o}
			engine.Provide(s, p)
			p.addKeys()
			return o.check(s.Engine.SceneFile)
		},
	}
}

func (o *options) addFlags(f engine.Flags) {
	demos := []string{"field", "swarm", "city"}
	if f.Config.HasFeature("animation") {
		demos = append(demos, "crowd")
	}
	if f.Config.HasFeature("particles") {
		demos = append(demos, "fountains")
	}
	o.exhibit.AddFlags(f.FlagSet)
	f.Check(o.exhibit.Check)
	f.StringVar(&o.shader, "shader", "", "draw the model with the surface function in this GLSL `file`")
	f.One(&o.demo, "demo", "in place of the courtyard, show the large scene of this `name`", demos...)
	f.Count(&o.count, "count", "the `number` of objects in that scene (default 10000)", 1, 10_000_000)
	f.Count(&o.lights, "lights", "add this `number` of point lights", 0, 1_000_000)
	if f.Config.HasFeature("pbr") {
		f.Count(&o.day, "day", "take the sun round the horizon in this `number` of seconds", 0, 86_400)
	}
	if f.Config.HasFeature("lamps") {
		f.BoolVar(&o.circling, "circling", false, "make the lights of -lights circle round the middle of the scene")
	}
	if f.Config.HasFeature("physics") {
		f.Count(&o.drop, "drop", "drop this `number` of crates and stones on the courtyard", 0, 100_000)
	}
}

// check refuses flags that do not go together.
func (o *options) check(sceneFile string) error {
	switch {
	case o.demo != "" && sceneFile != "":
		return errors.New("-demo and -scene each fill the scene: give one")
	case o.drop != 0 && o.demo+sceneFile != "":
		return errors.New("-drop is for the courtyard, and not for a -demo or a -scene")
	case o.day != 0 && sceneFile != "":
		return errors.New("-day is for the courtyard or a -demo, and not for a -scene")
	case o.demo == "crowd" && o.count > 1_000_000:
		return errors.New("-count: a crowd takes 5 KB of memory a figure, and may have up to 1000000")
	case o.demo == "" && o.count != 0:
		return errors.New("-count needs a -demo to count for")
	case o.circling && o.lights == 0:
		return errors.New("-circling needs -lights to move")
	case o.exhibit.Model == "" && o.shader != "":
		return errors.New("-shader needs a -model to draw")
	}
	return nil
}

// Load fills a scene with what the flags ask for. It is a start function for engine.Main.
func Load(s *engine.Scene) error {
	p, ok := engine.Find[*playground](s)
	if !ok {
		return errors.New("playground.Load needs playground.Feature among the features")
	}
	area := courtyard.Court()
	if s.Engine.SceneFile == "" {
		if p.demo != "" {
			area = p.spawnDemo()
		} else {
			p.spawnCourtyard()
		}
		if err := s.WaitForAssets(); err != nil {
			return err
		}
	}
	p.scatterLights(area)
	return p.spawnExhibit()
}

// has reports whether some feature has registered a component.
func (p *playground) has(name string) bool { return p.Document.Kind(name) != nil }

// on reports whether some feature has a switch, and that is on.
func (p *playground) on(name string) bool { return p.HasSwitch(name) && p.Enabled(name) }

// saved returns a component as a scene file spells it. It is the zero Value if no feature has registered the name.
func (p *playground) saved(name, text string) edit.Value {
	kind := p.Document.Kind(name)
	if kind == nil {
		return edit.Value{}
	}
	value, err := p.Document.ParseComponent(kind, text)
	p.Fail(err)
	return value
}

// optional returns the same component in the form that Spawn takes. Without its feature, it does nothing.
func (p *playground) optional(name, text string) engine.Component { return p.saved(name, text).Attach }

// builtin spells a reference to one of the courtyard's files.
func builtin(name string) string { return fmt.Sprintf(`{"path": %q}`, asset.BuiltinPrefix+name) }

func (p *playground) model(name string, style engine.Style) engine.Component {
	return engine.With(engine.Model{File: p.Assets.File(asset.BuiltinPrefix + name), Style: style})
}

func (p *playground) emitter(name string, tint mgl32.Vec3) engine.Component {
	return p.optional("emitter", fmt.Sprintf(`{"effect": %s, "tint": [%g, %g, %g, 1]}`, builtin(name), tint[0], tint[1], tint[2]))
}

func (p *playground) collider(shape string) engine.Component {
	return p.optional("collider", fmt.Sprintf(`{"shape": %q}`, shape))
}

func (p *playground) rigidBody(motion string, kilograms float32) engine.Component {
	return p.optional("rigid_body", fmt.Sprintf(`{"motion": %q, "mass": %g}`, motion, kilograms))
}
