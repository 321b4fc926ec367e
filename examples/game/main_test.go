//go:build project

package main

import (
	"testing"

	"github.com/cairn/cairn/common/gametest"
	game "github.com/cairn/cairn/steps/19-game/pilgrimage"
)

// When the level changes, play it again with: go run . -record-input testdata/morning.replay
func TestTheLevelCanBeFinished(t *testing.T) {
	run := gametest.New(t, config())
	run.Replay("testdata/morning.replay")
	if g := gametest.Find[*game.Game](run); g.Page != game.Ending || g.Score != 100 {
		t.Errorf("the replay should reach the ending with 100 points, and stops on page %d with %d", g.Page, g.Score)
	}
}
