package anim

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/model"
)

// Clip is one animation, ready to be sampled.
type Clip struct {
	Key      string
	Duration float32 // seconds, up to its last key; 0 for a still pose

	timelines []timeline
}

// timeline is a run of tracks with the same key times, so that one search serves them all.
type timeline struct {
	times  []float32
	tracks []track
}

// track is a channel, with a rig's numbers.
type track struct {
	property      model.Property
	interpolation model.Interpolation
	target        int // a node, or the first of its weights
	width         int // numbers in one value

	values    []float32    // three values to a key for a spline: in, value, out
	rotations []mgl32.Quat // in their place for a rotation that is no spline; each of length 1
}

func (b *builder) addClip(source *model.Clip) {
	clip := &Clip{Key: source.Key}
	for _, channel := range source.Channels {
		t, ok := b.newTrack(channel)
		if !ok {
			continue
		}
		if n := len(clip.timelines); n == 0 || !slices.Equal(clip.timelines[n-1].times, channel.Times) {
			clip.timelines = append(clip.timelines, timeline{times: channel.Times})
		}
		line := &clip.timelines[len(clip.timelines)-1]
		line.tracks, clip.Duration = append(line.tracks, t), max(clip.Duration, slices.Max(channel.Times))
	}
	b.Clips = append(b.Clips, clip)
}

// newTrack reports false for a channel that lacks a whole value for each key.
func (b *builder) newTrack(channel model.Channel) (track, bool) {
	node := &b.model.Nodes[channel.Node]
	t := track{property: channel.Property, interpolation: channel.Interpolation, target: b.nodes[channel.Node], width: 3, values: channel.Values}
	switch t.property {
	case model.Rotation:
		t.width = 4
	case model.Weights:
		t.target, t.width = b.firstWeights[channel.Node], len(node.Weights)
	}
	want := len(channel.Times) * t.width
	if t.interpolation == model.CubicSpline {
		want *= 3
	}
	if want == 0 || len(t.values) != want {
		return t, false
	}
	if t.property != model.Weights {
		b.moved[node.Key] = t.target
	}
	if t.property == model.Rotation && t.interpolation != model.CubicSpline {
		for value := range slices.Chunk(t.values, t.width) {
			t.rotations = append(t.rotations, rotationOf(mgl32.Vec4(value)))
		}
	}
	return t, true
}

// rotationOf normalises glTF's x, y, z, w. mathgl keeps w first. With no length it is no turn.
func rotationOf(v mgl32.Vec4) mgl32.Quat {
	x, y, z, w := float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])
	length := math.Sqrt(x*x + y*y + z*z + w*w)
	if !(length > 0 && length <= math.MaxFloat64) {
		return mgl32.QuatIdent()
	}
	return mgl32.Quat{W: float32(w / length), V: mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}}
}

// Sample sets a pose to a clip's at a time. Before a channel's first key and after its last,
// those keys hold. What the clip does not move is at rest, and for a nil clip that is everything.
func (r *Rig) Sample(pose *Pose, clip *Clip, seconds float32) {
	if pose.set(&r.rest); clip == nil {
		return
	}
	for i := range clip.timelines {
		line := &clip.timelines[i]
		at := line.find(seconds)
		for j := range line.tracks {
			switch t := &line.tracks[j]; t.property {
			case model.Rotation:
				t.sampleRotation(&pose.Rotations[t.target], &at)
			case model.Translation:
				t.sample(pose.Translations[t.target][:], &at)
			case model.Scale:
				t.sample(pose.Scales[t.target][:], &at)
			case model.Weights:
				t.sample(pose.Weights[t.target:][:t.width], &at)
			}
		}
	}
}

// moment is a time, as a fraction of the way from one key to the next.
type moment struct {
	key, next      int
	fraction, span float32 // span is the seconds between the two
}

func (l *timeline) find(seconds float32) moment {
	next := 0 // the first key that is still to come
	for end := len(l.times); next < end; {
		if middle := (next + end) / 2; l.times[middle] <= seconds {
			next = middle + 1
		} else {
			end = middle
		}
	}
	if next == 0 || next == len(l.times) {
		return moment{key: max(next-1, 0), next: max(next-1, 0)}
	}
	span := l.times[next] - l.times[next-1]
	return moment{next - 1, next, (seconds - l.times[next-1]) / span, span}
}

func (t *track) value(index int) []float32 { return t.values[index*t.width:][:t.width] }

// sample follows appendix C of the glTF specification.
func (t *track) sample(out []float32, at *moment) {
	switch t.interpolation {
	case model.Step:
		copy(out, t.value(at.key))
	case model.Linear:
		mix(out, t.value(at.key), t.value(at.next), at.fraction)
	case model.CubicSpline: // Hermite's; a tangent is a change for each second
		from, leaving, arriving, to := t.value(3*at.key+1), t.value(3*at.key+2), t.value(3*at.next), t.value(3*at.next+1)
		s, left := at.fraction, 1-at.fraction
		for i := range out {
			out[i] = left*left*((1+2*s)*from[i]+s*at.span*leaving[i]) + s*s*((1+2*left)*to[i]-left*at.span*arriving[i])
		}
	}
}

func (t *track) sampleRotation(out *mgl32.Quat, at *moment) {
	switch t.interpolation {
	case model.Step:
		*out = t.rotations[at.key]
	case model.Linear:
		slerp(out, &t.rotations[at.key], &t.rotations[at.next], at.fraction)
	case model.CubicSpline:
		var v mgl32.Vec4
		t.sample(v[:], at)
		*out = rotationOf(v)
	}
}
