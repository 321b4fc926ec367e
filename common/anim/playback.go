package anim

import "github.com/cairn/cairn/common/model"

// Playback is what to play, and how. It is plain data, to be edited and saved.
type Playback struct {
	Clip   string  // the clip's key; if it is empty, the model is at rest
	Time   float32 // seconds into the clip, at which it starts or is paused
	Speed  float32 `range:"-100,100"` // 1 is as it was made; below 0 it runs backwards
	Loop   bool    // otherwise it stops at its end
	Paused bool
	Fade   float32 `range:"0,60"` // seconds that a change to this clip takes
}

// Play returns the usual way to play a clip.
func Play(clip string) Playback { return Playback{Clip: clip, Speed: 1, Loop: true, Fade: 0.3} }

// PlayFirst is [Play] for a model's first clip, if it has any.
func PlayFirst(m *model.Model) Playback {
	if len(m.Clips) == 0 {
		return Play("")
	}
	return Play(m.Clips[0].Key)
}
