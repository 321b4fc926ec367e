package procedural

import (
	"math"

	"github.com/cairn/cairn/internal/base/wav"
)

const soundRate = 24000 // samples a second

// record samples a function of time, and scales it to a peak. Its last 20 ms fade out.
func record(seconds, peak float64, at func(t float64) float64) []byte {
	samples, loudest := make([]float64, int(seconds*soundRate)), 0.0
	for i := range samples {
		t := float64(i) / soundRate
		samples[i] = at(t) * ramp(seconds, seconds-0.02, t)
		loudest = max(loudest, math.Abs(samples[i]))
	}
	var data []byte
	for _, sample := range samples {
		data = wav.AppendSample(data, sample*peak/loudest)
	}
	return wav.File(data, 1, soundRate)
}

// decay is 0 before time 0, rises within a millisecond, and falls by e in so many seconds.
func decay(t, seconds float64) float64 { return ramp(0, 0.001, t) * math.Exp(-max(t, 0)/seconds) }

func tone(t, hertz float64) float64 { return math.Sin(2 * math.Pi * hertz * t) }

// hiss is noise with little in it above a frequency.
func hiss(t, hertz float64, seed int) float64 { return noise(vec3{2 * hertz * t}, seed) }

// knock is stone on stone: a thud, a few modes that die at once, and grit.
func knock(t float64) float64 {
	sum := 0.9*tone(t, 130)*decay(t, 0.035) + 0.7*hiss(t, 4000, 1)*decay(t, 0.006) + 0.12*hiss(t, 2500, 2)*decay(t, 0.05)
	for i, hertz := range []float64{610, 1090, 1730, 2680} {
		sum += 0.55 * tone(t, hertz) * decay(t, 0.022/(1+0.5*float64(i)))
	}
	return sum
}

// whoosh is a throw: breath that swells, and darkens as it leaves.
func whoosh(t float64) float64 {
	dark := ramp(0.04, 0.22, t)
	return lerp(hiss(t, 1500, 3)*tone(t, 1100), hiss(t, 500, 4)*tone(t, 450), dark) * ramp(0, 0.07, t) * ramp(0.3, 0.07, t)
}

// bell is a struck bar, whose overtones are no harmonics and fade first.
func bell(t, hertz float64) float64 {
	return tone(t, hertz)*decay(t, 0.35) + 0.3*tone(t, 2.76*hertz)*decay(t, 0.12) + 0.1*tone(t, 5.4*hertz)*decay(t, 0.04)
}

// peal rings bells one after another, at so many semitones above middle C's octave.
func peal(gap float64, semitones ...float64) func(float64) float64 {
	const c5 = 523.25 // hertz
	return func(t float64) (sum float64) {
		for i, step := range semitones {
			sum += bell(t-gap*float64(i), c5*math.Exp2(step/12))
		}
		return sum
	}
}

const crackleSeconds = 3

// crackle is a small flame: a low flutter, and pops.
func crackle(t float64) float64 {
	const pops = 26
	sum := 0.07 * hiss(t, 160, 5) * (1 + 0.5*hiss(t, 3, 6)) * ramp(0, 0.02, t)
	for i := range pops {
		if since := t - crackleSeconds*random(7, i); since > 0 && since < 0.05 {
			sum += math.Pow(random(8, i), 2) * hiss(t, 2000+3000*random(9, i), i) * decay(since, 0.003)
		}
	}
	return sum
}

func sounds() map[string][]byte {
	return map[string][]byte{
		"knock.wav":   record(0.25, 0.7, knock),
		"whoosh.wav":  record(0.3, 0.3, whoosh),
		"chime.wav":   record(1.4, 0.4, peal(0.09, 0, 7)),
		"fanfare.wav": record(2.2, 0.5, peal(0.13, 0, 4, 7, 12, 7, 16, 19)),
		"crackle.wav": record(crackleSeconds, 0.5, crackle),
	}
}
