// Package turntable is a window that shows what is selected in another, turning in a studio. Its lesson is ../README.md.
package turntable

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/steps/18-windows/windows"
)

const (
	turnSpeed = 0.6 // radians a second
	// Every model is scaled until the sphere round its box has this radius, in metres, so one camera and one set of lights suit all.
	modelRadius = 1
)

// Kind returns the turntable as a kind of window. It shows the model at the path fallback while no mesh is selected.
func Kind(fallback string) windows.Kind {
	show := func(on *host.Window, from *engine.Window) (*engine.Window, error) {
		return from.Scene.Engine.OpenScene(on, func(s *engine.Scene) error {
			s.Preload(fallback, engine.CylinderFile)
			t := &turntable{scene: s, source: from.Scene, fallback: fallback, table: spawnStudio(s)}
			t.show(t.source.Document.Selected())
			s.AddSystem(engine.Update, t.follow)
			return nil
		})
	}
	return windows.Kind{Name: "turntable", Title: "Turntable", FunctionKey: 8, Companion: true, Show: show}
}

type turntable struct {
	scene, source *engine.Scene
	fallback      string
	table, model  entity.ID
	shown         version
}

// version changes whenever the selection may look different.
type version struct {
	selected      entity.ID
	edits, meshes uint64
}

// spawnStudio sets up the camera and the lights, and returns the entity that turns.
func spawnStudio(s *engine.Scene) entity.ID {
	s.Camera = render.NewCamera(mgl32.Vec3{0, 1.3, 3.6}, 0, -20)
	s.Camera.FieldOfView, s.Camera.Far = 34, 50
	s.Backdrop.ShowSky, s.Backdrop.ClearColor = false, mgl32.Vec3{0.06, 0.07, 0.09}
	for _, name := range []string{"fog", "gi", "voxels"} { // A studio has no use for these, and they are costly.
		if s.HasSwitch(name) {
			*s.Switch(name) = false
		}
	}
	if editor, ok := engine.Find[engine.Editor](s); ok {
		editor.SetHidden(true)
	}

	light := func(name string, from, color mgl32.Vec3, intensity float32) {
		lamp := render.DirectionalLight{LightColor: render.White(intensity)}
		lamp.Color = color
		s.Spawn(entity.None, geom.Facing(from, from.Mul(-1)), engine.Named(name), engine.With(lamp))
	}
	light("Key light", mgl32.Vec3{-3, 4, 3}, mgl32.Vec3{1, 0.93, 0.82}, 2)
	light("Fill light", mgl32.Vec3{4, 1, 3}, mgl32.Vec3{0.7, 0.8, 1}, 0.5)
	light("Rim light", mgl32.Vec3{2, 2, -4}, mgl32.Vec3{1, 1, 1}, 1)
	return s.Spawn(entity.None, geom.Identity(), engine.Named("Turntable"), engine.With(engine.Spin{Speed: turnSpeed}))
}

// follow keeps up with the other scene. Once that has closed, the last model stays.
func (t *turntable) follow(float32) {
	if len(t.source.Windows()) > 0 && t.version() != t.shown {
		t.show(t.source.Document.Selected())
	}
}

func (t *turntable) version() version {
	doc := t.source.Document
	if doc.Selected() == entity.None {
		return version{}
	}
	return version{doc.Selected(), doc.Revision(), t.scene.Assets.Meshes.Builds}
}

// show replaces what is on the table. The old entities go after the new ones have come, so that an asset of both stays loaded.
func (t *turntable) show(selected entity.ID) {
	s := t.scene
	s.Remove(t.model)
	t.shown, t.model = t.version(), s.Spawn(t.table, geom.Identity(), engine.Named("Model"))

	upright := geom.Identity()
	if t.source.Entities.Alive(selected) {
		upright.Scale = geom.Decompose(t.source.Entities.Matrix(selected)).Scale // This includes its ancestors' scales.
		if bounds := t.measure(selected, upright.Matrix()); bounds != geom.EmptyBox() {
			t.copy(selected, s.Spawn(t.model, t.stand(bounds), engine.Named("Fit")), upright)
			return
		}
	}
	s.Spawn(t.model, upright, engine.Named("Default"), engine.With(engine.Model{File: s.Assets.File(t.fallback), Style: engine.DefaultStyle(), Place: t.stand}))
}

// measure returns the box round the meshes of an entity of the other scene and its descendants, if the entity had the given matrix.
func (t *turntable) measure(id entity.ID, matrix mgl32.Mat4) geom.Box {
	from, bounds := t.source.Entities, geom.EmptyBox()
	if r := entity.TableOf[engine.MeshRenderer](from).Get(id); r != nil && r.Mesh.Value != nil {
		bounds = render.BoundsOf(r.Mesh.Value, nil).Transformed(matrix)
	}
	for child := range from.Children(id) {
		bounds = bounds.Union(t.measure(child, matrix.Mul4(from.Local(child).Matrix())))
	}
	return bounds
}

// copy spawns a copy of an entity of the other scene, and of its descendants. An entity belongs to one
// scene, but an asset to none: asking for a mesh by the same name adds a user to the one that is on the GPU.
func (t *turntable) copy(id, parent entity.ID, local geom.Transform) {
	from := t.source
	twin := t.scene.Spawn(parent, local, engine.Named(from.Document.Name(id)))
	if r := entity.TableOf[engine.MeshRenderer](from.Entities).Get(id); r != nil {
		// The handles are taken now, since the original may be gone before the queue is applied.
		data := engine.MeshRendererData{Mesh: r.Mesh.Key, Material: r.Material.Key, Style: r.Style}
		t.scene.Attach(twin, engine.With(t.scene.Assets.MeshRenderer(data)))
	}
	for child := range from.Entities.Children(id) {
		t.copy(child, twin, from.Entities.Local(child))
	}
}

// stand returns the transform that fits a box into the picture, and spawns a plate at the foot of the box.
func (t *turntable) stand(bounds geom.Box) geom.Transform {
	const plateThickness, tiny = 0.04, 1e-6 // metres
	scale := modelRadius / max(bounds.Size().Len()/2, tiny)
	size := bounds.Size().Mul(scale)

	s, plate := t.scene, geom.At(mgl32.Vec3{0, -(size.Y() + plateThickness) / 2, 0})
	radius := max(mgl32.Vec2{size.X(), size.Z()}.Len()/2, modelRadius/2.0)
	plate.Scale = mgl32.Vec3{radius, plateThickness, radius}
	disc := s.Kinds.MeshRenderer.Initial()
	disc.Mesh, disc.Tint = asset.Ref{File: s.Assets.Library.Resolve(engine.CylinderFile), Key: "cylinder/plain"}, mgl32.Vec4{0.25, 0.25, 0.28, 1}
	s.Spawn(t.model, plate, engine.Named("Plate"), s.Mesh(disc))

	fit := geom.At(bounds.Center().Mul(-scale))
	fit.Scale = fit.Scale.Mul(scale)
	return fit
}
