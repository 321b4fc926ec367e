// Package audio plays sounds from places in the scene, as the camera hears them. Its lesson is ../README.md.
package audio

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/jukebox"
	"github.com/cairn/cairn/common/sound"
	"github.com/cairn/cairn/common/speaker"
)

// Sound is the component that plays a file from where its entity is. Make one with [Play].
type Sound struct {
	PlayOptions

	file  *engine.File
	clip  *sound.Clip // The voice is playing this clip.
	voice *sound.Voice
}

// SoundData is a [Sound] as it is saved, with the file's ID in place of the handle.
type SoundData struct {
	File asset.ID `edit:"sound"`
	PlayOptions
}

// Play returns a component that plays the file at a path.
func Play(s *engine.Scene, path string, options PlayOptions) engine.Component {
	return engine.WithNew(func() Sound { return Sound{PlayOptions: options, file: s.Assets.File(path)} })
}

// Feature returns the audio feature. With it, WAV, FLAC, Ogg, Opus and MP3 files are assets. A headless run is silent.
func Feature() engine.Feature {
	var record string
	var shared output
	return engine.Feature{
		Name: "audio", Switches: []string{"sound"},
		Decoders: []asset.Decoder{sound.Decoder()},
		Flags: func(f engine.Flags) {
			f.StringVar(&record, "record", "", "write the sound to this WAV `file` on exit, and play none")
		},
		Install: func(s *engine.Scene) error {
			register(s)
			if len(s.Windows()) > 0 {
				listen(s, &shared, speaker.Config{Silent: s.Engine.Headless() || !s.Enabled("sound"), File: record})
			} else {
				listen(s, &output{}, speaker.Config{Silent: true})
			}
			return nil
		},
	}
}

// register makes Sound a component that can be edited and saved.
func register(s *engine.Scene) {
	kind := edit.RegisterAs(s.Document, "sound", SoundData{s.Assets.Library.Resolve("builtin:chime.wav"), DefaultOptions()},
		func(playing *Sound) (SoundData, bool) { return SoundData{playing.file.Key, playing.PlayOptions}, true },
		func(data SoundData) Sound {
			return Sound{PlayOptions: data.PlayOptions, file: s.Assets.Files.Acquire(data.File)}
		})
	s.Describe(kind, engine.ComponentInfo{
		Icon: engine.SoundIcon, MenuItem: "Sound",
		Asset: sound.Kind, FromFile: func(file asset.ID) edit.Value { return kind.With(SoundData{file, DefaultOptions()}) },
	})
	entity.TableOf[Sound](s.Entities).OnDrop(func(playing *Sound) {
		playing.file.Release()
		playing.voice.Stop()
	})
}

// output is a speaker that is open for as long as any scene uses it. A program can open the audio device only once.
type output struct {
	*speaker.Speaker
	users int
}

// listen mixes the scene's sounds in each frame. It opens the speaker only
// at the start, so that a scene that fails to load overwrites no recording.
func listen(s *engine.Scene, out *output, config speaker.Config) {
	s.OnStart(func() {
		if out.users == 0 {
			var err error
			if out.Speaker, err = speaker.Open(config); err != nil {
				s.Fail(err)
				return
			}
		}
		out.users++
		s.OnClose(func() {
			if out.users--; out.users == 0 {
				s.Fail(out.Close())
			}
		})
	})
	updateJukebox := jukebox.Install(s, func(position mgl32.Vec3, near, far float32) sound.Levels {
		return (&PlayOptions{Volume: 1, Near: near, Far: far}).Levels(position, &s.Camera)
	})
	s.AddSystem(engine.BeforeDraw, func(dt float32) { updateJukebox(&out.Mixer, dt) }, func(dt float32) { mix(s, out.Speaker, dt) })
}
