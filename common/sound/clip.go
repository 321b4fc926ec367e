// Package sound decodes WAV, FLAC, Ogg Vorbis, Opus and MP3 files with libsndfile and libmpg123,
// whole or as they play, and mixes them. It knows neither space nor any device: package speaker plays the mix.
package sound

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// Rate is the number of samples in a second of a clip, and of the mix.
const Rate = 48000

const maxMinutes = 10 // a clip is held decoded, at 23 MB a minute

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
	var whole collector
	warning, err := decodeInto(&whole, name, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	if err != nil {
		return nil, err
	}
	whole.flush()
	clip := &Clip{samples: whole.clip}
	if warning != "" {
		clip.warnings = []string{warning}
	}
	return clip, nil
}

// collector is the sink that makes a clip.
type collector struct {
	clip    [][2]float32 // the finished sections, at Rate
	section [][2]float32 // the current section, at its own rate
	format  format
}

func (c *collector) begin(f format) error {
	if f.promised > maxMinutes*60*f.rate {
		return errTooLong
	}
	c.flush()
	c.format = f
	return nil
}

func (c *collector) add(samples [][2]float32) error {
	c.section = append(c.section, samples...)
	if float64(len(c.clip))/Rate+float64(len(c.section))/float64(c.format.rate) > maxMinutes*60 {
		return errTooLong
	}
	return nil
}

// flush moves the section to the end of the clip.
func (c *collector) flush() {
	if len(c.format.channels) > 2 {
		limitPeak(c.section)
	}
	c.clip, c.section = appendResampled(c.clip, c.section, c.format.rate), nil
}
