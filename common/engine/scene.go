package engine

import (
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/lines"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/sky"
)

// Scene is a world of entities, with the systems that change it. Make one with [Engine.NewScene].
type Scene struct {
	Engine   *Engine
	Primary  bool // it is the scene of [Main], which the flags are about
	Muted    bool // another scene has the speaker
	Assets   *Assets
	Entities *entity.World
	Document *edit.Document // saves the scene, and makes edits that can be undone
	Kinds    Kinds          // the core's components and settings, as the document knows them
	Index    *Index         // finds the meshes along a ray or in a volume

	Input *input.State // the keys and mouse of its first window, less what the editor has taken; nothing is pressed in a headless run
	Time  float64      // Time is how many seconds have been simulated.

	Camera     render.Camera // a view looks through this camera, unless it is given another
	Controller FlyController // moves Camera
	Backdrop   render.Backdrop
	Shadows    render.ShadowSettings
	Debug      render.DebugOptions
	Overlays   Overlays
	Lines      lines.List // drawn in this frame only

	CaptureCursor bool // the player's window hides the cursor, and the mouse moves without end, unless a menu is open

	queues
	clock
	systems     [phaseCount][]System
	instances   *instances
	views       []*View
	windows     []*Window
	prefabFiles map[asset.ID]*prefabFile
	held        []*HeldFile
	err         error

	switches map[string]*bool
	services map[reflect.Type]any
	counters map[string]func() int
	infos    map[edit.AnyKind]ComponentInfo
	onPlace  map[asset.Kind]func(asset.ID)

	onStart, onEdit, onLevel, onClose []func()
	onView                            []func(*render.View)
	beforeView                        []func(*gpu.Frame, geom.Frustum) error
	onWindow                          []func(*Window) error
	onModel                           []func(ModelTemplate)
}

// NewScene returns an empty scene, in which every feature is installed.
func (e *Engine) NewScene() (*Scene, error) { return e.newScene(nil) }

// newScene makes a scene for a window, which may be nil.
func (e *Engine) newScene(on *host.Window) (*Scene, error) {
	s := &Scene{
		Engine: e, Primary: on != nil && on == e.Host.Window, Assets: e.Assets, Entities: entity.NewWorld(), Input: &input.State{},
		Camera:   render.NewCamera(mgl32.Vec3{0, 1.7, 5}, 0, 0),
		Backdrop: render.Backdrop{Sky: sky.Evening(), ShowSky: true, ClearColor: mgl32.Vec3{0.01, 0.015, 0.04}},
		Shadows:  render.DefaultShadows(),
		Debug:    debugOptions(e.DebugView),
		switches: map[string]*bool{}, services: map[reflect.Type]any{}, counters: map[string]func() int{}, infos: map[edit.AnyKind]ComponentInfo{},
		onPlace: map[asset.Kind]func(asset.ID){},
	}
	if on != nil {
		s.addWindow(on).lead()
	}
	for _, name := range e.switchNames() {
		s.switches[name] = new(!e.Off[name])
	}
	s.Index, s.instances = newIndex(s.Entities, s.Assets), newInstances(s.Entities, s.Assets)
	s.Document = edit.NewDocument(s.Entities, s, s.Assets.Library)
	s.resetClock()
	s.Document.OnStop(s.resetClock)
	s.registerComponents()
	s.addMotion()
	s.AddSystem(Input, s.steerCamera)
	s.AddSystem(Input, s.flyOtherWindows)
	if e.FlySpeed != 0 && (s.Primary || on == nil) {
		s.AddSystem(Input, func(dt float32) { flyLevel(&s.Camera, float32(e.FlySpeed)*dt) })
	}
	s.AddSystem(Update, func(float32) { s.instantiateModels() })
	if e.Developer {
		s.AddSystem(Input, s.debugKeys)
	}

	for _, feature := range e.Features {
		if s.err == nil && feature.Install != nil {
			s.Fail(feature.Install(s))
		}
	}
	if s.err != nil {
		return nil, s.Close()
	}
	return s, nil
}

// Open replaces the scene with that of a file, at once. It is for use between frames; a system calls Document.Open.
// If it fails nothing changes, and the error gives the file, line, column and cause.
func (s *Scene) Open(path string) error {
	err := s.Document.Open(path)
	s.Document.Update()
	return err
}

// Preload keeps files loaded until the scene closes, so that what uses them later need not wait for an import.
func (s *Scene) Preload(paths ...string) {
	for _, path := range paths {
		s.OnClose(s.Assets.File(path).Release)
	}
}

// WaitForAssets returns when every file that has been asked for is loaded, and its
// model is in the scene. It ignores the upload budget and applies the queues, so it is for use between frames.
func (s *Scene) WaitForAssets() error {
	for more := true; more; {
		s.ApplyQueues()
		s.Document.Update()
		for _, held := range s.held {
			held.follow(s.Assets)
		}
		s.Assets.Library.Wait()
		imported, err := s.Assets.update()
		if err != nil {
			return err
		}
		uploaded := s.Assets.streamer.finish()
		more = s.instantiateModels() || imported || uploaded || len(s.spawns) > 0 // each may have asked for more files
	}
	return nil
}

// Uploading reports whether an entity, or one of its descendants, lacks a mesh that is imported but not yet on the GPU.
func (s *Scene) Uploading(root entity.ID) bool {
	if len(s.Assets.streamer.queue) == 0 {
		return false
	}
	for id := range s.Entities.Subtree(root) {
		if r := s.instances.renderers.Get(id); r != nil && r.Mesh.Value == nil && r.Mesh.Pending() {
			return true
		}
	}
	return false
}

// Close ends the scene with its windows and views, and gives back its assets. It returns the error given to [Scene.Fail].
func (s *Scene) Close() error {
	for len(s.windows) > 0 {
		s.windows[len(s.windows)-1].Close()
	}
	for len(s.views) > 0 {
		s.views[0].Destroy()
	}
	for _, release := range slices.Backward(s.onClose) {
		release()
	}
	s.onClose = nil
	s.Clear()
	return s.err
}
