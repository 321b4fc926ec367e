package animation

import (
	"math"

	"github.com/cairn/cairn/common/anim"
)

// playhead is the component that says how far an Animator has got. It is worked out
// from the scene's clock, so playing a clip changes nothing that is saved.
type playhead struct {
	now, before take
	fadeEnds    float64 // the clock time at which the cross-fade from before to now ends
}

// take is a playback with a starting point: at the clock time since, its clip was at the time from.
type take struct {
	anim.Playback
	from  float32
	since float64
}

func newTake(p anim.Playback, clock float64) take { return take{p, p.Time, clock} }

// at returns the clip, or nil for the rest pose, and the time in it.
func (t *take) at(rig *anim.Rig, clock float64) (*anim.Clip, float32) {
	clip := rig.Clip(t.Clip)
	if clip == nil || clip.Duration == 0 {
		return clip, 0
	}
	seconds, duration := float64(t.from), float64(clip.Duration)
	if !t.Paused {
		seconds += float64(t.Speed) * (clock - t.since)
	}
	if t.Loop && seconds != duration { // so that the last key can be scrubbed to
		seconds -= duration * math.Floor(seconds/duration)
	}
	return clip, float32(min(max(seconds, 0), duration))
}

// follow starts a new take if the animator's fields have changed. A new clip fades
// in, a new Time is a jump, and any other change continues from the current time.
func (p *playhead) follow(a *Animator, clock float64) {
	if a.Playback == p.now.Playback {
		return
	}
	next := newTake(a.Playback, clock)
	if a.Clip != p.now.Clip {
		p.before, p.fadeEnds = p.now, clock+float64(a.Fade)
	} else if a.Time == p.now.Time {
		_, next.from = p.now.at(a.Rig.Value, clock)
		if a.Paused { // a paused figure is saved as it is seen
			a.Time, next.Time = next.from, next.from
		}
	}
	p.now = next
}

// pose works out every node's matrix in the first of two poses. The other is for the clip that is fading out.
func (p *playhead) pose(rig *anim.Rig, clock float64, poses *[2]anim.Pose) *anim.Pose {
	pose, old := &poses[0], &poses[1]
	clip, seconds := p.now.at(rig, clock)
	rig.Sample(pose, clip, seconds)
	if left := float32(p.fadeEnds - clock); left > 0 {
		clip, seconds = p.before.at(rig, clock)
		rig.Sample(old, clip, seconds)
		pose.Blend(old, left/max(p.now.Fade, left))
	}
	rig.Place(pose)
	return pose
}
