package timeline

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// Lane is a row of a picture of events.
type Lane struct {
	Name   string  // that of its tracks, and a number if other lanes have such tracks too
	Track  *Track  // one of them
	Events []Event // by their start, each before those inside it
}

// Lanes sorts events into a lane for each track: first Frames, Main and GPU,
// then the workers by name. Workers of one name share a lane if one was done
// before the next began, or a thousand imports would make a thousand lanes.
func Lanes(events []Event) []Lane {
	slices.SortFunc(events, func(a, b Event) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End), cmp.Compare(a.Depth, b.Depth))
	})
	lastEnd := map[*Track]time.Duration{}
	for _, e := range events {
		lastEnd[e.Track] = max(lastEnd[e.Track], e.End)
	}
	var lanes []*sharedLane
	laneOf, named := map[*Track]*sharedLane{}, map[string][]*sharedLane{}
	for _, e := range events {
		if laneOf[e.Track] == nil {
			name := e.Track.Name
			i := slices.IndexFunc(named[name], func(l *sharedLane) bool {
				return lastEnd[l.owner] <= e.Start && rank(l.owner) == rank(e.Track)
			})
			if i < 0 {
				i = len(named[name])
				lanes = append(lanes, &sharedLane{number: i + 1})
				named[name] = append(named[name], lanes[len(lanes)-1])
			}
			laneOf[e.Track], named[name][i].owner = named[name][i], e.Track
		}
		laneOf[e.Track].events = append(laneOf[e.Track].events, e)
	}
	slices.SortStableFunc(lanes, func(a, b *sharedLane) int { return Compare(a.owner, b.owner) })
	result := make([]Lane, len(lanes))
	for i, l := range lanes {
		result[i] = Lane{l.owner.Name, l.owner, l.events}
		if l.number > 1 {
			result[i].Name += " (" + strconv.Itoa(l.number) + ")"
		}
	}
	return result
}

// sharedLane is a lane that is being filled.
type sharedLane struct {
	owner  *Track // the latest to use it
	number int    // among those of its name
	events []Event
}

// Compare orders tracks as they are shown. Shorter names come first, so that "Worker 9" is before "Worker 10".
func Compare(a, b *Track) int {
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
}

func rank(t *Track) int { return slices.Index([]*Track{Frames, Main, GPU, t}, t) }
