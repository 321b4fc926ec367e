package ui

import (
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/input"
)

// form is a rig with a button and a text field. Unless a test steps in
// between, all that it does arrives in one frame, as on a slow machine.
type form struct {
	*rig
	button, field imgui.Vec2
	clicks, undos int
	text          string
}

var overScene = xy(600, 300)

func newForm(t *testing.T) *form {
	f := &form{rig: newRig(t, 800, 400)}
	f.Attach(Panel{Name: "Form", Build: func() {
		if imgui.Button("Press") {
			f.clicks++
		}
		f.button = itemCenter()
		if imgui.IsKeyPressedBool(imgui.KeyF2) {
			imgui.SetKeyboardFocusHere()
		}
		imgui.InputTextWithHint("##text", "", &f.text, 0, nil)
		f.field = itemCenter()
		if imgui.IsKeyChordPressed(imgui.KeyChord(imgui.ModCtrl | imgui.KeyZ)) {
			f.undos++
		}
	}})
	f.step(3)
	return f
}

func TestClicksLandAtEveryScale(t *testing.T) {
	f := newForm(t)
	base := f.button
	for i, scale := range []float32{1.5, 2, 1} {
		f.window.scale = scale
		f.step(3)
		assert.InDelta(t, base.Y*scale, f.button.Y, 3)
		f.click(f.button)
		f.click(overScene)
		f.click(f.button)
		assert.Equal(t, []input.Key{input.MouseLeft}, f.settle())
		assert.Equal(t, 2*(i+1), f.clicks)
	}
}

func TestTheSceneSeesAClickWhereItWasMade(t *testing.T) {
	f := newForm(t)
	f.click(overScene)
	f.move(f.button)
	f.step(2)
	assert.True(t, f.SceneInput().Pressed(input.MouseLeft))
	assert.Equal(t, mgl32.Vec2{overScene.X, overScene.Y}, f.SceneInput().Cursor)
}

func TestTypingKeepsItsOrderAndStaysOutOfTheScene(t *testing.T) {
	f := newForm(t)
	f.tap(input.KeyF2)
	f.write("whoo")
	f.tap(input.KeyBackspace)
	f.tap(input.KeyBackspace)
	f.write("at Küche")
	f.tap(input.KeyEnter)
	f.write("w")
	assert.Equal(t, []input.Key{input.KeyF2, input.KeyW}, f.settle())
	assert.Equal(t, "what Küche", f.text)
	assert.False(t, f.Hidden())
}

func TestALongTextTakesOneFrameAndCanBeCopied(t *testing.T) {
	f := newForm(t)
	f.click(f.field)
	f.settle()
	assert.Equal(t, input.CursorText, f.window.cursor)
	long := strings.Repeat("aa/", 20)
	f.write(long)
	f.tap(input.KeyLeftControl, input.KeyA)
	f.step(1)
	assert.Equal(t, long, f.text)

	f.tap(input.KeyLeftControl, input.KeyC)
	f.settle()
	assert.Equal(t, long, f.window.clipboard)
	f.window.clipboard = "Ωμέγα"
	f.tap(input.KeyLeftControl, input.KeyV)
	f.settle()
	assert.Equal(t, "Ωμέγα", f.text)
}

func TestShortcutsGoByLabelAndNotToTheScene(t *testing.T) {
	f := newForm(t)
	for range 3 {
		f.in.Add(input.Event{Kind: input.Press, Key: input.KeyY, Label: input.KeyZ, Modifiers: input.Control})
		f.in.Add(input.Event{Kind: input.Release, Key: input.KeyY})
	}
	assert.Empty(t, f.settle())
	assert.Equal(t, 3, f.undos)
}

func TestAKeyHeldIntoATextFieldIsReleased(t *testing.T) {
	f := newForm(t)
	f.set(input.Press, input.KeyW)
	f.click(f.field)
	f.settle()
	assert.True(t, f.SceneInput().Down(input.KeyW))
	f.in.Add(input.Event{Kind: input.Blur})
	f.set(input.Release, input.KeyW)
	f.settle()
	assert.False(t, f.SceneInput().Down(input.KeyW))
	assert.False(t, imgui.IsKeyDown(imgui.KeyW))
}

func TestSteeringCarriesOnOverPanels(t *testing.T) {
	f := newForm(t)
	f.click(f.field)
	f.move(overScene)
	f.set(input.Press, input.MouseRight)
	f.click(f.button)
	f.write("w")
	assert.Equal(t, []input.Key{input.MouseRight, input.MouseLeft, input.KeyW}, f.settle())
	assert.Zero(t, f.clicks)
	assert.Empty(t, f.text)

	f.set(input.Release, input.MouseRight)
	f.tap(input.MouseRight)
	assert.Empty(t, f.settle(), "a right click on a panel is the panel's")
}

func TestTheWheelTurnsWhatIsUnderIt(t *testing.T) {
	f := newForm(t)
	for at, want := range map[imgui.Vec2]float32{f.button: 0, overScene: 1} {
		f.move(at)
		f.in.Add(input.Event{Kind: input.Scroll, Wheel: mgl32.Vec2{0, 1}})
		f.step(1)
		assert.Equal(t, want, f.SceneInput().Wheel.Y())
	}
}

func TestEscapeClosesAMenu(t *testing.T) {
	f := newForm(t)
	f.click(xy(20, 10))
	f.settle()
	assert.Equal(t, 1, f.context.OpenPopupStack().Size)
	f.tap(input.KeyEscape)
	f.settle()
	assert.Zero(t, f.context.OpenPopupStack().Size)
	f.write("w")
	assert.Equal(t, []input.Key{input.KeyW}, f.settle())
}

func TestHHidesAndShows(t *testing.T) {
	f := newForm(t)
	f.write("h")
	f.click(f.button)
	assert.Equal(t, []input.Key{input.MouseLeft}, f.settle())
	assert.Equal(t, sceneBlue, pixel(f.draw(), f.button))
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		f.move(f.button)
		f.step(1)
		_ = f.Record(nil)
	}))

	f.write("h")
	f.settle()
	assert.False(t, imgui.IsKeyDown(imgui.KeyH))
	f.tap(input.MouseLeft)
	assert.Empty(t, f.settle())
	assert.Equal(t, 1, f.clicks)
}
