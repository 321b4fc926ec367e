package animation

import (
	"math"

	"github.com/cairn/cairn/common/anim"
)

// timedPlayback is a playback together with the moment at which it started.
type timedPlayback struct {
	anim.Playback
	startTime  float32 // The clip was at this time when the playback started.
	startClock float64 // The scene's clock was at this time when the playback started.
}

func startPlayback(p anim.Playback, clock float64) timedPlayback {
	return timedPlayback{p, p.Time, clock}
}

// at returns the clip, or nil for the rest pose, and the time that the clip has reached.
func (t *timedPlayback) at(rig *anim.Rig, clock float64) (*anim.Clip, float32) {
	clip := rig.Clip(t.Clip)
	if clip == nil || clip.Duration == 0 {
		return clip, 0
	}
	seconds, duration := float64(t.startTime), float64(clip.Duration)
	if !t.Paused {
		seconds += float64(t.Speed) * (clock - t.startClock)
	}
	if t.Loop && seconds != duration { // The exact end does not wrap, so that the time slider can reach the last keyframe.
		seconds -= duration * math.Floor(seconds/duration)
	}
	return clip, float32(min(max(seconds, 0), duration))
}

// playhead is the component that tracks the progress of an Animator. It is never saved.
type playhead struct {
	current, previous timedPlayback
	fadeEnd           float64 // At this clock time, the cross-fade from previous to current ends.
}

// sync starts a new playback if the animator's fields have changed. A new clip fades
// in, a new Time is a jump, and any other change continues from the current time.
func (p *playhead) sync(a *Animator, clock float64) {
	if a.Playback == p.current.Playback {
		return
	}
	next := startPlayback(a.Playback, clock)
	if a.Clip != p.current.Clip {
		p.previous, p.fadeEnd = p.current, clock+float64(a.Fade)
	} else if a.Time == p.current.Time {
		_, next.startTime = p.current.at(a.Rig.Value, clock)
		if a.Paused { // Store the time, so that a paused figure is saved in the pose that it shows.
			a.Time, next.Time = next.startTime, next.startTime
		}
	}
	p.current = next
}

// pose computes the current pose in scratch[0], and returns it. A clip that is fading out uses scratch[1].
func (p *playhead) pose(rig *anim.Rig, clock float64, scratch *[2]anim.Pose) *anim.Pose {
	pose, old := &scratch[0], &scratch[1]
	clip, seconds := p.current.at(rig, clock)
	rig.Sample(pose, clip, seconds)
	if remaining := float32(p.fadeEnd - clock); remaining > 0 {
		clip, seconds = p.previous.at(rig, clock)
		rig.Sample(old, clip, seconds)
		pose.Blend(old, remaining/max(p.current.Fade, remaining))
	}
	rig.Place(pose)
	return pose
}
