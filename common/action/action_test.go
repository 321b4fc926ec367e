package action_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/action"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gametest"
	"github.com/cairn/cairn/common/input"
)

// tally is what a game's systems have seen.
type tally struct {
	presses, releases, held int
	walked, turned          mgl32.Vec2
	steered                 float32
}

type rig struct {
	*gametest.Game
	jump, use    *action.Button
	move         *action.Vector
	look         *action.Look
	steps        tally
	framePresses int
}

func newRig(t *testing.T, rate float32) *rig {
	r := &rig{Game: gametest.New(t, engine.Config{})}
	r.FrameRate = rate
	r.jump, r.use = r.Actions.Button("jump", input.KeySpace, input.PadA), r.Actions.Button("use", input.KeyE)
	r.move, r.look = r.Actions.Vector("move", action.WASD(), action.LeftStick()), r.Actions.Look("look", action.RightStick())
	steer := r.Actions.Axis("steer", action.Pair{Plus: input.KeyRight, Minus: input.KeyLeft})
	count := func(n *int, happened bool) {
		if happened {
			*n++
		}
	}
	r.AddSystem(engine.Fixed, func(float32) {
		t := &r.steps
		count(&t.presses, r.jump.Pressed())
		count(&t.releases, r.jump.Released())
		count(&t.held, r.jump.Held())
		yaw, pitch := r.look.Turn()
		t.walked, t.turned, t.steered = t.walked.Add(r.move.Value()), t.turned.Add(mgl32.Vec2{yaw, pitch}), t.steered+steer.Value()
	})
	r.AddSystem(engine.Update, func(float32) { count(&r.framePresses, r.jump.Pressed()) })
	return r
}

func (r *rig) key(key input.Key, kinds ...input.EventKind) {
	for _, kind := range kinds {
		r.Input.Add(input.Event{Kind: kind, Key: key})
	}
}

func TestEachPressIsSeenOnceAtAnyFrameRate(t *testing.T) {
	for _, rate := range []float32{1, 30, 240} {
		r, random, taps := newRig(t, rate), rand.New(rand.NewPCG(1, 2)), 0
		for range 40 {
			for range random.IntN(3) {
				r.key(input.KeySpace, input.Press, input.Release)
				taps++
			}
			r.Frame()
		}
		for range 40 + int(3*rate) {
			r.Frame()
		}
		assert.Equal(t, tally{presses: taps, releases: taps, held: taps}, r.steps, "at %v", rate)
		assert.Equal(t, taps, r.framePresses, "at %v", rate)
	}
}

func TestAPressReachesTheStepOfItsOwnFrameButNotFromAMenu(t *testing.T) {
	r := newRig(t, 60)
	r.key(input.KeySpace, input.Press, input.Release)
	r.Frame()
	assert.Equal(t, 1, r.steps.presses)

	pause := r.Actions.MenuButton("pause", input.KeyEscape)
	for _, suspend := range []func(bool){r.SetPaused, func(on bool) { r.Actions.InMenu = on }} {
		suspend(true)
		r.key(input.KeySpace, input.Press)
		r.key(input.KeyEscape, input.Press, input.Release)
		r.Frame()
		assert.True(t, pause.Pressed())
		suspend(false)
		r.Run(0.1)
		r.key(input.KeySpace, input.Release)
		r.Run(0.1)
	}
	assert.Equal(t, tally{presses: 1, releases: 1, held: 1}, r.steps)
	assert.Equal(t, 1, r.framePresses)
}

func TestTheDeadZoneIsRoundAndUnpluggingReleases(t *testing.T) {
	r := newRig(t, 60)
	for stick, want := range map[mgl32.Vec2]mgl32.Vec2{{0.13, 0.13}: {}, {0.36, -0.48}: {0.3, -0.4}, {1, 1}: {0.707, 0.707}} {
		pad := input.Pad{LeftStick: stick}
		pad.Buttons[0] = true
		r.Input.SetPad(pad)
		r.Frame()
		assert.Equal(t, want, r.move.Value())
	}
	r.Input.SetPad(input.Pad{})
	r.Frame()
	assert.Equal(t, [2]int{1, 1}, [2]int{r.steps.presses, r.steps.releases})
	assert.Zero(t, r.move.Value())
	assert.Zero(t, testing.AllocsPerRun(10, r.Frame))
}

func TestARecordingOfDevicesReplaysExactly(t *testing.T) {
	live, random := newRig(t, 240), rand.New(rand.NewPCG(3, 4))
	recording, shown := live.Actions.Record(), float32(0)
	live.Frame() // The cursor is captured.
	for range 500 {
		motion := mgl32.Vec2{random.Float32(), random.Float32()}
		live.Input.Add(input.Event{Kind: input.Move, Motion: motion})
		live.Input.SetPad(input.Pad{LeftStick: mgl32.Vec2{random.Float32(), random.Float32()}})
		live.key(input.KeySpace, input.EventKind(random.IntN(8)))
		live.Frame()
		shown += 0.15 * motion.X()
		pending, _ := live.look.Pending()
		require.InDelta(t, shown, live.steps.turned.X()+pending, 1e-3, "The picture follows the mouse in every frame.")
	}
	path := t.TempDir() + "/a.replay"
	require.NoError(t, recording.Save(path))
	for _, rate := range []float32{1, 144} {
		r := newRig(t, rate)
		r.Replay(path)
		assert.Equal(t, live.steps, r.steps)
	}
}

func TestTheFrozenSampleReplays(t *testing.T) {
	r := newRig(t, 30)
	r.Replay("testdata/version1.replay")
	assert.Equal(t, tally{2, 2, 16, mgl32.Vec2{0, 30}, mgl32.Vec2{90, -10}, -17.5}, r.steps)
	assert.Equal(t, 60, r.Actions.Steps())
}

func TestBadReplaysNameTheLineAndTheCause(t *testing.T) {
	r := newRig(t, 60)
	for text, want := range map[string]string{
		"":                                     "not a replay",
		"cairn-replay 2":                       "a:1: the replay is from a newer program",
		"cairn-replay 1\n5 jump tap\n4 end":    "a:3: step 4 comes after step 5",
		"cairn-replay 1\n1 move 0,5 1":         "a:2: want down, up, tap",
		"# old\rcairn-replay 1\r1 move 1":      `a:3: "move" takes two numbers`,
		"cairn-replay 1\n1 move NaN 1":         "a:2: want down, up, tap",
		"cairn-replay 1\n1 move 1":             `a:2: "move" takes two numbers`,
		"\ufeffcairn-replay 1\r\n1\thop tap\r": `a:2: the game has no action "hop"`,
	} {
		recording, err := action.Parse("a", []byte(text))
		if err == nil {
			err = r.Actions.Replay(recording)
		}
		require.ErrorContains(t, err, want)
	}
}

func TestRebindingExchangesKeysAndIsSaved(t *testing.T) {
	r := newRig(t, 60)
	jump := r.Actions.Bindings()[0]
	jump.Rebind(nil)
	r.Press(input.KeyEscape, input.KeyQ)
	assert.Empty(t, r.Actions.SaveBindings())

	jump.Rebind(nil)
	r.Press(input.KeyE)
	assert.Zero(t, r.steps.presses, "The chosen key is not a jump.")
	r.Press(input.KeyE)
	assert.Equal(t, 1, r.steps.presses)
	saved := r.Actions.SaveBindings()
	assert.Equal(t, []action.Saved{{"jump", []string{"E", "Pad A"}}, {"use", []string{"Space"}}}, saved)

	require.NoError(t, r.Actions.LoadBindings(nil))
	assert.Equal(t, "Space", r.jump.Label())
	saved[1].Keys[0] = "Any"
	require.ErrorContains(t, r.Actions.LoadBindings(append(saved, action.Saved{Name: "gone"})), `no key is named "Any"`)
	assert.Equal(t, "E", r.jump.Label())
}

func TestTheTimeScaleChangesTheNumberOfSteps(t *testing.T) {
	r := newRig(t, 60)
	r.SetTimeScale(0.25)
	for range 41 {
		r.Frame()
	}
	assert.Equal(t, 10, r.Actions.Steps())
	assert.InDelta(t, 0.25/60, r.Delta(), 1e-6)
	assert.InDelta(t, 41*0.25/60, r.SmoothTime(), 1e-5)
}
