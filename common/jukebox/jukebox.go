// Package jukebox has the sounds that a game starts from its code: music that
// streams, one-shot sounds, and the volume of each group. The scene needs the audio feature.
//
//	jukebox.Music(s, "assets/theme.ogg")
//	jukebox.Play(s, "assets/step.wav").At(position)
//	jukebox.SetVolume(s, "music", 0.5)
//
// None of these belongs to an entity, so all go on through a change of level. The manual's page is docs/effects.md.
package jukebox

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/sound"
)

// Listener returns how loud a sound at a position is in each ear. It gets no louder within near metres, and is silent beyond far.
type Listener func(position mgl32.Vec3, near, far float32) sound.Levels

// jukebox is the package's state in one scene.
type jukebox struct {
	scene    *engine.Scene
	listener Listener // This is nil without the audio feature.
	volumes  map[string]float32
	files    map[asset.ID]*engine.File // Every file that a shot has used stays loaded.
	shots    []*Shot
	music
}

// Install is for the audio feature. It returns the function that the feature must call once a frame, before it starts voices of its own.
func Install(s *engine.Scene, listener Listener) func(out *sound.Mixer, dt float32) {
	j := newJukebox(s)
	j.listener = listener
	return j.update
}

func newJukebox(s *engine.Scene) *jukebox {
	j := &jukebox{scene: s, volumes: map[string]float32{}, files: map[asset.ID]*engine.File{}}
	engine.Provide(s, j)
	s.Document.OnStop(func() {
		j.silence()
		j.wanted = j.opening
	})
	s.OnClose(func() {
		j.silence()
		for _, file := range j.files {
			file.Release()
		}
	})
	return j
}

func of(s *engine.Scene) *jukebox {
	if j, ok := engine.Find[*jukebox](s); ok {
		return j
	}
	notice.Warn("there is no sound, since audio.Feature() is not among the features, or comes after one that plays a sound as it is installed")
	return newJukebox(s)
}

// SetVolume sets the volume of a group: "master", "music", "effects", or a name of the game's own. It
// runs from 0 to 4, starts at 1, and changes without a click. It is cheap enough to call in every frame.
func SetVolume(s *engine.Scene, group string, volume float32) { of(s).volumes[group] = volume }

// Volume returns what [SetVolume] has set.
func Volume(s *engine.Scene, group string) float32 {
	if volume, ok := of(s).volumes[group]; ok {
		return volume
	}
	return 1
}

func (j *jukebox) update(out *sound.Mixer, dt float32) {
	if !j.scene.Muted {
		for group, volume := range j.volumes {
			out.SetVolume(group, volume)
		}
	}
	j.updateMusic(out)
	j.updateShots(out, dt)
}

// level is 1 if the scene is to be heard, and otherwise 0.
func (j *jukebox) level() float32 {
	if j.scene.Muted || !j.scene.Enabled("sound") {
		return 0
	}
	return 1
}

func (j *jukebox) silence() {
	j.track.FadeOut(0)
	j.track, j.playing = nil, nil
	for _, shot := range j.shots {
		shot.Stop()
	}
}
