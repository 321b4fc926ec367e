package timeline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"
)

// traceVersion is the version of what Cairn puts in a trace: its tracks, arguments and otherData.
const traceVersion = 1

// traceEvent is an entry of Chrome's trace event format. Times are in microseconds.
type traceEvent struct {
	Phase    string    `json:"ph"`
	Name     string    `json:"name"`
	Process  int       `json:"pid"`
	Thread   int       `json:"tid"`
	Time     float64   `json:"ts"`
	Duration *float64  `json:"dur,omitzero"`
	Args     traceArgs `json:"args,omitzero"`
}

type traceArgs struct {
	Name       string  `json:"name,omitzero"`
	Frame      int32   `json:"frame,omitzero"`
	Unfinished bool    `json:"unfinished,omitzero"`
	PerFrame   *uint64 `json:"per frame,omitzero"` // a viewer adds this to a counter's name
}

// The phases that we use, and the number of our one process, from which the threads count on.
const (
	complete, counter, metadata = "X", "C", "M"
	processID                   = 1
)

// traceNotes tells a reader what the events cannot.
type traceNotes struct {
	Version       int    `json:"version"`
	Device        string `json:"device"`
	EventLimit    int    `json:"event_limit"`
	EventsDropped int    `json:"events_dropped"`
	Note          string `json:"note"`
}

const traceNote = "Only the latest event_limit events are kept. GPU durations, and offsets within a frame, " +
	"are measured; where a GPU frame lies on the CPU's clock is an estimate."

// Trace returns what has been recorded as Chrome trace event JSON, an event to a line.
func (r *Recorder) Trace(program, device string) ([]byte, error) {
	r.mutex.Lock()
	events := r.appendOpen(slices.Collect(r.ended.newestFirst()))
	notes := traceNotes{traceVersion, device, len(r.ended.events), r.ended.dropped(), traceNote}
	r.mutex.Unlock()

	head, err := json.Marshal(notes)
	text := bytes.NewBuffer(fmt.Appendf(nil, `{"otherData":%s,"traceEvents":[`, head))
	separator := "\n"
	write := func(e traceEvent) {
		if e.Process = processID; err == nil {
			var line []byte
			line, err = json.Marshal(e)
			text.WriteString(separator)
			text.Write(line)
			separator = ",\n"
		}
	}
	write(traceEvent{Phase: metadata, Name: "process_name", Thread: processID, Args: traceArgs{Name: program}})
	for i, lane := range Lanes(events) {
		writeLane(lane, processID+i, write)
	}
	text.WriteString("\n]}\n")
	return text.Bytes(), err
}

func writeLane(lane Lane, thread int, write func(traceEvent)) {
	write(traceEvent{Phase: metadata, Name: "thread_name", Thread: thread, Args: traceArgs{Name: lane.Name}})
	for _, e := range lane.Events {
		start := microseconds(e.Start)
		write(traceEvent{
			Phase: complete, Name: e.Name, Thread: thread, Time: start, Duration: new(microseconds(e.End) - start),
			Args: traceArgs{Frame: e.Frame, Unfinished: e.Unfinished},
		})
		if e.Track == Frames {
			write(traceEvent{Phase: counter, Name: "Heap allocations", Thread: thread, Time: start, Args: traceArgs{PerFrame: &e.Heap.Allocations}})
			write(traceEvent{Phase: counter, Name: "Heap bytes", Thread: thread, Time: start, Args: traceArgs{PerFrame: &e.Heap.Bytes}})
		}
	}
}

// microseconds keeps to eighths, which a float holds exactly. Otherwise a viewer's
// rounding could make a zone end after the one that it is in, which is not allowed.
func microseconds(d time.Duration) float64 {
	return float64(d.Truncate(time.Microsecond/8)) / float64(time.Microsecond)
}
