package timeline

import "iter"

// ring keeps the latest events, in memory that is allocated once.
type ring struct {
	events []Event
	added  int
}

func (r *ring) add(e Event) {
	r.events[r.added%len(r.events)] = e
	r.added++
}

// dropped returns how many events have been overwritten.
func (r *ring) dropped() int { return max(r.added-len(r.events), 0) }

func (r *ring) newestFirst() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for i := r.added - 1; i >= r.dropped(); i-- {
			if !yield(r.events[i%len(r.events)]) {
				return
			}
		}
	}
}
