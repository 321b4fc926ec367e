package sound

import (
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

func (l Levels) sum() float32 { return l[0] + l[1] }

func (l Levels) times(gain float32) Levels { return Levels{l[0] * gain, l[1] * gain} }

// finite keeps one bad number from silencing the whole mix.
func (l Levels) finite() Levels {
	if sum := float64(l.sum()); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return Levels{}
	}
	return l
}

// PlayOptions say how a clip is played.
type PlayOptions struct {
	Levels Levels
	Pitch  float32 // 2 is an octave higher and twice as fast; 0 counts as 1
	Loop   bool
	Mono   bool // both ears get the mean of the clip's channels, as from one point

	Group       string // the volume group; "" counts as [Effects]
	DuringPause bool   // the voice goes on while the mixer is paused
}

// Voice is one playing of a clip. Its methods do nothing once it has ended, or if it is nil.
type Voice struct {
	mixer               *Mixer
	clip                *Clip
	at, pitch           float64 // in samples
	levels, wanted      Levels
	loop, mono, stopped bool
	group               *group
	duringPause, ended  bool
}

// Mixer adds up voices. Its zero value is silent and ready, and any goroutine may use it.
type Mixer struct {
	mutex  sync.Mutex
	voices []*Voice
	tracks []*Track
	groups map[string]*group
	paused bool

	// Offline makes the mix wait for a track's decoder, so that it is the same every time. It must
	// not be set if a device plays the mix, nor be changed while the mixer is in use.
	Offline bool
}

// Play starts a voice. Any number may loop, and those that are silent cost next to nothing.
// With 64 others playing already, the quietest of those makes way.
func (m *Mixer) Play(clip *Clip, options PlayOptions) *Voice {
	v := &Voice{mixer: m, clip: clip, pitch: 1, wanted: options.Levels.finite(), loop: options.Loop, mono: options.Mono, duringPause: options.DuringPause}
	if options.Pitch > 0 {
		v.pitch = min(max(float64(options.Pitch), lowPitch), topPitch)
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	v.group = m.group(options.Group)
	if !m.paused || v.duringPause { // Otherwise it waits at its start.
		v.levels = v.wanted.times(m.gain(v.group))
	}
	if !v.loop {
		m.makeRoom()
	}
	m.voices = append(m.voices, v)
	return v
}

// makeRoom spares loops, since nothing would start one again.
func (m *Mixer) makeRoom() {
	count, quietest := 0, 0
	for i, v := range m.voices {
		if v.loop {
			continue
		}
		if count++; count == 1 || v.wanted.sum() < m.voices[quietest].wanted.sum() {
			quietest = i
		}
	}
	if count == maxVoices {
		m.voices[quietest].ended = true
		m.voices = slices.Delete(m.voices, quietest, quietest+1)
	}
}

// SetPaused fades every voice out within a few milliseconds and holds it where it is, or lets all go on.
// Tracks, and voices with DuringPause, take no notice.
func (m *Mixer) SetPaused(paused bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.paused = paused
}

// SetLevels takes the voice to new levels within a few milliseconds.
func (v *Voice) SetLevels(levels Levels) { v.change(levels.finite(), false) }

// Stop fades the voice out as quickly, and ends it.
func (v *Voice) Stop() { v.change(Levels{}, true) }

// Playing reports whether the voice has yet to end.
func (v *Voice) Playing() bool {
	if v == nil {
		return false
	}
	v.mixer.mutex.Lock()
	defer v.mixer.mutex.Unlock()
	return !v.ended
}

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
	m.voices = slices.DeleteFunc(m.voices, func(v *Voice) bool {
		v.ended = !v.addTo(samples, m.gain(v.group), m.paused && !v.duringPause)
		return v.ended
	})
	m.tracks = slices.DeleteFunc(m.tracks, func(t *Track) bool { return !t.addTo(samples) })
	return len(samples), true
}

// Err returns nil: mixing cannot fail.
func (m *Mixer) Err() error { return nil }

// addTo reports whether there is more to come.
func (v *Voice) addTo(mix [][2]float64, gain float32, paused bool) bool {
	samples, wanted := v.clip.samples, v.wanted.times(gain)
	length := float64(len(samples))
	if paused {
		wanted = Levels{}
	}
	for i := range mix {
		if v.levels == wanted && wanted == (Levels{}) { // there is nothing to hear, so it only keeps time
			if !paused {
				v.at += v.pitch * float64(len(mix)-i)
			}
			return !v.stopped && (v.loop || v.at < length)
		}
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
			v.levels[ear] = ease(v.levels[ear], wanted[ear])
			mix[i][ear] += float64(now[ear] * v.levels[ear])
		}
		v.at += v.pitch
	}
	return !v.stopped || v.levels != Levels{}
}

// ease returns a level one sample later.
func ease(level, wanted float32) float32 {
	if gap := wanted - level; max(gap, -gap) > inaudible {
		return level + gap*easing
	}
	return wanted // and never a denormal, which is slow
}
