package host

import (
	"strconv"
	"time"
	"unsafe"

	"github.com/cairn/cairn/common/internal/timeline"
)

const titlePeriod = 500 * time.Millisecond // any faster and the number cannot be read

// title shows the mean frame time in the window's title bar.
type title struct {
	name    string
	elapsed time.Duration
	drawn   int // how many frames had been drawn when elapsed was zero
	status  string
	text    []byte
}

func (t *title) update(w *Window, elapsed time.Duration) {
	t.elapsed += elapsed
	if t.elapsed < titlePeriod {
		return
	}
	if frames := w.drawn - t.drawn; frames > 0 {
		// Built in one buffer and not copied, so that even this frame allocates nothing.
		t.text = append(append(t.text[:0], t.name...), " - "...)
		t.text = strconv.AppendFloat(t.text, timeline.Milliseconds(t.elapsed)/float64(frames), 'f', 1, 64)
		t.text = append(t.text, " ms"...)
		if t.status != "" {
			t.text = append(append(t.text, " - "...), t.status...)
		}
		w.window.SetTitle(unsafe.String(&t.text[0], len(t.text)))
	}
	t.elapsed, t.drawn = 0, w.drawn
}
