package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/animevent"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/gametest"
	"github.com/cairn/cairn/common/input"
)

func TestTheGameCanBeWon(t *testing.T) {
	run := gametest.New(t, config())
	g := gametest.Find[*game](run)
	playThrough(t, run, g)
	assert.Equal(t, 60, g.score)
}

func playThrough(t *testing.T, run *gametest.Game, g *game) {
	walk := func(done func() bool) {
		t.Helper()
		run.Set("move", 0, 1) // These are the stick's X and Y, so the player walks away from the camera.
		require.True(t, run.RunUntil(10, done), "the player is stuck at %v", g.world.Position(g.player))
		run.Set("move", 0, 0)
	}
	walk(func() bool { return g.world.Position(g.player).Z() < -7 }) // This leads over the coin and through the door.
	run.RunUntil(10, func() bool { return g.levels.Time() > 7.5 })   // The platform is back after 8 s.
	walk(func() bool { return g.world.Position(g.player).Z() < -10 })
	run.RunUntil(10, func() bool { return g.levels.Time() > 11.5 }) // The platform carries the player across.
	walk(func() bool { return g.levels.Name() == "levels/two.json" })
	walk(func() bool { return g.won })
}

func TestARecordingWinsAtAnotherFrameRate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "win.replay")
	t.Run("record", func(t *testing.T) {
		run := gametest.New(t, config())
		recording := run.Actions.Record()
		playThrough(t, run, gametest.Find[*game](run))
		require.NoError(t, recording.Save(path))
	})
	run := gametest.New(t, config())
	run.FrameRate = 7
	run.Replay(path)
	g := gametest.Find[*game](run)
	assert.True(t, g.won)
	assert.Equal(t, 60, g.score)
}

// named returns the entity that has a name.
func named(t *testing.T, g *game, name string) entity.ID {
	t.Helper()
	for id := range g.scene.Entities.Children(entity.None) {
		if g.scene.Document.Name(id) == name {
			return id
		}
	}
	require.Failf(t, "missing entity", "nothing is named %q", name)
	return entity.None
}

func TestTheRecipesOfTheFirstLevel(t *testing.T) {
	run := gametest.New(t, config())
	g, steps := gametest.Find[*game](run), 0
	animevent.On(run.Scene, "step", func(entity.ID) { steps++ })
	run.Run(4)
	door, coin := named(t, g, "Door"), named(t, g, "Coin")
	assert.Zero(t, steps, "a standing player makes no footsteps")
	assert.InDelta(t, 1.5, g.world.Position(door).Y(), 0.01, "the door is shut")
	assert.InDelta(t, -16, g.world.Position(named(t, g, "Platform")).Z(), 0.01, "the platform is at its far end")

	run.Set("move", 0, 1)
	run.Run(2.25)
	assert.InDelta(t, 12, steps, 1, "9 m take 12 steps of 0.75 m")
	assert.Equal(t, 10, g.score)
	assert.False(t, run.Entities.Alive(coin))
	assert.InDelta(t, 4.5, g.world.Position(door).Y(), 0.01, "the door is open")

	run.Set("move", 1, 0)
	require.True(t, run.RunUntil(5, func() bool { return g.world.Position(g.player).Y() < -5 }))
	run.Set("move", 0, 0)
	run.Run(2)
	assert.InDelta(t, 0, g.world.Position(g.player).Sub(g.levels.Start().Position).Len(), 0.1, "the player has respawned")
	assert.InDelta(t, 1.5, g.world.Position(door).Y(), 0.01, "the door has shut again")

	run.Press(input.KeyEscape)
	paused := g.levels.Time()
	run.Run(1)
	assert.InDelta(t, paused, g.levels.Time(), 0)
	run.Press(input.KeyDown, input.KeyEnter) // This chooses "Restart the level".
	run.Run(0.5)
	assert.Zero(t, g.score)
	assert.True(t, run.Entities.Alive(named(t, g, "Coin")))
}

func TestTheRecipesOfTheSecondLevel(t *testing.T) {
	run := gametest.New(t, config())
	g := gametest.Find[*game](run)
	playThrough(t, run, g)
	gate := named(t, g, "Gate")
	assert.Greater(t, g.world.JointPosition(gate), float32(30), "the gate has only begun to shut")
	run.Tap("save")
	run.Run(2)
	assert.InDelta(t, 0, g.world.JointPosition(gate), 1)

	player := g.player
	run.Tap("load")
	run.Run(0.5)
	assert.Equal(t, "levels/two.json", g.levels.Name())
	assert.Equal(t, 10, g.score, "the score is the one that the level began with")
	assert.InDelta(t, 6, g.world.Position(player).Z(), 0.1)
	assert.False(t, g.won)

	crate := named(t, g, "Crate")
	run.Tap("kick")
	run.Run(0.1)
	assert.InDelta(t, 0, g.world.Velocity(crate).Len(), 0.1, "the ray misses a crate that is not ahead")
	g.camera.Yaw = 90
	run.Tap("kick")
	run.Run(0.1)
	assert.InDelta(t, 3, g.world.Velocity(crate).X(), 0.2)
}
