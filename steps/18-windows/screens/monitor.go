package screens

import (
	"slices"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// Monitor is the component that makes an entity's mesh show what a camera sees. It is saved as "monitor".
// Monitors of one camera share a picture, which has the largest of their sizes and the highest of their rates.
type Monitor struct {
	Camera        entity.ID // This entity has an engine.Lens. Without one, the monitor is black.
	Width, Height int       `range:"1,2048"` // pixels
	Rate          float32   `range:"1,240"`  // The picture is drawn at most this many times a second.
}

// monitors keeps a feed for each camera that a monitor shows. The components hold no GPU
// objects, so undo, duplication and loading need no code: the next update finds what they have done.
type monitors struct {
	scene     *engine.Scene
	overrides *entity.Table[engine.MaterialOverride]
	feeds     []*feed
	shown     map[entity.ID]bool // These meshes show a feed.
	wereShown map[entity.ID]bool // These did in the previous frame.
	drawn     int                // This counts the pictures.
}

// addMonitors registers the component and its systems.
func addMonitors(s *engine.Scene) {
	kind := edit.Register(s.Document, "monitor", Monitor{Width: 256, Height: 256, Rate: 30})
	s.Describe(kind, engine.ComponentInfo{MenuItem: "Monitor", MenuWith: []edit.Value{s.Kinds.MeshRenderer.New()}})

	m := &monitors{scene: s, overrides: entity.TableOf[engine.MaterialOverride](s.Entities), shown: map[entity.ID]bool{}, wereShown: map[entity.ID]bool{}}
	s.AddSystem(engine.Update, m.update)
	s.BeforeView(m.drawSeen)
	s.Counter("monitor_pictures", func() int { return m.drawn })
	s.OnClose(func() {
		for _, f := range m.feeds {
			f.destroy()
		}
	})
}

// update matches the feeds to the components, and gives each monitor's mesh the material of its feed.
func (m *monitors) update(dt float32) {
	m.shown, m.wereShown = m.wereShown, m.shown
	clear(m.shown)
	for _, f := range m.feeds {
		f.meshes, f.size, f.rate = f.meshes[:0], vk.Extent2D{}, 1
	}
	if m.scene.Enabled("screens") {
		for id, monitor := range entity.TableOf[Monitor](m.scene.Entities).All() {
			m.connect(m.meshOf(id), monitor)
		}
	}
	for mesh := range m.wereShown {
		if !m.shown[mesh] {
			m.overrides.Remove(mesh)
		}
	}
	m.feeds = slices.DeleteFunc(m.feeds, func(f *feed) bool {
		if len(f.meshes) == 0 {
			f.destroy()
		}
		return len(f.meshes) == 0
	})
	for _, f := range m.feeds {
		f.tick(dt)
		m.scene.Fail(f.resize(m.scene))
		for _, mesh := range f.meshes {
			if old := m.overrides.Get(mesh); old == nil || old.Material != f.material { // Setting it moves the mesh to another batch.
				m.overrides.Set(mesh, engine.MaterialOverride{Material: f.material})
			}
		}
	}
}

// meshOf returns an entity if it has a mesh, or else the first of its descendants that has, as in a placed model.
func (m *monitors) meshOf(id entity.ID) entity.ID {
	for part := range m.scene.Entities.Subtree(id) {
		if entity.TableOf[engine.MeshRenderer](m.scene.Entities).Get(part) != nil {
			return part
		}
	}
	return entity.None
}

// connect adds a mesh to the feed of a monitor's camera.
func (m *monitors) connect(mesh entity.ID, monitor *Monitor) {
	if mesh == entity.None || m.shown[mesh] {
		return
	}
	source := monitor.Camera
	if _, ok := cameraOf(m.scene.Entities, source); !ok {
		source = entity.None // This feed is never drawn.
	}
	i := slices.IndexFunc(m.feeds, func(f *feed) bool { return f.source == source })
	if i < 0 {
		i, m.feeds = len(m.feeds), append(m.feeds, &feed{source: source, rate: 1})
	}
	f, pixels := m.feeds[i], func(n int) uint32 { return uint32(min(max(n, 1), 2048)) }
	if width, height := pixels(monitor.Width), pixels(monitor.Height); width*height > f.size.Width*f.size.Height {
		f.size = vk.Extent2D{Width: width, Height: height}
	}
	f.meshes, f.rate, m.shown[mesh] = append(f.meshes, mesh), max(f.rate, monitor.Rate), true
}

// drawSeen runs before each view of the scene. It draws the feeds that are due, and whose monitors that view can see.
func (m *monitors) drawSeen(frame *gpu.Frame, seen geom.Frustum) error {
	world := m.scene.Entities
	inSight := func(mesh entity.ID) bool {
		renderer := entity.TableOf[engine.MeshRenderer](world).Get(mesh)
		if renderer == nil || renderer.Mesh.Value == nil {
			return false
		}
		box := renderer.Mesh.Value.Bounds.Transformed(world.Matrix(mesh))
		return seen.Touches(&box)
	}
	for _, f := range m.feeds {
		f.clearIfNew(frame.Cmd)
		if f.due && f.source != entity.None && slices.ContainsFunc(f.meshes, inSight) {
			m.drawn++
			if err := f.draw(m.scene, frame); err != nil {
				return err
			}
		}
	}
	return nil
}
