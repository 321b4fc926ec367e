package graph

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// event is a use of one resource, or with a from, a barrier on it.
type event struct {
	from *gpu.Use
	to   gpu.Use
}

func (e event) writes() bool {
	return e.from == nil && writes(e.to) || e.from != nil && e.from.Layout != e.to.Layout
}

// hazard applies the specification's rules to a whole history, pair by pair. It
// shares nothing with the planner, which keeps only a summary of the past.
func hazard(events []event) error {
	var layout vk.ImageLayout
	for j, later := range events {
		if later.from != nil && later.from.Layout == layout {
			layout = later.to.Layout
		} else if later.from != nil || later.to.Layout != layout {
			return fmt.Errorf("event %d finds the wrong layout", j)
		}
		for i, earlier := range events[:j] {
			if (earlier.writes() || later.writes()) && (earlier.from == nil || earlier.writes()) && (later.from == nil || later.writes()) && !ordered(events[i:j+1]) {
				return fmt.Errorf("event %d may overtake event %d", j, i)
			}
		}
	}
	return nil
}

// ordered reports whether a chain of barriers leads from the first event to the last, and carries its writes there.
func ordered(events []event) bool {
	first, last := events[0], events[len(events)-1]
	var after, visible gpu.Use
	available := !first.writes()
	if first.from != nil { // a change of layout is seen by whatever its barrier names
		after, visible, available = first.to, first.to, true
	}
	for i, e := range events[1:] {
		if e.from == nil {
			continue
		}
		direct := first.from == nil && first.to.Stage&^e.from.Stage == 0
		if !direct && after.Stage&e.from.Stage == 0 {
			continue
		}
		available = available || direct && first.to.Access&writeAccess&^e.from.Access == 0
		if i == len(events)-2 {
			return available
		}
		if after.Stage |= e.to.Stage; available {
			visible.Stage, visible.Access = visible.Stage|e.to.Stage, visible.Access|e.to.Access
		}
	}
	if !first.writes() {
		visible = gpu.Use{Stage: after.Stage, Access: last.to.Access}
	}
	return last.from == nil && last.to.Stage&^visible.Stage == 0 && last.to.Access&^visible.Access == 0
}

func TestEveryBarrierIsNeededAndNoneIsMissing(t *testing.T) {
	kinds := [][]gpu.Use{
		{gpu.ColorWrite, gpu.ShaderRead, gpu.ComputeWrite},
		{gpu.DepthWrite, gpu.DepthTest, gpu.ShaderRead},
		{new(Buffer).CopiedTo().how, new(Buffer).Read(0).how, new(Buffer).Stored(0).how, new(Buffer).CopiedFrom().how, new(Buffer).Indirect().how},
	}
	rapid.Check(t, func(t *rapid.T) {
		frame := rapid.SliceOfN(rapid.SampledFrom(rapid.SampledFrom(kinds).Draw(t, "kind")), 1, 6).Draw(t, "frame")
		var s state
		var events []event
		for _, use := range slices.Concat(frame, frame) {
			if from, needed := s.advance(use); needed {
				events = append(events, event{&from, use})
			}
			events = append(events, event{to: use})
		}
		require.NoError(t, hazard(events))
		for i, e := range events {
			if e.from != nil {
				require.Error(t, hazard(slices.Delete(slices.Clone(events), i, i+1)), "barrier %d is not needed", i)
			}
		}
	})
}
