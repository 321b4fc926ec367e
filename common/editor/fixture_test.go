package editor

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/particle"
	"github.com/cairn/cairn/common/sound"
	"github.com/cairn/cairn/common/ui"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

const width, height = 1280, 720

// rig is an editor on a real layer, with a program around it that has no meshes.
type rig struct {
	*Editor
	t     testing.TB
	in    input.State
	marks string

	hit      entity.ID // what every pick finds
	placed   []asset.Ref
	mayClose func() bool
	quit     bool
	game     func() // reads the scene's input in each frame, if it is not nil
	frame    func() // replaces the whole frame, if it is not nil
}

func (*rig) Headless() bool                        { return false }
func (*rig) Counts() gpu.Counts                    { return gpu.Counts{} }
func (*rig) Timings() gpu.Timings                  { return gpu.Timings{} }
func (r *rig) OnClose(may func() bool)             { r.mayClose = may }
func (r *rig) Quit()                               { r.quit = true }
func (*rig) Totals() (_, _, _ uint64)              { return }
func (*rig) Uses(func(asset.Ref, int, *gpu.Image)) {}
func (*rig) LendFile(asset.ID) Loan[*asset.Content] {
	return Loan[*asset.Content]{new(*asset.Content), func() {}}
}
func (*rig) LendTexture(asset.Ref) Loan[*gpu.Image] {
	return Loan[*gpu.Image]{new(*gpu.Image), func() {}}
}

// direct is a scene whose queues are always empty.
type direct struct{ *entity.World }

func (d direct) Spawn(parent entity.ID, local geom.Transform, components ...func(*entity.World, entity.ID)) entity.ID {
	id, _ := d.World.Spawn(parent, local)
	for _, attach := range components {
		attach(d.World, id)
	}
	return id
}
func (d direct) Remove(id entity.ID) { d.Destroy(id) }
func (direct) ApplyQueues()          {}

func newRig(t testing.TB) *rig {
	r := &rig{t: t}
	if _, timed := t.(*testing.B); !timed {
		r.marks = filepath.Join(t.TempDir(), "marks.json")
	}
	t.Setenv("CAIRN_UI_MARKS", r.marks)
	t.Setenv("CAIRN_CACHE", t.TempDir())
	layer, err := ui.NewBareLayer(rendertest.NewScreen(t, 1, 1).Device, vk.FormatR8G8B8A8Unorm, width, height, &r.in)
	require.NoError(t, err)
	t.Cleanup(layer.Destroy)
	library, err := asset.Open(asset.Config{Builtin: courtyard.Files(), Decoders: []asset.Decoder{sound.Decoder(), particle.Decoder()}})
	require.NoError(t, err)
	t.Cleanup(library.Close)

	world, notices := entity.NewWorld(), notice.Count()
	r.Editor = New(Config{
		Host: r, Layer: layer, Assets: r, Document: edit.NewDocument(world, direct{world}, library),
		Camera: &Camera{Position: mgl32.Vec3{0, 0, 10}, FieldOfView: 60, Near: 0.1, Far: 100},
		Pick:   func(mgl32.Vec2) (entity.ID, mgl32.Vec3) { return r.hit, mgl32.Vec3{} },
		Bounds: func(entity.ID) (geom.Box, bool) { return geom.Box{}, false },
		Lens:   entity.TableOf[Lens](world).Get,
		Place:  func(what asset.Ref, _ entity.ID, _ mgl32.Vec3) { r.placed = append(r.placed, what) },
	})
	r.log.heard = notices
	t.Cleanup(func() {
		r.Document.Close()
		for _, entry := range since(notices) {
			require.NotContains(t, entry.Text, "ImGui:")
		}
	})
	r.frames(3)
	return r
}

func (r *rig) spawn(parent entity.ID, name string, local geom.Transform) entity.ID {
	id := direct{r.world}.Spawn(parent, local)
	r.names.Set(id, edit.Name(name))
	return id
}

func (r *rig) frames(count int) {
	for range count {
		if r.frame != nil {
			r.frame()
			continue
		}
		r.Document.Update()
		r.Layer.Start()
		if r.game != nil {
			r.game()
		}
		r.Update(0.1) // slow enough that two clicks are no double click
		r.Layer.Build()
		r.world.Update()
		r.in.NextFrame()
	}
}

func (r *rig) send(events ...input.Event) {
	for _, event := range events {
		r.in.Add(event)
		r.frames(2)
	}
}

func (r *rig) find(mark string) (mgl32.Vec2, bool) {
	r.frames(2)
	var file struct{ Marks map[string]mgl32.Vec2 }
	text, err := os.ReadFile(r.marks)
	require.NoError(r.t, err)
	require.NoError(r.t, json.Unmarshal(text, &file))
	at, ok := file.Marks[mark]
	return at, ok
}

func (r *rig) at(mark string) mgl32.Vec2 {
	r.t.Helper()
	at, ok := r.find(mark)
	require.True(r.t, ok, "%s is not on the screen", mark)
	return at
}

// drag presses at the first point and lets go at the last. With one point it is a click.
func (r *rig) drag(path ...mgl32.Vec2) {
	r.send(input.Event{Kind: input.Move, Cursor: mgl32.Vec2{1, 1}})
	for i, point := range path {
		if r.send(input.Event{Kind: input.Move, Cursor: point}); i == 0 {
			r.send(input.Event{Kind: input.Press, Key: input.MouseLeft})
		}
	}
	r.send(input.Event{Kind: input.Release, Key: input.MouseLeft})
	r.frames(12) // past the time of a double click
}

func (r *rig) click(marks ...string) {
	r.t.Helper()
	for _, mark := range marks {
		r.drag(r.at(mark))
	}
}

func (r *rig) press(key input.Key, modifiers input.Modifiers) {
	r.send(input.Event{Kind: input.Press, Key: key, Modifiers: modifiers}, input.Event{Kind: input.Release, Key: key})
}

// enter replaces the text of the field that has the keyboard.
func (r *rig) enter(text string) {
	r.frames(2)
	r.press(input.KeyA, input.Control)
	for _, char := range text {
		r.in.Add(input.Event{Kind: input.Type, Char: char})
	}
	r.frames(2)
	r.press(input.KeyEnter, 0)
}
