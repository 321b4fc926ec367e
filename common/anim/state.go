package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
)

// State is how far an animated entity has got, for an editor to show.
type State struct {
	Rig      *Rig
	Playback Playback // as it is saved
	Seconds  float32  // how far into its clip it has got

	Pose    *Pose      // as it is drawn, with its matrices; nil if it has no skeleton to show
	ToWorld mgl32.Mat4 // from the space of those
}

// Player plays the clips of a scene. An editor gives it a panel.
type Player interface {
	// State reports false for an entity that is not animated.
	State(id entity.ID) (State, bool)
	// SetPlayback makes an edit that can be undone.
	SetPlayback(id entity.ID, playback Playback)
}
