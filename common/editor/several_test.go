package editor

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/ui"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/enginetest"
)

// studio is a rig on a scene of the engine, with real meshes and picking. It draws nothing.
type studio struct {
	*rig
	lab *enginetest.Lab
}

func newStudio(t testing.TB) studio {
	return newMarkedStudio(t, filepath.Join(t.TempDir(), "marks.json"))
}

// newMarkedStudio writes the places of its widgets to a file, unless the path is empty.
func newMarkedStudio(t testing.TB, marks string) studio {
	r, lab := &rig{t: t, marks: marks}, enginetest.New(t, 1, 1)
	t.Setenv("CAIRN_UI_MARKS", r.marks)
	t.Setenv("CAIRN_CACHE", t.TempDir())
	layer, err := ui.NewBareLayer(lab.Screen.Device, vk.FormatR8G8B8A8Unorm, width, height, &r.in)
	require.NoError(t, err)
	t.Cleanup(layer.Destroy)
	lab.Camera.Position, lab.Camera.FieldOfView, lab.Camera.Far = mgl32.Vec3{0, 0, 10}, 60, 1000
	r.Editor = New(Config{
		Host: r, Layer: layer, Assets: r, Document: lab.Document, EngineCamera: &lab.Camera,
		Bounds: lab.Index.Bounds, Lens: entity.TableOf[Lens](lab.Entities).Get,
		Place: func(what asset.Ref, onto entity.ID, at mgl32.Vec3) { lab.Place(what, onto, at) },
		Pick: func(point mgl32.Vec2) (entity.ID, mgl32.Vec3) {
			ray := lab.Camera.Ray(point, float32(width)/height)
			id, along := lab.Index.Pick(ray)
			return id, ray.At(along)
		},
	})
	r.allGlow, r.log.heard = true, notice.Count() // An earlier test's error would bring the log to the front.
	ShowIcon[render.PointLight](r.Editor, BulbIcon)
	Inspect(r.Editor, inspectLightColor)
	lab.AddSystem(engine.BeforeInput, func(float32) { layer.Start() })
	lab.AddSystem(engine.UI, func(dt float32) {
		r.Update(dt)
		layer.Build()
	})
	r.frame = func() {
		lab.Step(engine.FixedStep)
		r.in.NextFrame()
	}
	r.frames(3)
	return studio{r, lab}
}

// cubes adds a unit cube at each X, with the names a, b, c and so on.
func (s studio) cubes(xs ...float32) (ids []entity.ID) {
	for i, x := range xs {
		ids = append(ids, s.Document.Create(entity.None, string(rune('a'+i)), geom.At(mgl32.Vec3{x, 0, 0}), s.lab.Kinds.MeshRenderer.New()))
	}
	s.settle()
	return ids
}

func (s studio) settle() {
	s.frames(1)
	s.lab.Load()
	s.Document.Select(entity.None)
	s.frames(2)
}

func (s studio) pixel(x, y float32) mgl32.Vec2 {
	at, _ := s.toScreen(mgl32.Vec3{x, y, 0})
	return mgl32.Vec2{at.X, at.Y}
}

// dragWith is rig.drag with modifiers held.
func (s studio) dragWith(modifiers input.Modifiers, path ...mgl32.Vec2) {
	for i, point := range path {
		if s.send(input.Event{Kind: input.Move, Cursor: point}); i == 0 {
			s.send(input.Event{Kind: input.Press, Key: input.MouseLeft, Modifiers: modifiers})
		}
	}
	s.send(input.Event{Kind: input.Release, Key: input.MouseLeft, Modifiers: modifiers}, input.Event{Kind: input.Release, Key: input.KeyLeftShift})
	s.frames(12)
}

func (s studio) selected() (names string) {
	for _, id := range s.Document.Selection() {
		names += s.Document.Name(id)
	}
	return names
}

func (s studio) positions(ids []entity.ID) (all []mgl32.Vec3) {
	for _, id := range ids {
		all = append(all, s.world.Matrix(id).Col(3).Vec3())
	}
	return all
}

func TestSelectingSeveralInTheScene(t *testing.T) {
	s := newStudio(t)
	ids := s.cubes(-4, -2, 0, 2)
	s.Document.Create(entity.None, "L", geom.At(mgl32.Vec3{-2, 2, 0}), s.lab.Kinds.Point.New())
	s.settle()
	s.drag(s.pixel(-4, 0))
	s.dragWith(input.Shift, s.pixel(2, 0))
	s.dragWith(input.Control, s.pixel(-2, -0.3))
	assert.Equal(t, "adb", s.selected())
	s.dragWith(input.Control, s.pixel(2, 0))
	s.dragWith(input.Shift, s.pixel(3, 3))
	assert.Equal(t, "ab", s.selected(), "Shift and a click on nothing keep the selection.")
	s.dragWith(input.Control, s.pixel(-2.1, 0))
	assert.Equal(t, "a", s.selected(), "A click through the gizmo counts.")

	s.drag(s.pixel(-3, 3), s.pixel(0, 0), s.pixel(2, -1))
	assert.Equal(t, "bcL", s.selected(), "Half of d is outside.")
	s.dragWith(input.Shift, s.pixel(3, 1), s.pixel(1, -1))
	assert.Equal(t, "bcLd", s.selected())
	s.press(input.KeyA, input.Control)
	assert.Equal(t, "abcdL", s.selected())

	require.NoError(t, s.Document.Reparent(ids[1], ids[0], entity.None))
	s.settle()
	s.drag(s.pixel(-3, 1), s.pixel(-1, -1))
	assert.Equal(t, "b", s.selected(), "A box reaches into a group.")
	s.drag(s.pixel(-5, 1), s.pixel(-1, -1))
	assert.Equal(t, "a", s.selected(), "A whole group is selected by its root.")
}

func TestABoxTakesAPlacedModelWholeOrNotAtAll(t *testing.T) {
	s := newStudio(t)
	model := s.lab.Place(asset.Ref{File: s.library.Resolve("builtin:crate.obj")}, entity.None, mgl32.Vec3{})
	s.settle()
	require.NoError(t, s.Document.Reparent(s.cubes(3)[0], model, entity.None))
	s.drag(s.pixel(-2, 2), s.pixel(2, -1))
	assert.Empty(t, s.Document.Selection())
	s.drag(s.pixel(-2, 2), s.pixel(4, -1))
	assert.Equal(t, []entity.ID{model}, s.Document.Selection())
}

func TestSelectingAndDraggingSeveralRows(t *testing.T) {
	s := newStudio(t)
	ids := s.cubes(0, 1, 2, 3, 4)
	s.click("row/d")
	s.dragWith(input.Shift, s.at("row/b"))
	assert.Equal(t, "dcb", s.selected())
	s.dragWith(input.Shift, s.at("row/e"))
	assert.Equal(t, "de", s.selected(), "The range starts from the same row.")
	s.dragWith(input.Control, s.at("row/b"))
	s.dragWith(input.Control, s.at("row/d"))
	assert.Equal(t, "eb", s.selected())

	s.drag(s.at("row/e"), s.at("row/c"), s.at("row/a"))
	assert.Equal(t, []entity.ID{ids[1], ids[4]}, slices.Collect(s.world.Children(ids[0])))
	s.click("row/b")
	assert.Equal(t, "b", s.selected(), "A click that is no drag selects the row alone.")
	s.press(input.KeyZ, input.Control)
	assert.Equal(t, ids, slices.Collect(s.world.Children(entity.None)))
	assert.Equal(t, "eb", s.selected())

	s.press(input.KeyD, input.Control)
	assert.Equal(t, "b 2e 2", s.selected())
	s.press(input.KeyDelete, 0)
	assert.Equal(t, 5, s.world.Len())
	s.click("hierarchy/search")
	s.enter("c")
	s.press(input.KeyA, input.Control)
	assert.Equal(t, "c", s.selected())
}

func TestTheGizmoActsOnSeveralAboutTheirCentre(t *testing.T) {
	s := newStudio(t)
	ids := s.cubes(-1, 1, 3)
	parent := s.spawn(entity.None, "parent", geom.Transform{Rotation: fromEuler(mgl32.Vec3{30, 50, 110}), Scale: mgl32.Vec3{2, -2, 2}})
	require.NoError(t, s.Document.Reparent(ids[0], parent, entity.None))
	require.NoError(t, s.Document.Reparent(ids[2], ids[1], entity.None))
	s.Document.SetSelection(ids...)
	s.click("button/Snap")
	var start []mgl32.Mat4
	for _, id := range ids {
		start = append(start, s.world.Matrix(id))
	}
	check := func(change mgl32.Mat4) {
		t.Helper()
		for _, undone := range []bool{false, true} {
			for i, id := range ids {
				requireNear(t, change.Mul4(start[i]), s.world.Matrix(id))
			}
			if change = mgl32.Ident4(); !undone {
				s.press(input.KeyEscape, 0)
				s.press(input.KeyZ, input.Control)
			}
		}
		assert.Equal(t, "abc", s.selected())
	}

	arm := s.at("gizmo/y")
	s.drag(arm, arm.Add(mgl32.Vec2{5, -40}), arm.Add(mgl32.Vec2{9, -72}))
	check(mgl32.Translate3D(0, 1.25, 0))
	s.click("button/Rotate", "field/Step", "item/90°")
	const ring = 1.2 * gizmoPoints * 0.7071
	s.drag(middle.Add(mgl32.Vec2{ring, -ring}), middle.Add(mgl32.Vec2{0, -100}), middle.Add(mgl32.Vec2{-ring / 2, -ring}))
	check(mgl32.HomogRotate3DZ(mgl32.DegToRad(90)))
	s.click("button/Scale")
	s.drag(middle, middle.Add(mgl32.Vec2{50, 0}), middle.Add(mgl32.Vec2{100, 0}))
	check(mgl32.Scale3D(2, 2, 2))
}

func TestSnappingLandsOnTheGrid(t *testing.T) {
	s := newStudio(t)
	ids := s.cubes(0.137, 0)
	s.Document.SetTransform(ids[0], geom.At(mgl32.Vec3{0.137, 0.06, 0.01}))
	s.click("row/a", "button/Snap", "field/Step", "item/1.00 m")
	arm := s.at("gizmo/x")
	s.drag(arm, arm.Add(mgl32.Vec2{30, 3}), arm.Add(mgl32.Vec2{70, 9}))
	assert.Equal(t, mgl32.Vec3{1, 0.06, 0.01}, s.world.Local(ids[0]).Position, "Only the dragged axis moves, and it is exact.")
	s.click("assets/search")
	s.enter("crate")
	s.drag(s.at("asset/crate.obj"), middle, s.pixel(-2.3, -1))
	at := s.world.Local(s.Document.Selected()).Position
	assert.Equal(t, []float32{roundTo(at.X(), 1), roundTo(at.Z(), 1)}, []float32{at.X(), at.Z()})
	assert.Equal(t, "crate.obj", s.selected())
}

func TestTheInspectorSetsOnlyWhatIsEdited(t *testing.T) {
	s := newStudio(t)
	type lamp struct {
		render.LightColor
		Sign  asset.Ref `edit:"picture"`
		Count int
	}
	lamps, gauges := edit.Register(s.Document, "lamp", lamp{}), edit.Register(s.Document, "gauge", gauge{})
	rock := asset.Ref{File: s.library.Resolve("builtin:rock.png")}
	one, two := lamp{render.White(1), asset.Ref{}, 1}, lamp{render.White(2), rock, 2}
	one.Ambient = 0.5
	turned := geom.Transform{Position: mgl32.Vec3{1, 2, 3}, Rotation: fromEuler(mgl32.Vec3{10, 20, 0}), Scale: mgl32.Vec3{1, 1, 1}}
	ids := []entity.ID{
		s.Document.Create(entity.None, "a", turned, lamps.With(one), gauges.New()),
		s.Document.Create(entity.None, "b", geom.At(mgl32.Vec3{1, 0, 0}), lamps.With(two)),
	}
	s.Document.SetSelection(ids...)
	_, shown := s.find("field/Full")
	assert.False(t, shown, "Only one has a gauge.")
	assert.Equal(t, [3][3]bool{{false, true, true}, {true, true, false}}, s.several.mixed)

	set := func(field, text string) {
		s.click("field/" + field)
		s.enter(text)
	}
	set("Position/z", "7")
	set("Position/y", "0") // The active entity has this value already.
	set("Rotation/y", "90")
	assert.Equal(t, []mgl32.Vec3{{1, 0, 7}, {1, 0, 7}}, s.positions(ids))
	requireNear(t, fromEuler(mgl32.Vec3{10, 90, 0}).Mat4(), s.world.Local(ids[0]).Rotation.Mat4())

	check := func() {
		t.Helper()
		first, _ := lamps.Get(ids[0])
		second, _ := lamps.Get(ids[1])
		require.Equal(t, []lamp{one, two}, []lamp{first, second})
	}
	set("Diffuse", "0.25")
	one.Diffuse, two.Diffuse = 0.25, 0.25
	check()
	set("Intensity", "2")
	set("Count", "2")
	s.click("field/Sign", "item/rock.png")
	one.Intensity, one.Count, one.Sign = 2, 2, rock
	check()
	at := s.at("field/Ambient")
	s.drag(at, at.Add(mgl32.Vec2{10, 0}), at.Add(mgl32.Vec2{30, 0}))
	s.press(input.KeyZ, input.Control)
	check()

	s.click("button/Add component", "item/Gauge", "remove/Lamp")
	assert.Equal(t, []bool{true, false, false}, []bool{gauges.Has(ids[1]), lamps.Has(ids[0]), lamps.Has(ids[1])})
	s.press(input.KeyZ, input.Control)
	check()
}

func TestTheInspectorReachesTheOnlyPartOfEachModel(t *testing.T) {
	s := newStudio(t)
	for range 2 {
		s.lab.Place(asset.Ref{File: s.library.Resolve("builtin:crate.obj")}, entity.None, mgl32.Vec3{})
	}
	s.settle()
	s.press(input.KeyA, input.Control)
	assert.Equal(t, "crate.objcrate.obj 2", s.selected())
	s.click("field/Pulse")
	var pulses []bool
	for _, renderer := range entity.TableOf[engine.MeshRenderer](s.world).All() {
		pulses = append(pulses, renderer.Pulse)
	}
	assert.Equal(t, []bool{true, true}, pulses)
}
