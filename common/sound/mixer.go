package sound

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

const (
	maxVoices          = 64
	lowPitch, topPitch = 1.0 / 16, 16

	// easing is the share of the way to its wanted levels that a voice goes with each
	// sample: most of it in 5 ms. A jump would be heard as a click.
	easing    = 1.0 / (0.005 * Rate)
	inaudible = 1e-5
)

// Levels are what a voice is multiplied by for the left ear and the right.
type Levels [2]float32

var full = Levels{1, 1}

// finite keeps one bad number from silencing the whole mix.
func (l Levels) finite() Levels {
	if sum := float64(l[0] + l[1]); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return Levels{}
	}
	return l
}

// Manner says how a clip is played.
type Manner struct {
	Levels Levels
	Pitch  float32 // 2 is an octave higher and twice as fast; 0 counts as 1
	Loop   bool
	Mono   bool // both ears get the mean of the clip's channels, as from one point
}

// Voice is one playing of a clip. Its methods do nothing once it has ended, or if it is nil.
type Voice struct {
	mixer               *Mixer
	clip                *Clip
	at, pitch           float64 // in samples
	levels, wanted      Levels
	loop, mono, stopped bool
}

// Mixer adds up voices. Its zero value is silent and ready, and any goroutine may use it.
type Mixer struct {
	mutex  sync.Mutex
	voices []*Voice
}

// Play starts a voice. With 64 playing already, the quietest that does not loop makes way, or else the quietest.
func (m *Mixer) Play(clip *Clip, how Manner) *Voice {
	v := &Voice{mixer: m, clip: clip, pitch: 1, levels: how.Levels.finite(), wanted: how.Levels.finite(), loop: how.Loop, mono: how.Mono}
	if how.Pitch > 0 {
		v.pitch = min(max(float64(how.Pitch), lowPitch), topPitch)
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(m.voices) == maxVoices {
		least := slices.MinFunc(m.voices, func(a, b *Voice) int { return cmp.Compare(a.claim(), b.claim()) })
		m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool { return v == least })
	}
	m.voices = append(m.voices, v)
	return v
}

// claim is greater for a voice that would be missed more.
func (v *Voice) claim() float32 {
	const lasting = 1000 // more than any level
	if v.loop && !v.stopped {
		return v.wanted[0] + v.wanted[1] + lasting
	}
	return v.wanted[0] + v.wanted[1]
}

// SetLevels takes the voice to new levels within a few milliseconds.
func (v *Voice) SetLevels(levels Levels) { v.change(levels.finite(), false) }

// Stop fades the voice out as quickly, and ends it.
func (v *Voice) Stop() { v.change(Levels{}, true) }

func (v *Voice) change(levels Levels, stop bool) {
	if v == nil {
		return
	}
	v.mixer.mutex.Lock()
	defer v.mixer.mutex.Unlock()
	if !v.stopped {
		v.wanted, v.stopped = levels, stop
	}
}

// Stream fills samples with the next part of the mix, and allocates nothing. With Err, it makes a Mixer a beep.Streamer.
func (m *Mixer) Stream(samples [][2]float64) (n int, ok bool) {
	clear(samples)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool { return !v.addTo(samples) })
	return len(samples), true
}

// Err returns nil: mixing cannot fail.
func (m *Mixer) Err() error { return nil }

// addTo reports whether there is more to come.
func (v *Voice) addTo(mix [][2]float64) bool {
	samples := v.clip.samples
	length := float64(len(samples))
	for i := range mix {
		if v.at >= length {
			if !v.loop || length == 0 {
				return false
			}
			v.at = math.Mod(v.at, length)
		}
		whole := int(v.at)
		a, b, share := samples[whole], samples[(whole+1)%len(samples)], float32(v.at-float64(whole))
		now := [2]float32{a[0] + (b[0]-a[0])*share, a[1] + (b[1]-a[1])*share}
		if v.mono {
			now[0] = (now[0] + now[1]) / 2
			now[1] = now[0]
		}
		for ear := range now {
			if gap := v.wanted[ear] - v.levels[ear]; max(gap, -gap) > inaudible {
				v.levels[ear] += gap * easing
			} else {
				v.levels[ear] = v.wanted[ear] // and never a denormal, which is slow
			}
			mix[i][ear] += float64(now[ear] * v.levels[ear])
		}
		v.at += v.pitch
	}
	return !v.stopped || v.levels != Levels{}
}
