package audio

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/sound"
	"github.com/cairn/cairn/common/speaker"
)

// PlayOptions say how a sound is played, and how far it carries.
type PlayOptions struct {
	Volume     float32 `range:"0,4"`
	Pitch      float32 `range:"0.1,10"`
	Near       float32 `range:"0.01,1000"`  // Within this many metres the sound gets no louder.
	Far        float32 `range:"0.01,10000"` // Beyond this many metres the sound is silent.
	Loop       bool
	Everywhere bool // The sound has no position, and keeps its stereo channels, as music does.

	Group       string // The player sets one volume for each group.
	DuringPause bool
}

// DefaultOptions returns the options of a sound that is played once, as it was recorded.
func DefaultOptions() PlayOptions {
	return PlayOptions{Volume: 1, Pitch: 1, Near: 4, Far: 100, Group: sound.Effects}
}

// widestPan is less than 1, because a real sound at one side still reaches the far ear.
const widestPan = 0.8

// Levels returns how loud a sound at a position is in each ear of a camera.
func (o *PlayOptions) Levels(position mgl32.Vec3, listener *render.Camera) sound.Levels {
	if o.Everywhere {
		return sound.Levels{o.Volume, o.Volume}
	}
	offset := position.Sub(listener.Position)
	distance := max(offset.Len(), 1e-6)
	// Sound pressure falls as 1/distance, which never reaches 0. So the last quarter of the way to Far also fades out.
	level := o.Volume * min(o.Near/distance, 1) * mgl32.Clamp(4*(1-distance/o.Far), 0, 1)

	// Constant-power panning. Power is the square of the level, and cos² + sin² is 1 at every angle.
	pan := widestPan * offset.Dot(listener.Right()) / distance
	angle := (pan + 1) * math.Pi / 4
	return sound.Levels{level * geom.Cos(angle), level * geom.Sin(angle)}
}

// mix runs once a frame. It starts each sound whose file has loaded or changed, and updates every sound's levels.
func mix(s *engine.Scene, out *speaker.Speaker, dt float32) {
	for id, playing := range entity.TableOf[Sound](s.Entities).All() {
		levels := playing.Levels(s.Entities.Matrix(id).Col(3).Vec3(), &s.Camera)
		if s.Muted {
			levels = sound.Levels{}
		}
		if clip := asset.ValueOf[*sound.Clip](playing.file.Value); clip != nil && clip != playing.clip && s.Enabled("sound") {
			playing.voice.Stop()
			playing.clip = clip
			playing.voice = out.Play(clip, sound.PlayOptions{
				Levels: levels, Pitch: playing.Pitch, Loop: playing.Loop, Mono: !playing.Everywhere, Group: playing.Group, DuringPause: playing.DuringPause,
			})
		}
		playing.voice.SetLevels(levels)
	}
	if !s.Muted {
		out.SetPaused(s.Paused())
		out.Advance(dt)
	}
}
