package sound

import (
	"io/fs"
	"math"
)

// TrackOptions say how a track is played.
type TrackOptions struct {
	Level  float32
	FadeIn float32 // seconds
	Loop   bool
}

// Track is a file that is decoded as it plays, in the group [Music]. Its methods do nothing once it has ended, or if it is nil.
type Track struct {
	mixer *Mixer
	group *group
	feed  *feed
	block [][2]float32 // The mix has reached block[at].
	at    int

	level, wanted  float32
	fade, fadeStep float64 // The fade runs from 0, which is silent, to 1, and changes by its step with each sample.
}

// PlayTrack starts a track, and returns at once. Open is called on another goroutine.
// What is wrong with the file is given as a notice that starts with name.
func (m *Mixer) PlayTrack(name string, open func() (fs.File, error), options TrackOptions) *Track {
	t := &Track{mixer: m, feed: startFeed(name, open, options.Loop), wanted: Levels{options.Level}.finite()[0], fadeStep: fadeStep(options.FadeIn)}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	t.group = m.group(Music)
	t.level = t.wanted * m.gain(t.group)
	m.tracks = append(m.tracks, t)
	return t
}

// fadeStep returns how far a fade of some seconds goes with each sample.
func fadeStep(seconds float32) float64 {
	const longest = 3600
	if seconds > 0 {
		return 1 / (min(float64(seconds), longest) * Rate)
	}
	return 1
}

// SetLevel takes the track to a new level within a few milliseconds.
func (t *Track) SetLevel(level float32) {
	if t != nil {
		t.mixer.mutex.Lock()
		defer t.mixer.mutex.Unlock()
		t.wanted = Levels{level}.finite()[0]
	}
}

// FadeOut ends the track within some seconds. It takes a few milliseconds at least, since a jump would click.
func (t *Track) FadeOut(seconds float32) {
	const shortest = 0.01
	if t != nil {
		t.mixer.mutex.Lock()
		defer t.mixer.mutex.Unlock()
		t.fadeStep = min(t.fadeStep, -min(fadeStep(seconds), fadeStep(shortest)))
	}
}

// Playing reports whether the track has yet to end.
func (t *Track) Playing() bool {
	if t == nil {
		return false
	}
	t.mixer.mutex.Lock()
	defer t.mixer.mutex.Unlock()
	return t.feed != nil
}

// CloseTracks ends every track at once, and so lets go of their files and goroutines.
func (m *Mixer) CloseTracks() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, t := range m.tracks {
		t.end()
	}
	m.tracks = nil
}

func (t *Track) end() {
	close(t.feed.stop)
	t.feed, t.block = nil, nil
}

// addTo reports whether there is more to come. If the decoder is late, the track leaves a gap and loses nothing.
func (t *Track) addTo(mix [][2]float64) bool {
	wanted := t.wanted * t.mixer.gain(t.group)
	for i := range mix {
		if t.fadeStep < 0 && t.fade == 0 || t.at == len(t.block) && !t.nextBlock() {
			t.end()
			return false
		}
		if t.block == nil {
			break
		}
		t.level, t.fade = ease(t.level, wanted), min(max(t.fade+t.fadeStep, 0), 1)
		gain := float64(t.level)
		if t.fade < 1 { // One track's sine and the other's cosine keep the power constant through a cross-fade.
			gain *= math.Sin(t.fade * math.Pi / 2)
		}
		mix[i][0] += gain * float64(t.block[t.at][0])
		mix[i][1] += gain * float64(t.block[t.at][1])
		t.at++
	}
	return true
}

// nextBlock swaps the block for the next, or for nil if that is not ready. It reports false at the end of the file.
func (t *Track) nextBlock() (more bool) {
	if t.block != nil {
		t.feed.empty <- t.block[:0]
	}
	t.block, t.at = nil, 0
	if t.mixer.Offline {
		t.block, more = <-t.feed.full
		return more
	}
	select {
	case t.block, more = <-t.feed.full:
		return more
	default:
		return true
	}
}
