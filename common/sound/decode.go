package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
)

const lowestRate, highestRate = 1000, 768000

// format describes a section of a file. A file that was joined from others has several sections.
type format struct {
	rate     int
	channels []position
	promised int // the number of samples in each channel, or 0 if that is not known
}

// sink takes a sound as it is decoded: in stereo, but at each section's own rate. An error ends the decoding.
type sink interface {
	begin(format) error
	add(samples [][2]float32) error // It may change the samples, but must not keep them.
}

// decoding is one pass through a file.
type decoding struct {
	format
	out        sink
	stereo     [][2]float32 // scratch memory
	seconds    float64      // This much has been decoded.
	incomplete bool         // some of the sound is missing from the file
}

// decodeInto reads a file from start to end. The warning and the error are lines that start with name.
func decodeInto(out sink, name string, file *io.SectionReader) (warning string, err error) {
	d := decoding{out: out}
	switch err := d.read(source{file}); {
	case err != nil:
		return "", fmt.Errorf("%s: %w", name, err)
	case d.seconds == 0 && d.incomplete:
		return "", fmt.Errorf("%s: the file is cut short or damaged, and none of it can be played", name)
	case d.seconds == 0:
		return "", fmt.Errorf("%s: the file holds no sound", name)
	case d.incomplete:
		return fmt.Sprintf("%s: the file is cut short or damaged, and only %.2f s of it can be played", name, d.seconds), nil
	}
	return "", nil
}

func (d *decoding) read(file source) error {
	body := skipID3(file)
	switch has := body.has; {
	case (has(0, "RIFF") || has(0, "RIFX") || has(0, "RF64")) && has(8, "WAVE"):
		return d.readWAV(body)
	case has(0, "fLaC"):
		return d.readSndfile("FLAC", body, flacLayout(body))
	case has(0, "OggS"):
		return d.readOgg(body)
	case has(4, "ftyp"), has(0, "\xff\xf1"), has(0, "\xff\xf9"):
		return errors.New("this is MP4 or AAC, which cannot be played: convert it to Ogg or FLAC")
	case body.Size() < file.Size(), startsMPEGFrame(bytes.TrimLeft(body.peek(0, readBytes), "\x00")):
		return d.readMP3(body)
	}
	return errors.New("this is not WAV, FLAC, Ogg Vorbis, Opus or MP3, or its start is missing")
}

// begin starts a section.
func (d *decoding) begin(f format) error {
	if f.rate < lowestRate || f.rate > highestRate {
		return fmt.Errorf("a sample rate of %d Hz cannot be played", f.rate)
	}
	d.format = f
	return d.out.begin(f)
}

// add takes more samples of the section, in which the channels take turns.
func (d *decoding) add(samples []float32) error {
	for _, sample := range samples {
		if math.IsNaN(float64(sample)) || math.IsInf(float64(sample), 0) {
			return errors.New("the sound is damaged: it has a sample that is not a finite number")
		}
	}
	d.stereo = appendStereo(d.stereo[:0], samples, d.channels)
	d.seconds += float64(len(d.stereo)) / float64(d.rate)
	return d.out.add(d.stereo)
}
