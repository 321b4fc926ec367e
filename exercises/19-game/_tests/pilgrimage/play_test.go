package pilgrimage

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/gametest"
	"github.com/cairn/cairn/common/hud"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/islands"
	"github.com/cairn/cairn/common/level"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/steps/11-animation/animation"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/14-effects/audio"
	"github.com/cairn/cairn/steps/14-effects/particles"
)

// trial is the learner's game with the step's own levels, so the learner is free to edit their copies.
type trial struct {
	*gametest.Game
	rules *Game
	world *mechanics.World
	step  string // This is the real step's folder.
}

func newTrial(t *testing.T) trial {
	c, err := course.Find(".")
	require.NoError(t, err)
	step := c.Abs("steps/19-game")
	g := gametest.New(t, level.Game(engine.Config{
		Builtin: engine.JoinFiles(courtyard.Files(), islands.Files(), os.DirFS(step+"/assets")),
		Features: []engine.Feature{
			animation.Feature(), bodies.Feature(), mechanics.Feature(), particles.Feature(), audio.Feature(), hud.Feature(),
			Feature("levels/morning.json", "levels/sunset.json", "levels/night.json"),
		},
	}))
	return trial{g, gametest.Find[*Game](g), mechanics.Of(g.Scene), step}
}

// inFirstLevel waits at the title, if there is one yet, and chooses "New game". The level is then less than a second old.
func inFirstLevel(t *testing.T) trial {
	g := newTrial(t)
	if g.Run(0.1); g.rules.Pilgrim == entity.None {
		g.Run(4)
		g.Press(input.KeyEnter)
	}
	g.Run(0.3)
	require.NotEqual(t, entity.None, g.rules.Pilgrim, "The first level should have begun, with the pilgrim in it.")
	return g
}

func (g trial) find(name string) entity.ID {
	for id, has := range entity.TableOf[edit.Name](g.Entities).All() {
		if string(*has) == name {
			return id
		}
	}
	return entity.None
}

func (g trial) standAt(name string) {
	g.world.Teleport(g.rules.Pilgrim, g.world.Position(g.find(name)))
	g.Run(0.1)
}

func TestEveryPressJumps(t *testing.T) {
	g := inFirstLevel(t)
	g.FrameRate = 240
	jumps := 0
	for frames := range 8 { // The presses fall at different times between two fixed steps.
		g.RunUntil(2, func() bool { return g.world.Grounded(g.rules.Pilgrim) })
		for range 24 + frames {
			g.Frame()
		}
		g.Press(input.KeySpace)
		if g.Run(0.2); !g.world.Grounded(g.rules.Pilgrim) {
			jumps++
		}
	}
	if jumps != 8 {
		t.Errorf("At 240 frames a second, Space was pressed 8 times, and the pilgrim jumped %d times.", jumps)
	}
}

func TestAGemCountsOnce(t *testing.T) {
	g := inFirstLevel(t)
	g.standAt("Gem")
	g.Run(0.5)
	if g.rules.Score != 10 {
		t.Errorf("After one gem the score should be 10, and is %d.", g.rules.Score)
	}
}

func TestADoorFollowsItsPlate(t *testing.T) {
	g := inFirstLevel(t)
	door := g.find("Door")
	shut := g.world.Position(door).Y()
	g.standAt("Plate")
	g.Run(2)
	assert.Less(t, g.world.Position(door).Y(), shut-4, "The door should sink while the pilgrim stands on the plate.")
	g.standAt("Player start")
	g.Run(3)
	assert.InDelta(t, shut, g.world.Position(door).Y(), 0.01, "The door should close when the plate is left.")
}

func TestAPlatformKeepsTheLevelsTime(t *testing.T) {
	g := inFirstLevel(t)
	lift, levels := g.find("Lift"), level.Of(g.Scene)
	p := *entity.TableOf[Platform](g.Entities).Get(lift)
	for _, at := range []struct{ seconds, fraction float32 }{{p.Rest, 0}, {p.Rest + p.Seconds/2, 0.5}, {p.Rest + p.Seconds, 1}, {2 * (p.Rest + p.Seconds), 0}} {
		g.RunUntil(20, func() bool { return levels.Time() >= at.seconds })
		offset := g.Entities.Local(lift).Position.Sub(edit.Rest(g.Entities, lift).Position)
		if want := p.Travel.Mul(at.fraction); offset.Sub(want).Len() > 0.3 {
			t.Fatalf("When the level is %.1f s old, the lift should have risen by %.1f m. It has risen by %.1f m.", at.seconds, want.Y(), offset.Y())
		}
	}
}

func TestRestartingTakesBackThePoints(t *testing.T) {
	g := inFirstLevel(t)
	g.standAt("Gem")
	for _, key := range []input.Key{input.KeyEscape, input.KeyDown, input.KeyEnter} {
		g.Press(key)
		g.Run(0.1)
	}
	require.NotEqual(t, entity.None, g.find("Gem"), "The pause menu's second button should restart the level, and bring its gems back.")
	if g.rules.Score != 0 {
		t.Errorf("After a restart of the first level the score should be 0, and is %d.", g.rules.Score)
	}
}

func TestTheReplayReachesTheLastLevel(t *testing.T) {
	g := newTrial(t)
	g.FrameRate = 1
	g.Replay(g.step + "/pilgrimage/testdata/pilgrimage.replay")
	if p := g.rules.Progress; p.Level != "levels/night.json" || p.Falls > 0 {
		t.Errorf("The replay should end in levels/night.json with no falls. It ended in %q with %d.", p.Level, p.Falls)
	}
}
