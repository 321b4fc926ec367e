package timeline

import "time"

// Capture is all that happened in one frame.
type Capture struct {
	Frame Event
	GPU   Event // the GPU's work on it, which may end long after it; zero if unknown

	// Lanes has the frame's GPU passes, and every zone that overlaps it, whole.
	Lanes []Lane
}

// Capture returns the frame that lies some way behind the current one, if it was recorded.
func (r *Recorder) Capture(behind int32) (c Capture, ok bool) {
	var events []Event
	r.mutex.Lock()
	for e := range r.ended.newestFirst() {
		if e.Track == Frames && e.Frame <= r.frame-behind {
			c.Frame, ok = e, e.Frame == r.frame-behind
			break
		}
	}
	if ok {
		events = r.appendOpen(r.since(c.Frame.Start))
	}
	r.mutex.Unlock()

	kept := events[:0]
	for _, e := range events {
		switch ours := e.Frame == c.Frame.Frame; {
		case e.Track == GPU && ours && e.Depth == 0:
			c.GPU = e
		case e.Track == GPU && ours:
			e.Depth--
			kept = append(kept, e)
		case e.Track != GPU && e.Track != Frames && e.Start <= c.Frame.End:
			kept = append(kept, e)
		}
	}
	c.Lanes = Lanes(kept)
	return c, ok
}

// since returns the events that were added from some time on. The mutex is held.
func (r *Recorder) since(start time.Duration) (events []Event) {
	for e := range r.ended.newestFirst() {
		if e.Track != GPU && e.End < start { // all others are added as they end
			break
		}
		events = append(events, e)
	}
	return events
}

// Share returns how much of an event's time counts towards the frame.
func (c Capture) Share(e Event) time.Duration {
	if e.Track == GPU {
		return e.Duration()
	}
	return min(e.End, c.Frame.End) - max(e.Start, c.Frame.Start)
}
