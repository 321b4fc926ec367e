package timeline

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// TraceEvents is how many of the latest events a trace holds. They take 16 MiB.
	TraceEvents = 1 << 18
	// watchedEvents, 1 MiB, is plenty for the panel, which looks back a few frames.
	watchedEvents = 1 << 14
	// These two bound what zones that are never ended can cost. Further ones go unrecorded.
	maxDepth, maxOpen = 32, 1024
)

// Process is the program's recorder.
var Process Recorder

// Recorder keeps the latest events while somebody listens. The zero value is
// ready, and holds no memory until then. Any goroutine may use it.
type Recorder struct {
	listening atomic.Bool

	// One lock for all tracks lets them come and go unregistered, and share one
	// budget of memory. It is held for tens of nanoseconds.
	mutex      sync.Mutex
	ended      ring
	open       []openZone // in the order in which they began
	lastID     ZoneID
	tracing    bool
	watched    bool // since the frame began
	frame      int32
	frameStart time.Duration
	wholeFrame bool // it has been listened to from its start
}

// ZoneID names a zone that has begun. Zero is one that is not being recorded.
type ZoneID uint64

type openZone struct {
	Event
	id ZoneID
}

// Begin starts a zone, if anybody is listening.
func (r *Recorder) Begin(track *Track, name string) ZoneID {
	if !r.listening.Load() {
		return 0
	}
	return r.begin(track, name)
}

func (r *Recorder) begin(track *Track, name string) ZoneID {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var depth uint8
	for i := range r.open {
		if r.open[i].Track == track {
			depth++
		}
	}
	if depth == maxDepth || len(r.open) == maxOpen {
		return 0
	}
	r.lastID++
	r.open = append(r.open, openZone{Event{Track: track, Name: name, Start: Now(), Frame: r.frame, Depth: depth}, r.lastID})
	return r.lastID
}

// End ends a zone and those inside it, unless it has ended already.
func (r *Recorder) End(id ZoneID) {
	if id != 0 {
		r.end(id)
	}
}

func (r *Recorder) end(id ZoneID) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	outer := slices.IndexFunc(r.open, func(z openZone) bool { return z.id == id })
	if outer < 0 {
		return
	}
	track, now := r.open[outer].Track, Now()
	for i := len(r.open) - 1; i >= outer; i-- {
		if zone := r.open[i]; zone.Track == track {
			zone.End = now
			r.ended.add(zone.Event)
			r.open = slices.Delete(r.open, i, i+1)
		}
	}
}

// Add records an event that was timed elsewhere, and is over.
func (r *Recorder) Add(e Event) {
	if r.listening.Load() {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.ended.add(e)
	}
}

// StartTrace listens from now on, and keeps the latest [TraceEvents].
func (r *Recorder) StartTrace() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.reserve(TraceEvents)
	r.tracing = true
	r.listening.Store(true)
}

// Watch has the next frame recorded. A viewer calls it in every frame in which
// it can be seen, and so has nothing to switch off.
func (r *Recorder) Watch() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.reserve(watchedEvents)
	r.watched = true
}

func (r *Recorder) reserve(events int) {
	if len(r.ended.events) < events {
		r.ended, r.open = ring{events: make([]Event, events)}, slices.Grow(r.open, maxOpen)
	}
}

// WantsHeap reports whether this frame or the next is recorded, so that
// NextFrame needs true numbers.
func (r *Recorder) WantsHeap() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.watched || r.listening.Load()
}

// NextFrame ends a frame, which allocated heap, and returns the number of the one that begins.
func (r *Recorder) NextFrame(heap Heap) int32 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	now := Now()
	if r.wholeFrame {
		r.ended.add(Event{Track: Frames, Name: "frame", Start: r.frameStart, End: now, Heap: heap, Frame: r.frame})
	}
	r.frame++
	r.frameStart, r.wholeFrame, r.watched = now, r.tracing || r.watched, false
	r.listening.Store(r.wholeFrame)
	return r.frame
}

// appendOpen adds the zones that are going on, as they stand. The mutex is held.
func (r *Recorder) appendOpen(events []Event) []Event {
	now := Now()
	for _, zone := range r.open {
		zone.End, zone.Unfinished = now, true
		events = append(events, zone.Event)
	}
	return events
}
