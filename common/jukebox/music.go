package jukebox

import (
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/sound"
)

const usualFade = 1.5 // seconds

// Piece is a request for music. Its methods count if they are called in the same frame as [Music].
type Piece struct {
	file asset.ID // Zero is silence.
	fade float32
	once bool
}

// music is the jukebox's one piece of music.
type music struct {
	wanted  *Piece
	opening *Piece // This was asked for while the scene was being edited, so it starts with each Play.
	playing *Piece
	track   *sound.Track
}

// Music plays the file at a path in a loop, as it is decoded. It cross-fades from any piece that is playing,
// and "" fades to silence. Asking again for the piece that is playing changes nothing.
//
// Music goes on during a pause. In the editor it is heard from Play to Stop.
func Music(s *engine.Scene, path string) *Piece {
	j, file := of(s), s.Assets.Library.Resolve(path)
	if w := j.wanted; w == nil || w.file != file || w.once && w == j.playing && !j.track.Playing() {
		j.wanted = &Piece{file: file, fade: usualFade}
	}
	if !s.Playing() {
		j.opening = j.wanted
	}
	return j.wanted
}

// Fade sets how many seconds the cross-fade to this piece takes, in place of 1.5.
func (p *Piece) Fade(seconds float32) *Piece {
	p.fade = seconds
	return p
}

// Once has the piece end in silence, and not loop.
func (p *Piece) Once() *Piece {
	p.once = true
	return p
}

func (j *jukebox) updateMusic(out *sound.Mixer) {
	if next := j.wanted; next != j.playing && j.scene.Playing() {
		options := sound.TrackOptions{Level: j.level(), Loop: !next.once}
		if j.track.Playing() { // After silence, a piece starts as it was recorded.
			options.FadeIn = next.fade
		}
		j.track.FadeOut(next.fade)
		j.playing, j.track = next, nil
		if library := j.scene.Assets.Library; next.file != 0 {
			j.track = out.PlayTrack(library.Path(next.file), library.Opener(next.file), options)
		}
	}
	j.track.SetLevel(j.level())
}
