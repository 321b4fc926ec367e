package pilgrimage

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gametest"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/islands"
	"github.com/cairn/cairn/common/jukebox"
	"github.com/cairn/cairn/common/level"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/steps/11-animation/animation"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

var update = flag.Bool("update", false, "have the bot play the levels, and write the replays again")

var levels = []string{"levels/morning.json", "levels/sunset.json", "levels/night.json"}

const (
	replayFile   = "testdata/pilgrimage.replay"
	allSmallGems = 10 * (10 + 12 + 9) // points
)

// session is a game with no window, whose assets are built in as those of an installed step are.
type session struct {
	*harness
	*Game
	T *testing.T
}

type harness = gametest.Game

func newSession(t *testing.T) *session {
	h := gametest.New(t, level.Game(engine.Config{
		Builtin: engine.JoinFiles(courtyard.Files(), islands.Files(), os.DirFS("../assets")),
		Features: []engine.Feature{
			animation.Feature(), bodies.Feature(), mechanics.Feature(), particles.Feature(), audio.Feature(), hud.Feature(), Feature(levels...),
		},
	}))
	return &session{h, gametest.Find[*Game](h), t}
}

// press gives each key a frame, with idle frames around it for the menus to change.
func (s *session) press(keys ...input.Key) {
	for _, key := range keys {
		s.Frame()
		s.Press(key)
		s.Run(0.05)
	}
}

func TestAReplayFinishesTheGameAtAnyFrameRate(t *testing.T) {
	if *update {
		b := bot{newSession(t)}
		recording := b.actions.Record()
		b.Tap("new_game")
		b.Run(0.1)
		for i, route := range routes {
			if b.play(route); i == 0 { // The starter game has only the first level.
				require.NoError(t, recording.Save("../../../examples/game/testdata/morning.replay"))
			}
		}
		require.NoError(t, recording.Save(replayFile))
	}
	var results []Progress
	for _, rate := range []float32{1, 30, 240} {
		t.Run(fmt.Sprint(rate), func(t *testing.T) {
			s := newSession(t)
			s.FrameRate = rate
			s.Replay(replayFile)
			require.Equal(t, Ending, s.Page, "It stopped in %s. If a level has changed, run the test with -update.", s.Level)
			assert.Zero(t, s.Falls)
			assert.Equal(t, allSmallGems, s.Score)
			results = append(results, s.Progress)
		})
	}
	for _, result := range results {
		assert.Equal(t, results[0], result)
	}
}

// Another build of Bullet rounds differently. This is a far greater change than that.
func TestTheReplayForgivesSmallErrors(t *testing.T) {
	s := newSession(t)
	s.levels.OnBegin(func() {
		s.world.Teleport(s.Pilgrim, s.levels.Start().Position.Add([3]float32{0.05, 0, -0.05}))
		for _, character := range table[mechanics.Character](s.Game).All() {
			character.WalkSpeed *= 1.001
		}
	})
	s.Replay(replayFile)
	assert.Equal(t, Ending, s.Page, s.Level)
	assert.Equal(t, allSmallGems, s.Score)
}

func TestMenusLeadThroughAGameAndBack(t *testing.T) {
	s := newSession(t)
	view := s.Camera
	s.press(input.KeyEnter)
	require.Equal(t, Playing, s.Page)
	require.Equal(t, levels[0], s.Level)
	s.world.Teleport(s.Pilgrim, s.world.Position(bot{s}.find("Gem")))
	s.press(input.KeyEscape)
	require.Equal(t, Paused, s.Page)
	assert.Equal(t, 10, s.Score)

	before := s.Seconds
	s.press(input.KeyDown, input.KeyDown, input.KeyEnter)
	require.Equal(t, Settings, s.Page)
	s.press(input.KeyEscape)
	require.Equal(t, Paused, s.Page)
	assert.Equal(t, before, s.Seconds, "The options should keep the game paused.")

	s.press(input.KeyUp, input.KeyEnter)
	assert.Equal(t, Playing, s.Page)
	assert.Zero(t, s.Score, "Restarting should take back the level's gems.")
	s.press(input.PadStart, input.PadUp, input.PadA)
	assert.Equal(t, Title, s.Page)
	assert.Equal(t, view, s.Camera)
	assert.Zero(t, table[mechanics.Character](s.Game).Len())
}

func TestTheNextRunHasTheSavedGameAndTheOptions(t *testing.T) {
	t.Setenv("CAIRN_SAVES", t.TempDir())
	first := newSession(t)
	first.press(input.KeyDown, input.KeyEnter, input.KeyRight) // Options, and louder music.
	first.press(input.KeyUp, input.KeyUp, input.KeyEnter)      // Controls.
	first.press(input.KeyEnter, input.KeyI, input.KeyEscape, input.KeyEscape)
	first.press(input.KeyUp, input.KeyEnter)
	first.Score = 70
	first.world.Teleport(first.Pilgrim, first.world.Position(bot{first}.find("Shrine")).Add([3]float32{0, 0.6, 1}))
	first.Run(bowSeconds + 1)
	require.Equal(t, levels[1], first.Level)

	second := newSession(t)
	second.press(input.KeyEnter)
	assert.Equal(t, levels[1], second.Level)
	assert.Equal(t, 70, second.Score)
	assert.Greater(t, jukebox.Volume(second.Scene, "music"), float32(0.6))
	assert.Equal(t, "I", second.actions.Bindings()[0].Label(false))
}

func TestWhatFallsComesBack(t *testing.T) {
	b := bot{newSession(t)}
	b.press(input.KeyEnter)
	checkpoint, crate := b.world.Position(b.find("Checkpoint")), b.find("Crate")
	home := b.world.Position(crate)
	b.world.Teleport(b.Pilgrim, checkpoint)
	b.Run(0.1)
	b.world.Teleport(b.Pilgrim, [3]float32{100, 0, 0})
	b.world.Teleport(crate, [3]float32{110, 0, 0})
	b.Run(3)
	assert.Equal(t, 1, b.Falls)
	assert.InDelta(t, 0, b.world.Position(b.Pilgrim).Sub(checkpoint).Len(), 0.1)
	assert.InDelta(t, 0, b.world.Position(crate).Sub(home).Len(), 0.1)
}
