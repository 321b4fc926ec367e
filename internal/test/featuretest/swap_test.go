package featuretest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/gametest"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/level"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

func TestANewLevelShowsNothingOfTheOldOne(t *testing.T) {
	g := newGame(t, engine.Config{Builtin: files(), Features: []engine.Feature{particles.Feature()}})
	g.levels.OnBegin(func() { g.world.Follow(g.player).Yaw = g.levels.StartYaw() })
	g.Run(0.1)
	burst := particles.PlayOnce(g.Scene, "builtin:smoke.effect", vec{})
	g.load(t, "more/two.json")
	assert.InDelta(t, 90, g.Camera.Yaw, 1e-3, "The camera cuts to the new level.")
	g.Frame()
	assert.False(t, g.Entities.Alive(burst))
}

// A level arrives at the start of a frame or after a step, as timing has it. Only in the first case are poses interpolated.
func TestWhatIsCarriedArrivesTheSameBetweenFrames(t *testing.T) {
	arrival := func(inStep bool) vec {
		g := newGame(t, engine.Config{Builtin: files()})
		g.Frame()
		pet := g.Spawn(entity.None, geom.At(vec{3, 0, 2}), engine.With(mechanics.NewCharacter()))
		var at vec
		g.levels.OnBegin(func() { at = g.world.Position(pet) })
		load := func() { g.levels.Load("more/two.json", g.player, pet) }
		g.AddRule(engine.AfterPhysics, func(float32) {
			if g.world.Steer(pet, east, true, false); inStep && g.Actions.Steps() == 31 {
				load()
			}
		})
		g.RunUntil(1, func() bool { return g.Actions.Steps() == 31 })
		if !inStep {
			load()
			g.Frame()
		}
		return at
	}
	assert.Equal(t, arrival(true), arrival(false))
}

func TestAReplayLeavesOutALoadThatWasCancelled(t *testing.T) {
	play := func(streaming bool) *game {
		g := newGame(t, engine.Config{Builtin: files(), Options: engine.Options{Streaming: streaming}})
		g.AddRule(engine.Fixed, func(float32) {
			if path := map[int]string{3: "more/two.json", 4: "one.json"}[g.Actions.Steps()]; path != "" {
				g.levels.Load(path, g.player)
			}
		})
		return g
	}
	live := play(true)
	recording := live.Actions.Record()
	live.RunUntil(1e4, func() bool { return live.Actions.Steps() > 4 && !live.levels.Loading() })
	live.Run(0.1)
	path := filepath.Join(t.TempDir(), "a.replay")
	require.NoError(t, recording.Save(path))
	again := play(false)
	again.Replay(path)
	assert.Equal(t, live.begun, again.begun)
}

func TestABrokenLevelIsReportedOnceUntilItIsMended(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, files()))
	g := newGame(t, engine.Config{AssetFolder: folder})
	g.AddRule(engine.Fixed, func(float32) {
		if len(g.begun) == 1 {
			g.levels.Load("torn.json", g.player)
		}
	})
	heard := notice.Count()
	g.Run(1)
	assert.Equal(t, heard+1, notice.Count())
	require.NoError(t, os.WriteFile(filepath.Join(folder, "torn.json"), files()["one.json"].Data, 0o600))
	g.Run(0.1)
	assert.Equal(t, []string{"one.json", "torn.json"}, g.begun)
	assert.NoError(t, g.levels.Err())
}

func TestASteadyFrameOfAGameAllocatesNothing(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, files()))
	g := newGame(t, engine.Config{AssetFolder: folder})
	g.Run(1)
	assert.Zero(t, testing.AllocsPerRun(20, g.Frame))
}

// BenchmarkLevelSwap restarts a level in which half of the cubes are dynamic. It reports the longest frame of each restart.
func BenchmarkLevelSwap(b *testing.B) {
	for _, cubes := range []int{250, 1000, 4000, 16000} {
		b.Run(fmt.Sprint(cubes), func(b *testing.B) {
			var text strings.Builder
			text.WriteString(`{"format": "cairn-scene", "version": 2, "entities": [{"position": [0, -0.5, 0], "scale": [900, 1, 900], "components": {"look": {}, "collider": {}}}`)
			for i := range cubes {
				fmt.Fprintf(&text, `, {"position": [%d, 0.5, %d], "components": {"look": {}, "collider": {}%s}}`, i%128*2, i/128*2, []string{"", `, "rigid_body": {}`}[i%2])
			}
			g := gametest.New(b, level.Game(engine.Config{
				Builtin: fstest.MapFS{"cubes.json": {Data: []byte(text.String() + "]}")}}, SceneFile: "cubes.json",
				Features: []engine.Feature{bodies.Feature(), mechanics.Feature()}, Options: engine.Options{Streaming: true},
			}))
			g.Run(0.05)
			levels, hitches := level.Of(g.Scene), time.Duration(0)
			for b.Loop() {
				var longest time.Duration
				for levels.Restart(); levels.Loading() || levels.Time() < 0.03; {
					began := time.Now()
					g.Frame()
					longest = max(longest, time.Since(began))
				}
				hitches += longest
			}
			b.ReportMetric(hitches.Seconds()*1000/float64(b.N), "ms/hitch")
		})
	}
}
