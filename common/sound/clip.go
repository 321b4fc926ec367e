// Package sound decodes WAV, Ogg Vorbis and MP3 files, and mixes them. It knows
// neither space nor any device: package speaker plays the mix.
package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/mp3"
	"github.com/gopxl/beep/v2/vorbis"
	"github.com/gopxl/beep/v2/wav"
)

// Rate is the number of samples in a second of a clip, and of the mix.
const Rate = 48000

const (
	maxMinutes              = 10 // a clip is held decoded, at 23 MB a minute
	lowestRate, highestRate = 1000, 768000
	resampleQuality         = 4 // of beep's 1 to 64
)

// Clip is a whole sound, in stereo. It never changes, so any number of voices can share it.
type Clip struct{ samples [][2]float32 }

// Seconds returns how long the clip lasts.
func (c *Clip) Seconds() float64 { return float64(len(c.samples)) / Rate }

// Supports reports whether a file's extension is that of a sound.
func Supports(name string) bool {
	return slices.Contains([]string{".wav", ".ogg", ".mp3"}, strings.ToLower(filepath.Ext(name)))
}

// Decode reads a sound file, whose format is told by its content. An error is one line that starts with name.
func Decode(name string, data []byte) (clip *Clip, err error) {
	defer func() {
		if recover() != nil { // the decoders trust the sizes in a file
			err = errors.New("the sound is damaged")
		}
		if err != nil {
			clip, err = nil, fmt.Errorf("%s: %w", name, err)
		}
	}()
	stream, format, err := open(data)
	if err != nil {
		return nil, err
	}
	if format.SampleRate < lowestRate || format.SampleRate > highestRate {
		return nil, fmt.Errorf("a sample rate of %d Hz cannot be played", format.SampleRate)
	}
	if clip, err = readAll(stream, format.SampleRate); err == nil && format.SampleRate != Rate {
		mixer := Mixer{voices: []*Voice{{clip: clip, pitch: 1, levels: full, wanted: full}}}
		return readAll(beep.Resample(resampleQuality, format.SampleRate, Rate, beep.Take(len(clip.samples), &mixer)), Rate)
	}
	return clip, err
}

func open(data []byte) (stream beep.Streamer, format beep.Format, err error) {
	file := seekCloser{bytes.NewReader(data)}
	starts := func(text string) bool { return bytes.HasPrefix(data, []byte(text)) }
	var want string
	switch {
	case starts("RIFF"):
		want = "a whole WAV file of 8, 16 or 24-bit PCM"
		stream, format, err = wav.Decode(file)
	case starts("OggS"):
		want = "a whole Ogg Vorbis file"
		stream, format, err = vorbis.Decode(file)
	case starts("ID3"), starts("\xff"):
		want = "a whole MP3 file"
		stream, format, err = mp3.Decode(file)
	default:
		return nil, format, errors.New("this is not WAV, Ogg Vorbis or MP3")
	}
	if err != nil {
		err = fmt.Errorf("this is not %s (%w)", want, err)
	}
	return stream, format, err
}

// seekCloser lets a decoder find the length of a file in memory.
type seekCloser struct{ io.ReadSeeker }

func (seekCloser) Close() error { return nil }

func readAll(stream beep.Streamer, rate beep.SampleRate) (*Clip, error) {
	clip, block := &Clip{}, make([][2]float64, 4096)
	for {
		n, more := stream.Stream(block)
		for _, sample := range block[:n] {
			clip.samples = append(clip.samples, [2]float32{float32(sample[0]), float32(sample[1])})
		}
		switch {
		case stream.Err() != nil:
			return nil, fmt.Errorf("the sound is damaged or cut short (%w)", stream.Err())
		case more && n == 0: // the header promised more
			return nil, errors.New("the sound is cut short")
		case len(clip.samples) > maxMinutes*60*int(rate):
			return nil, fmt.Errorf("the sound is longer than %d minutes", maxMinutes)
		case !more && len(clip.samples) == 0:
			return nil, errors.New("the file holds no sound")
		case !more:
			return clip, nil
		}
	}
}
