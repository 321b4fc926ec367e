package editor

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/importer"
)

func TestTheAnimationPanel(t *testing.T) {
	r := newRig(t)
	m, err := importer.Read(courtyard.Files(), courtyard.Pilgrim)
	require.NoError(t, err)
	shown := anim.State{Seconds: 0.25, Pose: &anim.Pose{}, ToWorld: mgl32.Translate3D(0, -0.52, 0)} // its hips are at the origin
	shown.Rig, err = anim.NewRig("", m)
	require.NoError(t, err)
	shown.Rig.Sample(shown.Pose, nil, 0)
	shown.Rig.Place(shown.Pose)

	kind := edit.Register(r.Document, "playback", anim.Play("walk"))
	r.AttachAnimation(func(id entity.ID) (a anim.State, ok bool) {
		a = shown
		a.Playback, ok = kind.Get(id)
		return a, ok
	}, func(id entity.ID, p anim.Playback) { kind.Set(id, p) })
	figure := r.spawn(entity.None, "Figure", geom.Identity())
	entity.TableOf[anim.Playback](r.world).Set(figure, anim.Play("walk"))
	r.Document.Select(r.spawn(figure, "Hand", geom.Identity()))
	r.Layer.Show("Animation")
	now := func() anim.Playback { return *entity.TableOf[anim.Playback](r.world).Get(figure) }

	r.click("clip/idle", "button/Pause")
	want := anim.Play("idle")
	want.Paused, want.Time = true, 0.25
	assert.Equal(t, want, now())

	scrubber := r.at("field/Scrubber")
	r.drag(scrubber, scrubber.Add(mgl32.Vec2{40, 0}), scrubber.Add(mgl32.Vec2{2000, 0}))
	assert.EqualValues(t, 4, now().Time, "the end of the clip")
	r.Document.Undo()
	assert.Equal(t, want, now(), "a drag is one step")

	_, drawn := r.find("joint/0")
	assert.False(t, drawn)
	r.click("button/Skeleton")
	assert.InDelta(t, 0, r.at("joint/0").Sub(mgl32.Vec2{width / 2, height / 2}).Len(), 1)
}
