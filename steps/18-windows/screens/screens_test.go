package screens

import (
	"cmp"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
	"github.com/cairn/cairn/steps/09-post/post"
)

const side = 16 // pixels

// The subject is red on its upper left, and black elsewhere.
var red, black = mgl32.Vec3{0.75, 0.125, 0}, mgl32.Vec3{}

// studio has a monitor that fills the player's view, and far away a camera that looks along +X at the subject.
type studio struct {
	*enginetest.Lab
	monitor, camera, subject entity.ID
}

func newStudio(t *testing.T, features ...engine.Feature) *studio {
	s := &studio{Lab: enginetest.New(t, side, side, append(features, Feature())...)}
	s.camera = s.Spawn(entity.None, geom.Facing(mgl32.Vec3{100, 0, 0}, mgl32.Vec3{1, 0, 0}), engine.With(engine.Lens{FieldOfView: 60, Near: 0.1, Far: 20}))
	s.subject = s.glow(mgl32.Vec3{105, 0, -9}, mgl32.Vec3{106, 9, 0}, red)
	s.monitor = s.Box(mgl32.Vec3{-1, -1, -2}, mgl32.Vec3{1, 1, -1.7}, engine.DefaultStyle())
	s.Attach(s.monitor, engine.Named("Monitor"), engine.With(Monitor{s.camera, side, side, 10}))
	return s
}

func (s *studio) glow(low, high, color mgl32.Vec3) entity.ID {
	return s.Box(low, high, engine.Style{Tint: mgl32.Vec4{0, 0, 0, 1}, Glow: color})
}

func (s *studio) pictures() int { return s.Counters()["monitor_pictures"] }

// expect draws a frame in which a picture is due, and checks the upper left of the monitor.
func (s *studio) expect(light mgl32.Vec3) {
	s.T.Helper()
	s.Document.Update()
	s.Document.Select(entity.None) // A selected mesh glows.
	rendertest.AssertLight(s.T, light, s.Draw(0.1), 3, 3)
}

func TestAMonitorIsToneMappedOnce(t *testing.T) {
	s := newStudio(t, post.Feature())
	*s.Switch("ssao"), *s.Switch("bloom"), *s.Switch("fxaa") = false, false, false
	s.glow(mgl32.Vec3{105, -9, 0}, mgl32.Vec3{106, 0, 9}, mgl32.Vec3{0.2, 1.5, 4})
	shown := s.Draw(0)
	s.Camera = render.NewCamera(mgl32.Vec3{100, 0, 0}, 90, 0)
	direct := s.Draw(0)
	for _, at := range [][2]int{{3, 3}, {12, 3}, {3, 12}, {12, 12}} {
		want, got := direct.NRGBAAt(at[0], at[1]), shown.NRGBAAt(at[0], at[1])
		assert.InDeltaSlice(t, []uint8{want.R, want.G, want.B}, []uint8{got.R, got.G, got.B}, 2, "The pixel at %v.", at)
	}
	assert.Greater(t, shown.NRGBAAt(12, 12).B, uint8(200))
}

func TestAMonitorIsDrawnOnlyWhenDueAndSeen(t *testing.T) {
	s := newStudio(t)
	for range 8 {
		rendertest.AssertLight(t, red, s.Draw(0.026), 3, 3)
	}
	assert.Equal(t, 3, s.pictures(), "At 10 a second, they fall at 0, 0.1 and 0.2 s.")
	require.NoError(t, s.Screen.Frames.Finish())
	assert.Equal(t, 1, s.Screen.Frames.Counts().VisibleInstances, "The frame counts only what the player sees.")

	s.Camera.Turn(180, 0)
	s.Remove(s.subject)
	s.Draw(1)
	assert.Equal(t, 3, s.pictures())
	s.Camera.Turn(180, 0)
	rendertest.AssertLight(t, black, s.Draw(0), 3, 3) // The first frame that shows it has a new picture.

	view := s.View()
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		s.Step(0.1)
		frame, err := s.Screen.Frames.Begin()
		if err = cmp.Or(err, view.Draw(frame), s.Screen.Frames.End()); err != nil {
			t.Fatal(err)
		}
	}))
}

func TestACameraSeesItsOwnMonitorsPreviousPicture(t *testing.T) {
	s := newStudio(t)
	s.glow(mgl32.Vec3{-9, 0, -4}, mgl32.Vec3{0, 9, -3}, red)
	s.Load()
	// From here the monitor fills the middle half of the picture, so each picture brings the red twice as near to the centre.
	s.Entities.SetLocal(s.camera, geom.At(mgl32.Vec3{0, 0, 1.75}))
	rendertest.AssertLight(t, black, s.Draw(0.1), 5, 5)
	rendertest.AssertLight(t, red, s.Draw(0.1), 5, 5)
}

func TestAMonitorSurvivesEditing(t *testing.T) {
	s := newStudio(t)
	doc, monitors := s.Document, entity.TableOf[Monitor](s.Entities)
	s.expect(red)

	doc.Delete(s.camera)
	s.expect(black)
	doc.Undo()
	s.expect(red)

	doc.Duplicate(s.monitor)
	doc.Delete(s.monitor)
	s.expect(red)
	doc.Undo()
	before := s.pictures()
	s.expect(red)
	assert.Equal(t, [2]int{2, 1}, [2]int{monitors.Len(), s.pictures() - before}, "Two monitors share one picture.")

	doc.Play()
	s.expect(red)
	s.Clear()
	s.expect(black)
	doc.Stop()
	s.expect(red)

	path := filepath.Join(t.TempDir(), "scene.json")
	require.NoError(t, doc.Save(path))
	require.NoError(t, s.Open(path))
	s.expect(red)

	for _, monitor := range monitors.All() {
		monitor.Width, monitor.Height, monitor.Rate = -5, 1<<40, -1
	}
	s.Draw(1)
	*s.Switch("screens") = false
	s.expect(black) // The mesh has its own material again, and nothing lights that.
}

func TestAMonitorIsFreedWithItsEntity(t *testing.T) {
	s := newStudio(t)
	comeAndGo := func() int {
		s.Attach(s.monitor, engine.With(Monitor{s.camera, side, side, 10}))
		s.expect(red)
		during := vk.LiveObjects()
		entity.TableOf[Monitor](s.Entities).Remove(s.monitor)
		for range 2 * gpu.FramesInFlight {
			s.expect(black)
		}
		assert.Less(t, vk.LiveObjects(), during)
		return vk.LiveObjects()
	}
	comeAndGo() // Both frames in flight get their buffers for reading counts back.
	assert.Equal(t, comeAndGo(), comeAndGo())
}

func TestASplitShowsEachCameraAsItWouldAlone(t *testing.T) {
	s := newStudio(t)
	s.Draw(0)
	split := enginetest.Find[*Split](s.Lab)
	whole := slices.Clone(s.Draw(0).Pix)

	// A quarter has the shape of the whole, so it shows the same at half the size.
	split.Cameras = []entity.ID{s.Spawn(entity.None, geom.At(mgl32.Vec3{0, 50, 0}), engine.With(s.Kinds.Lens.Initial())), s.camera}
	s.Backdrop.ClearColor = mgl32.Vec3{0, 0, 1}
	shot := s.Draw(0.1)
	for at, want := range map[[2]int]mgl32.Vec3{
		{1, 1}: red, {6, 6}: s.Backdrop.ClearColor, // the player, who sees the monitor
		{9, 1}: s.Backdrop.ClearColor,                                                             // the first camera
		{0, 8}: red, {3, 11}: red, {4, 11}: s.Backdrop.ClearColor, {3, 12}: s.Backdrop.ClearColor, // the second
		{12, 12}: black, // nobody
	} {
		rendertest.AssertLight(t, want, shot, at[0], at[1])
	}

	next, err := s.NewView(engine.ViewConfig{Format: s.Screen.Frames.Format()})
	require.NoError(t, err)
	want := slices.Clone(shot.Pix)
	assert.NotEqual(t, want, s.Screen.Draw(next.Draw).Pix, "A second window is not split.")
	s.View().Destroy()
	s.Step(0.1)
	assert.Equal(t, want, s.Screen.Draw(next.Draw).Pix, "It takes over when the first closes.")

	split.Cameras, s.Backdrop.ClearColor = nil, black
	s.Step(0.1)
	assert.Equal(t, whole, s.Screen.Draw(next.Draw).Pix)
}

func TestAddMenuGivesAMonitorAMesh(t *testing.T) {
	s := newStudio(t)
	s.Load()
	kind := s.Document.Kind("monitor")
	id := s.Document.Create(entity.None, "New", geom.At(mgl32.Vec3{0, 0, -1}), append([]edit.Value{kind.New()}, s.Info(kind).MenuWith...)...)
	s.expect(black)
	entity.TableOf[Monitor](s.Entities).Get(id).Camera = s.camera
	s.expect(red)
}

func TestAMonitorInAPrefabShowsItsOwnCamera(t *testing.T) {
	s := newStudio(t)
	s.Load()
	path, kit := filepath.Join(t.TempDir(), "kit.prefab"), s.Document.Create(entity.None, "Kit", geom.Identity())
	s.Document.ReparentAll([]entity.ID{s.monitor, s.camera}, kit, entity.None)
	require.NoError(t, s.Kinds.Prefab.SaveAs(kit, path))
	s.expect(red)

	s.Spawn(entity.None, geom.At(mgl32.Vec3{0, 50, 0}), s.Prefab(path))
	green := mgl32.Vec3{0, 0.5, 0}
	s.glow(mgl32.Vec3{105, 50, -9}, mgl32.Vec3{106, 59, 0}, green)
	s.expect(red)
	s.Camera.Position[1] += 50
	s.expect(green)
}
