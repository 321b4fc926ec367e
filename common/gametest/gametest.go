// Package gametest plays a game from "go test", with no window and at any frame rate.
//
//	func TestWalkthrough(t *testing.T) {
//		g := gametest.New(t, config())
//		g.Replay("testdata/walkthrough.replay")
//		assert.Equal(t, 30, g.Counters()["score"])
//	}
//
// It needs a Vulkan device for the assets, and a software one will do. It draws nothing unless it is asked for a picture.
package gametest

import (
	"cmp"
	"image"
	"math"
	"testing"

	"github.com/cairn/cairn/common/action"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/vk"
)

// Game is a game under test. Any failure of its scene ends the test.
type Game struct {
	*engine.Scene
	Actions   *action.Map
	FrameRate float32 // frames a second; it starts as 60, and may be changed at any time

	t       testing.TB
	done    func() bool // It is nil unless RunUntil is waiting.
	checked int         // done has been asked about this many steps
	left    float64     // RunUntil gives up after this many more seconds.
	reached bool
}

// New builds a game's scene, as engine.Main would but without the editor, and closes it when the test ends.
// Play begins with the first frame. A program that gives Main a start function calls that with the game's Scene.
func New(t testing.TB, config engine.Config) *Game {
	t.Helper()
	g := &Game{FrameRate: 60, t: t, checked: -1}
	device, err := gpu.Open(gpu.Config{Log: t.Output()})
	g.must(err)
	t.Cleanup(func() { g.must(device.Close()) })
	e, err := engine.New(device, config)
	g.must(err)
	t.Cleanup(e.Close)
	g.Scene, err = e.NewScene()
	g.must(err)
	t.Cleanup(func() { g.must(g.Close()) })
	if config.SceneFile != "" {
		g.must(g.Open(config.SceneFile))
	}
	g.Actions = action.Of(g.Scene)
	g.AddSystem(engine.BetweenSteps, g.check)
	g.AddSystem(engine.BeforeFixed, func(float32) { g.left -= engine.FixedStep })
	return g
}

// Find returns a service that the scene must have, such as the state that the game has given to engine.Provide.
func Find[T any](g *Game) T {
	g.t.Helper()
	service, ok := engine.Find[T](g.Scene)
	if !ok {
		g.t.Fatalf("no feature provides a %T", service)
	}
	return service
}

func (g *Game) must(err error) {
	if err != nil {
		g.t.Helper()
		g.t.Fatal(err)
	}
}

// Frame runs one frame.
func (g *Game) Frame() {
	g.t.Helper()
	if !(g.FrameRate > 0) {
		g.t.Fatalf("the frame rate is %v, and must be above 0", g.FrameRate)
	}
	g.must(g.Update(1 / g.FrameRate))
	g.Input.NextFrame()
}

// Run lets some of the game's seconds pass, and stops after exactly that many fixed steps. While the game is paused, real seconds count.
func (g *Game) Run(seconds float64) {
	g.t.Helper()
	g.RunUntil(seconds, func() bool { return false })
}

// RunUntil is [Game.Run] that stops as soon as done returns true, and reports whether it did. It calls done
// at once and after each fixed step, whatever the frame rate, so that function may also steer with [Game.Set].
func (g *Game) RunUntil(seconds float64, done func() bool) bool {
	g.t.Helper()
	g.done, g.checked, g.left, g.reached = done, -1, seconds, false
	for g.done != nil {
		if g.Frame(); g.Paused() || g.TimeScale() == 0 {
			g.left, g.checked = g.left-float64(1/g.FrameRate), -1
		}
	}
	return g.reached
}

func (g *Game) check(float32) {
	if g.done == nil || g.checked == g.Actions.Steps() {
		return
	}
	g.checked, g.reached = g.Actions.Steps(), g.done()
	if g.reached || g.left < engine.FixedStep/2 {
		g.done = nil
		g.SkipSteps()
	}
}

// Replay plays a recording's file to its end. It must be the first thing that the game does.
func (g *Game) Replay(path string) {
	g.t.Helper()
	recording, err := action.Open(path)
	g.must(err)
	g.must(g.Actions.Replay(recording))
	g.RunUntil(math.Inf(1), func() bool { return !g.Actions.Replaying() })
}

// Set gives an action a value from the next fixed step on. See [action.Map.Set].
func (g *Game) Set(name string, values ...float32) {
	g.t.Helper()
	g.must(g.Actions.Set(name, values...))
}

// Tap presses and releases a button, which the next fixed step sees.
func (g *Game) Tap(name string) {
	g.t.Helper()
	g.Set(name, 1)
	g.Set(name, 0)
}

// Press taps each key in turn, with a frame after each. It is for menus.
func (g *Game) Press(keys ...input.Key) {
	g.t.Helper()
	for _, key := range keys {
		g.Input.Add(input.Event{Kind: input.Press, Key: key})
		g.Input.Add(input.Event{Kind: input.Release, Key: key})
		g.Frame()
		g.must(g.Update(0)) // A menu that the key has opened takes input from its second frame.
	}
}

// Picture draws the scene as it is now. Package picture can save the result.
func (g *Game) Picture(width, height int) *image.NRGBA {
	g.t.Helper()
	frames, err := g.Engine.Device.NewFrames(gpu.FramesConfig{Extent: vk.Extent2D{Width: uint32(width), Height: uint32(height)}, KeepLast: true})
	g.must(err)
	defer frames.Destroy()
	view, err := g.NewView(engine.ViewConfig{Format: frames.Format()})
	g.must(err)
	defer view.Destroy()
	g.must(g.Update(0))
	frame, err := frames.Begin()
	g.must(err)
	g.must(cmp.Or(view.Draw(frame), frames.End()))
	shot, err := frames.Screenshot()
	g.must(err)
	return shot
}
