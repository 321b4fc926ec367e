package procedural

import (
	"math"

	"github.com/cairn/cairn/internal/base/wav"
)

// Music is stored in µ-law at a low rate, which takes a quarter of the room of the other sounds. No note has overtones above half that rate.
const musicRate = 12000 // samples a second

// tune is a piece in three-four time. Its notes are semitones above middle C.
type tune struct {
	beat   float64  // seconds
	chords [][3]int // one for each bar
	melody [][3]int // a note for each beat of each bar
}

const rest = -100

var (
	dayTune = tune{
		beat: 0.54,
		chords: [][3]int{
			{0, 7, 16}, {-1, 7, 14}, {-3, 4, 12}, {-7, 0, 9}, {0, 7, 16}, {-7, 0, 9}, {-10, -3, 5}, {-5, 2, 11},
			{-3, 4, 12}, {-8, -1, 7}, {-7, 0, 9}, {0, 7, 16}, {-10, -3, 5}, {-7, 0, 9}, {-5, 2, 12}, {-5, 2, 11},
		},
		melody: [][3]int{
			{16, rest, 19}, {19, rest, 14}, {16, 14, 12}, {9, rest, rest}, {16, rest, 19}, {21, 19, 17}, {17, 16, 12}, {14, rest, rest},
			{21, rest, 24}, {23, rest, 19}, {21, 19, 17}, {19, rest, 16}, {17, 16, 14}, {12, rest, 21}, {19, rest, rest}, {rest, 11, 14},
		},
	}
	nightTune = tune{
		beat: 0.72,
		chords: [][3]int{
			{-3, 4, 11}, {-7, 0, 9}, {-12, -5, 4}, {-5, 2, 11}, {-3, 4, 12}, {-7, 0, 9},
			{-10, -3, 5}, {-8, -1, 7}, {-7, 0, 9}, {-5, 2, 11}, {-3, 4, 12}, {-8, -1, 7},
		},
		melody: [][3]int{
			{16, rest, rest}, {12, 14, 16}, {19, rest, 16}, {14, rest, rest}, {16, rest, 21}, {21, 19, 16},
			{17, rest, 14}, {11, rest, rest}, {12, rest, 16}, {14, rest, 11}, {9, rest, rest}, {rest, rest, rest},
		},
	}
)

// pluck is a harp's string, whose higher harmonics fade first.
func pluck(t, hertz float64) (sum float64) {
	for harmonic := 1.0; harmonic <= 4; harmonic++ {
		sum += tone(t, harmonic*hertz) * math.Exp(-t*harmonic/0.7) / (harmonic * harmonic)
	}
	return sum * ramp(0, 0.006, t)
}

// celesta is a soft bell, with two tones that beat slowly against each other.
func celesta(t, hertz float64) float64 {
	return (0.7*tone(t, hertz)+0.3*tone(t, 1.003*hertz))*decay(t, 0.8) + 0.15*tone(t, 4*hertz)*decay(t, 0.12)
}

// play returns the tune as a WAV file that loops without a seam: what rings on past the end is added to the start.
func (u tune) play() []byte {
	const middleC, ringSeconds, echoLevel, peak = 261.63, 4, 0.3, 0.4
	samples := make([]float64, int(3*u.beat*float64(len(u.chords))*musicRate))
	strike := func(instrument func(t, hertz float64) float64, beat float64, note int, level float64) {
		start, echo := int(beat*u.beat*musicRate), int(1.5*u.beat*musicRate)
		for i := 0; i < ringSeconds*musicRate && note != rest; i++ {
			t := float64(i) / musicRate
			sample := level * instrument(t, middleC*math.Exp2(float64(note)/12)) * ramp(ringSeconds, ringSeconds-1, t)
			samples[(start+i)%len(samples)] += sample
			samples[(start+i+echo)%len(samples)] += echoLevel * sample
		}
	}
	for bar, chord := range u.chords {
		strike(pluck, float64(3*bar), chord[0]-12, 0.6)
		for half, voice := range []int{0, 1, 2, 1, 2, 1} {
			strike(pluck, float64(3*bar)+float64(half)/2, chord[voice], 0.3+0.08*jitter(bar, half))
		}
		for beat, note := range u.melody[bar] {
			strike(celesta, float64(3*bar+beat), note, 0.7)
		}
	}
	loudest := 0.0
	for _, sample := range samples {
		loudest = max(loudest, math.Abs(sample))
	}
	for i := range samples {
		samples[i] *= peak / loudest
	}
	return wav.MuLawFile(samples, musicRate)
}
