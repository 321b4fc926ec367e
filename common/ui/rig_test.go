package ui

import (
	"image"
	"testing"
	"unicode"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

// rig is a layer over a blue scene, under validation. Any complaint of ImGui's fails the test.
type rig struct {
	*Layer
	screen  *rendertest.Screen
	window  *fixedDisplay
	in      input.State
	notices int // how many there should be at the end
}

var sceneBlue = [3]byte{0, 0, 255}

func newRig(t testing.TB, width, height int) *rig {
	r := &rig{
		screen: rendertest.NewScreen(t, uint32(width), uint32(height)), notices: notice.Count(),
		window: &fixedDisplay{width: width, height: height, scale: 1},
	}
	var err error
	r.Layer, err = newLayer(r.screen.Device, r.screen.Frames.Format(), &r.in, r.window)
	require.NoError(t, err)
	t.Cleanup(func() {
		r.Destroy()
		assert.Equal(t, r.notices, notice.Count(), "%v", notice.Recent())
	})
	return r
}

// step builds frames without recording them.
func (r *rig) step(frames int) {
	for range frames {
		r.Start()
		r.in.NextFrame()
		r.Build()
	}
}

// settle steps until the queue is empty, and returns the keys that the scene saw pressed.
func (r *rig) settle() (pressed []input.Key) {
	for r.step(1); ; r.step(1) {
		for _, event := range r.SceneInput().Events {
			if event.Kind == input.Press {
				pressed = append(pressed, event.Key)
			}
		}
		if len(r.queue.waiting) == 0 {
			r.step(2)
			return pressed
		}
	}
}

func (r *rig) record(frame *gpu.Frame) error {
	frame.Target.Discard(frame.Cmd, gpu.ColorWrite)
	vk.CmdBeginRendering(frame.Cmd, &vk.RenderingInfo{
		RenderArea: frame.Area(), LayerCount: 1,
		ColorAttachments: []vk.RenderingAttachmentInfo{{
			ImageView: frame.Target.View, ImageLayout: gpu.ColorWrite.Layout,
			LoadOp: vk.AttachmentLoadOpClear, ClearValue: vk.ClearColor([4]float32{0, 0, 1, 1}),
		}},
	})
	vk.CmdEndRendering(frame.Cmd)
	return r.Record(frame)
}

func (r *rig) draw() *image.NRGBA {
	r.step(1)
	return r.screen.Draw(r.record)
}

func (r *rig) move(to imgui.Vec2) {
	at := mgl32.Vec2{to.X, to.Y}
	r.in.Add(input.Event{Kind: input.Move, Cursor: at, Motion: at.Sub(r.in.Cursor)})
}

func (r *rig) set(kind input.EventKind, key input.Key) {
	r.in.Set(key, kind == input.Press)
	r.in.Add(input.Event{Kind: kind, Key: key, Modifiers: r.in.Modifiers()})
}

// tap presses keys in order, and then releases them.
func (r *rig) tap(keys ...input.Key) {
	for _, kind := range []input.EventKind{input.Press, input.Release} {
		for _, key := range keys {
			r.set(kind, key)
		}
	}
}

func (r *rig) click(at imgui.Vec2) {
	r.move(at)
	r.tap(input.MouseLeft)
}

func (r *rig) write(text string) {
	for _, char := range text {
		key := input.Key(unicode.ToUpper(char))
		if char > unicode.MaxASCII {
			key = -1
		}
		r.set(input.Press, key)
		r.in.Add(input.Event{Kind: input.Type, Char: char})
		r.set(input.Release, key)
	}
}

func xy(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

func itemCenter() imgui.Vec2 { return imgui.ItemRectMin().Add(imgui.ItemRectMax()).Div(2) }

func pixel(shot *image.NRGBA, at imgui.Vec2) [3]byte {
	return [3]byte(shot.Pix[shot.PixOffset(int(at.X), int(at.Y)):])
}
