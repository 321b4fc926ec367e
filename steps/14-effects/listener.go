package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/sound"
)

// Sound is the component that plays a file from where its entity is. It holds one use of the handle.
type Sound struct {
	File *File
	Tone

	clip  *sound.Clip // what voice is playing
	voice *sound.Voice
}

// Sound returns a component that plays the file at a path.
func (a *Assets) Sound(path string, tone Tone) Component {
	return With(Sound{File: a.File(path), Tone: tone})
}

// Tone is how a sound is played, and how far it carries.
type Tone struct {
	Volume     float32 `range:"0,4"`
	Pitch      float32 `range:"0.1,10"`
	Near       float32 `range:"0.01,1000"`  // metres within which it gets no louder
	Far        float32 `range:"0.01,10000"` // and beyond which it is silent
	Loop       bool
	Everywhere bool // as music is: it has no place, and keeps its stereo
}

var plainTone = Tone{Volume: 1, Pitch: 1, Near: 4, Far: 100}

// widestPan leaves a little for the far ear, as a head does.
const widestPan = 0.8

// Levels returns how loud a sound at a position is in each ear of a camera.
func (t *Tone) Levels(position mgl32.Vec3, listener *Camera) sound.Levels {
	if t.Everywhere {
		return sound.Levels{t.Volume, t.Volume}
	}
	offset := position.Sub(listener.Position)
	distance := max(offset.Len(), 1e-6)
	// Pressure falls as 1/distance. That never reaches zero, so the last quarter of the way fades it out.
	level := t.Volume * min(t.Near/distance, 1) * mgl32.Clamp(4*(1-distance/t.Far), 0, 1)

	// Loudness goes by power, and cos² + sin² is 1: the sound moves across without a dip in the middle.
	pan := widestPan * offset.Dot(listener.Right()) / distance
	angle := (pan + 1) * math.Pi / 4
	return sound.Levels{level * geom.Cos(angle), level * geom.Sin(angle)}
}

// listenerSystem starts each sound whose file has arrived or changed, and sets the levels of all by where they are from the camera.
func listenerSystem(app *App, dt float32) {
	world := app.Scene.Entities
	for id, s := range entity.TableOf[Sound](world).All() {
		levels := s.Levels(world.Matrix(id).Col(3).Vec3(), &app.Camera)
		if file := s.File.Value; file != nil && file.Sound != nil && file.Sound != s.clip && !offFlag["sound"] {
			s.voice.Stop()
			s.clip, s.voice = file.Sound, app.Speaker.Play(file.Sound, sound.Manner{Levels: levels, Pitch: s.Pitch, Loop: s.Loop, Mono: !s.Everywhere})
		}
		s.voice.SetLevels(levels)
	}
	app.Speaker.SetPaused(app.Document.PlayState() == edit.Paused)
	app.Speaker.Advance(dt)
}
