package editor

import (
	"fmt"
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
	r.click("button/Stop", "button/Cancel")
	assert.Equal(t, edit.Playing, r.Document.PlayState())
	r.click("button/Stop", "button/Discard")
	assert.Equal(t, "box", shape())
	for _, want := range []edit.PlayState{edit.Playing, edit.Stopped} {
		r.press(input.KeyP, input.Control)
		assert.Equal(t, want, r.Document.PlayState())
	}

	r.click("button/Play", "field/Shape", "item/ball")
	r.press(input.KeyP, input.Control)
	r.click("button/Keep")
	assert.Equal(t, edit.Stopped, r.Document.PlayState())
	assert.Equal(t, "ball", shape())
}

func TestAGamesEscapeAsksBeforeItStops(t *testing.T) {
	for _, hidden := range []bool{false, true} {
		t.Run(fmt.Sprint("hidden ", hidden), func(t *testing.T) {
			r, stops := newRig(t), 0
			r.Document.Play()
			r.Document.Create(entity.None, "Tower", geom.Identity())
			r.Layer.SetHidden(hidden)
			r.frames(2)
			r.game = func() {
				if r.Layer.SceneInput().Pressed(input.KeyEscape) {
					r.Document.RequestStop(func() { stops++ })
				}
			}
			r.press(input.KeyEscape, 0)
			r.at("button/Keep")
			r.press(input.KeyEscape, 0)
			assert.Nil(t, r.files.leavingPlay.then, "A second Escape cancels.")
			assert.Equal(t, hidden, r.Layer.Hidden())
			assert.Zero(t, stops)

			r.press(input.KeyEscape, 0)
			r.click("button/Keep")
			assert.Equal(t, []int{1, 1}, []int{stops, r.world.Len()})
			assert.True(t, r.Document.Dirty())
		})
	}
}

func TestEditsKeptOnClosingAreOfferedForSaving(t *testing.T) {
	r := newRig(t)
	r.Document.Play()
	r.Document.Create(entity.None, "Tower", geom.Identity())
	r.frames(1)
	assert.False(t, r.mayClose())
	r.frames(3)
	r.click("button/Keep")
	assert.False(t, r.quit)
	r.at("button/Don't save")
}

func TestClosingAsksAboutWhatWasEditedInPlay(t *testing.T) {
	r := newRig(t)
	r.Document.Play()
	r.frames(1)
	assert.True(t, r.mayClose(), "nothing has been edited")

	r.Document.Create(entity.None, "Tower", geom.Identity())
	r.frames(1)
	for _, answer := range []string{"Cancel", "Discard"} {
		assert.False(t, r.mayClose())
		r.frames(3)
		r.click("button/" + answer)
		assert.Equal(t, answer == "Discard", r.quit)
	}
}
