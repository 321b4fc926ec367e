// Package sound decodes WAV, FLAC, Ogg Vorbis, Opus and MP3 files with libsndfile and libmpg123,
// and mixes them. It knows neither space nor any device: package speaker plays the mix.
package sound

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
)

// Rate is the number of samples in a second of a clip, and of the mix.
const Rate = 48000

const (
	maxMinutes              = 10 // a clip is held decoded, at 23 MB a minute
	lowestRate, highestRate = 1000, 768000
)

var errTooLong = fmt.Errorf("the sound is longer than %d minutes", maxMinutes)

// Clip is a whole sound, in stereo. It never changes, so any number of voices can share it.
type Clip struct {
	samples  [][2]float32
	warnings []string
}

// Warnings returns what was wrong with the clip's file, in lines that name it.
func (c *Clip) Warnings() []string { return c.warnings }

// Seconds returns how long the clip lasts.
func (c *Clip) Seconds() float64 { return float64(len(c.samples)) / Rate }

// Supports reports whether a file's extension is that of a sound.
func Supports(name string) bool {
	return slices.Contains([]string{".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3"}, strings.ToLower(filepath.Ext(name)))
}

// Decode reads a sound file, whose format is told by its content. An error is one line that starts with name.
// Of a file that is cut short or damaged, Decode returns what can be read, with a warning.
func Decode(name string, data []byte) (*Clip, error) {
	var d decoding
	if err := d.read(data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	d.flush()
	switch {
	case len(d.clip) == 0 && d.incomplete:
		return nil, fmt.Errorf("%s: the file is cut short or damaged, and none of it can be played", name)
	case len(d.clip) == 0:
		return nil, fmt.Errorf("%s: the file holds no sound", name)
	}
	clip := &Clip{samples: d.clip}
	if d.incomplete {
		clip.warnings = []string{fmt.Sprintf("%s: the file is cut short or damaged, and only %.2f s of it can be played", name, clip.Seconds())}
	}
	return clip, nil
}

// decoding collects a clip. A file that was joined from others has several sections, each with its own rate and channels.
type decoding struct {
	clip       [][2]float32 // the finished sections, at Rate
	section    [][2]float32 // the current section, at its own rate
	rate       int
	channels   []position
	incomplete bool // some of the sound is missing from the file
}

func (d *decoding) read(data []byte) error {
	body := skipID3(data)
	has := func(at int, text string) bool { return len(body) > at && bytes.HasPrefix(body[at:], []byte(text)) }
	switch {
	case (has(0, "RIFF") || has(0, "RIFX") || has(0, "RF64")) && has(8, "WAVE"):
		return d.readWAV(body)
	case has(0, "fLaC"):
		return d.readSndfile("FLAC", body, flacLayout(body))
	case has(0, "OggS"):
		return d.readOgg(body)
	case has(4, "ftyp"), has(0, "\xff\xf1"), has(0, "\xff\xf9"):
		return errors.New("this is MP4 or AAC, which cannot be played: convert it to Ogg or FLAC")
	case len(body) < len(data), startsMPEGFrame(bytes.TrimLeft(body, "\x00")):
		return d.readMP3(body)
	}
	return errors.New("this is not WAV, FLAC, Ogg Vorbis, Opus or MP3, or its start is missing")
}

// begin starts a section.
func (d *decoding) begin(rate int, channels []position) error {
	if rate < lowestRate || rate > highestRate {
		return fmt.Errorf("a sample rate of %d Hz cannot be played", rate)
	}
	d.flush()
	d.rate, d.channels = rate, channels
	return nil
}

// add takes more samples of the section, in which the channels take turns.
func (d *decoding) add(samples []float32) error {
	for _, sample := range samples {
		if math.IsNaN(float64(sample)) || math.IsInf(float64(sample), 0) {
			return errors.New("the sound is damaged: it has a sample that is not a finite number")
		}
	}
	d.section = appendStereo(d.section, samples, d.channels)
	if float64(len(d.clip))/Rate+float64(len(d.section))/float64(d.rate) > maxMinutes*60 {
		return errTooLong
	}
	return nil
}

// flush moves the section to the end of the clip.
func (d *decoding) flush() {
	if len(d.channels) > 2 {
		limitPeak(d.section)
	}
	d.clip, d.section = appendResampled(d.clip, d.section, d.rate), nil
}
