package editor

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

func TestPlayPauseAndStop(t *testing.T) {
	type solid struct {
		Shape string `choices:"box,ball"`
	}
	r := newRig(t)
	r.AttachPlay()
	solids, id := edit.Register(r.Document, "solid", solid{"box"}), r.spawn(entity.None, "Crate", geom.Identity())
	solids.Add(id)
	r.Document.Select(id)
	shape := func() string { return entity.TableOf[solid](r.world).Get(id).Shape }

	r.click("button/Play", "field/Shape", "item/ball", "button/Pause")
	assert.Equal(t, edit.Paused, r.Document.PlayState())
	assert.Equal(t, "ball", shape())
	r.press(input.KeyP, input.Control|input.Shift)
	assert.Equal(t, edit.Playing, r.Document.PlayState())
	r.click("button/Stop")
	assert.Equal(t, "box", shape())
	for _, want := range []edit.PlayState{edit.Playing, edit.Stopped} {
		r.press(input.KeyP, input.Control)
		assert.Equal(t, want, r.Document.PlayState())
	}
}

func TestClosingAsksAboutWhatWasEditedInPlay(t *testing.T) {
	r := newRig(t)
	r.Document.Play()
	r.frames(1)
	assert.True(t, r.mayClose(), "nothing has been edited")

	r.Document.Create(entity.None, "Tower", geom.Identity())
	r.frames(1)
	for _, answer := range []string{"Cancel", "Go on"} {
		assert.False(t, r.mayClose())
		r.frames(3)
		r.click("button/" + answer)
		assert.Equal(t, answer == "Go on", r.quit)
	}
}
