package jukebox

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/sound"
)

const (
	usualNear, usualFar = 4, 100 // metres, as for the sound component
	longestWait         = 5      // A shot is dropped if its file has not loaded within so many seconds.
)

// Shot is a sound that plays once. It starts at the end of the frame, so the methods that
// say how it is played can follow [Play] in a chain. At, Range and Volume also work later.
type Shot struct {
	file    *engine.File
	options sound.PlayOptions
	voice   *sound.Voice
	waited  float32 // seconds
	stopped bool

	position          mgl32.Vec3 // It counts only if options.Mono is set.
	volume, near, far float32
}

// Play plays the file at a path once, in both ears alike. The file then stays loaded until the scene closes.
func Play(s *engine.Scene, path string) *Shot {
	j, shot := of(s), &Shot{volume: 1, near: usualNear, far: usualFar}
	if id := s.Assets.Library.Resolve(path); id != 0 && j.listener != nil {
		if j.files[id] == nil {
			j.files[id] = s.Assets.Files.Acquire(id)
		}
		shot.file = j.files[id]
		j.shots = append(j.shots, shot)
	}
	return shot
}

// At has the sound come from a position in the world.
func (s *Shot) At(position mgl32.Vec3) *Shot {
	s.position, s.options.Mono = position, true
	return s
}

// Range sets the metres within which the sound gets no louder, and those beyond which it is silent, in place of 4 and 100.
func (s *Shot) Range(near, far float32) *Shot {
	s.near, s.far = near, far
	return s
}

// Volume multiplies the sound.
func (s *Shot) Volume(volume float32) *Shot {
	s.volume = volume
	return s
}

// Pitch sets the speed of playing: 2 is an octave higher.
func (s *Shot) Pitch(pitch float32) *Shot {
	s.options.Pitch = pitch
	return s
}

// Group puts the sound in a volume group other than "effects".
func (s *Shot) Group(name string) *Shot {
	s.options.Group = name
	return s
}

// DuringPause lets the sound play while the game is paused, as a menu's sounds must.
func (s *Shot) DuringPause() *Shot {
	s.options.DuringPause = true
	return s
}

// Stop ends the sound early.
func (s *Shot) Stop() {
	s.stopped = true
	s.voice.Stop()
}

func (j *jukebox) updateShots(out *sound.Mixer, dt float32) {
	j.shots = slices.DeleteFunc(j.shots, func(shot *Shot) bool { return shot.stopped || !j.updateShot(shot, out, dt) })
}

// updateShot reports whether there is more to come.
func (j *jukebox) updateShot(shot *Shot, out *sound.Mixer, dt float32) bool {
	levels := sound.Levels{1, 1}
	if shot.options.Mono {
		levels = j.listener(shot.position, shot.near, shot.far)
	}
	for ear := range levels {
		levels[ear] *= shot.volume * j.level()
	}
	if shot.voice != nil {
		shot.voice.SetLevels(levels)
		return shot.voice.Playing()
	}
	if clip := asset.ValueOf[*sound.Clip](shot.file.Value); clip != nil {
		shot.options.Levels = levels
		shot.voice = out.Play(clip, shot.options)
		return true
	}
	if j.scene.Engine.Headless() { // The sound then starts in the next frame, however long its import takes.
		j.scene.Assets.Library.Wait()
	}
	first := shot.waited == 0 // However long this frame is, the file gets until the next.
	shot.waited += dt
	return first || shot.waited < longestWait
}
