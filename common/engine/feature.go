package engine

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"slices"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/render"
)

// Feature is a part of a program that the core does not know. Only Name is required.
// By custom a package returns its own from a function named Feature, whose variables hold what the flags say.
type Feature struct {
	Name string

	Switches   []string        // names that -off accepts; see [Scene.Switch]
	DebugViews []string        // names that -view accepts; see render.View.AddDebugView and DebugViewIs
	Hooks      []render.Hook   // replacements for includes of the core's shaders
	Decoders   []asset.Decoder // further kinds of asset file

	// Extensions are the parts of glTF's materials that the feature shades. Without such a feature, their maps are not loaded, and a file that has them gets a warning.
	Extensions model.Extensions

	// Simplifier makes the levels of detail of every mesh, at import. At most one feature may have one.
	Simplifier asset.Simplifier

	// Flags defines the feature's flags. It is called only for a program whose Config has Developer set.
	Flags func(Flags)
	// Install is called once for each new scene, while that is still empty.
	Install func(*Scene) error
}

// HasFeature reports whether the program has a feature of some name.
func (c *Config) HasFeature(name string) bool {
	return slices.ContainsFunc(c.Features, func(f Feature) bool { return f.Name == name })
}

// switchNames returns the core's switches, and then the features'.
func (c *Config) switchNames() []string {
	names := []string{"shadows", "shadowcache", "frustum", "occlusion", "clusters"}
	for _, feature := range c.Features {
		names = append(names, feature.Switches...)
	}
	return names
}

// debugViewNames returns the core's debug views, and then the features'.
func (c *Config) debugViewNames() []string {
	names := render.DebugViews()
	for _, feature := range c.Features {
		names = append(names, feature.DebugViews...)
	}
	return names
}

// Switch returns a pointer to a switch that a feature has listed, for a menu to change. It is true unless -off names it.
// Unlike a setting, it is never saved. An unknown name is a fault in the program, and fails the scene.
func (s *Scene) Switch(name string) *bool {
	if s.switches[name] == nil {
		s.Fail(fmt.Errorf("no feature has %q among its Switches", name))
		return new(bool)
	}
	return s.switches[name]
}

// Enabled reports whether a switch is on.
func (s *Scene) Enabled(name string) bool { return *s.Switch(name) }

// HasSwitch reports whether the core or some feature has listed a switch.
func (s *Scene) HasSwitch(name string) bool { return s.switches[name] != nil }

// Settings adds a value that is saved with the scene under a name, and returns the pointer through which to read it.
// The editor gives it a panel with undo, as the tags of its fields direct; package editor lists them.
// Initial is what a new scene has, and what a file that lacks a field gives. A file may hold any finite number.
func Settings[T any](s *Scene, name string, initial T) *T {
	edit.RegisterSettings(s.Document, name, &initial)
	Provide(s, &initial)
	return &initial
}

// Provide offers a service to other features and to the game, which [Find] it by its type.
// Of two services of one type, the later counts. [Settings] provides its pointer too, so give each setting a type of its own.
func Provide[T any](s *Scene, service T) { s.services[reflect.TypeFor[T]()] = service }

// Find returns the service of a type, if there is one. A feature that does not know the
// order of installation calls it from [Scene.OnStart]. Keep the result: it is a map lookup.
func Find[T any](s *Scene) (service T, ok bool) {
	service, ok = s.services[reflect.TypeFor[T]()].(T)
	return service, ok
}

// Counter adds a number to the counters of -stats. Read is called once, at the end of the run.
func (s *Scene) Counter(name string, read func() int) { s.counters[name] = read }

// Counters returns the features' counters as they are now.
func (s *Scene) Counters() map[string]int {
	values := map[string]int{}
	for name, read := range s.counters {
		values[name] = read()
	}
	return values
}

// OnStart registers a function that is called just before the scene's first frame, when all features are installed and the scene is filled.
func (s *Scene) OnStart(start func()) { s.onStart = append(s.onStart, start) }

// OnView registers a function that is called for each new view of the scene, to add passes to it.
func (s *Scene) OnView(extend func(*render.View)) { s.onView = append(s.onView, extend) }

// OnEdit registers a function that is called in each frame in which the UI phase has edited the document.
// An edit puts an animated entity at its rest pose, and the function can move it back before it is drawn.
func (s *Scene) OnEdit(refresh func()) { s.onEdit = append(s.onEdit, refresh) }

// OnClose registers a function that is called by [Scene.Close], while the entities still exist. The latest is called first.
func (s *Scene) OnClose(release func()) { s.onClose = append(s.onClose, release) }

// Fail ends the scene: [Scene.Update] and [Scene.Close] return the error. It ignores nil, and all errors after the first.
func (s *Scene) Fail(err error) { s.err = cmp.Or(s.err, err) }

// Editor is the service that an editor provides. Without one, [Scene.Playing] is always true.
type Editor interface {
	Hidden() bool
	SetHidden(bool)
	// SceneArea returns the pixels that no panel covers.
	SceneArea() image.Rectangle
}

// HasEditor reports whether a feature has provided an [Editor].
func (s *Scene) HasEditor() bool {
	_, ok := Find[Editor](s)
	return ok
}

// Ground is the service that a landscape provides, for physics to stand on. It returns the ground as it is now.
type Ground func() geom.Terrain
