package windows

import "time"

const (
	// retryAfter is how soon a window that is due is asked again. Vulkan has no call that waits for any of several swapchains.
	retryAfter = time.Millisecond
	// longestWait keeps the scenes and the close buttons going while no window draws.
	longestWait = 50 * time.Millisecond
)

// screen is what pacing needs of a window. None of its methods waits.
type screen interface {
	Ready() (bool, error) // The GPU has finished with a slot, and the swapchain has given an image.
	Minimised() bool
	RefreshInterval() time.Duration
}

// pace is when one window draws.
type pace struct {
	screen screen
	due    time.Duration // Another frame before this time would never be seen.
	ready  bool          // The window draws in this turn.
}

// pacer does the waiting for all windows at once. If each waited for its own fence, image and
// display, as a lone window does, then the slowest would set the rate of them all.
type pacer struct {
	paces []*pace
	on    bool // While it is off, every window draws in every turn, and waits by itself.

	now   func() time.Duration
	sleep func(limit time.Duration) // An event may end the sleep early.
}

// waitForAny returns when at least one window is ready, or after longestWait.
func (p *pacer) waitForAny() error {
	if !p.on {
		for _, w := range p.paces {
			w.ready = true
			if w.screen.Minimised() {
				p.sleep(longestWait)
			}
		}
		return nil
	}
	for deadline := p.now() + longestWait; ; {
		now, wake, found := p.now(), deadline, false
		for _, w := range p.paces {
			retry, err := w.check(now)
			if err != nil {
				return err
			}
			wake, found = min(wake, retry), found || w.ready
		}
		if found || now >= deadline {
			return nil
		}
		p.sleep(wake - now)
	}
}

// check finds out whether the window can draw now. If not, it returns when to ask again.
func (w *pace) check(now time.Duration) (retry time.Duration, err error) {
	w.ready = false
	if now < w.due {
		return w.due, nil
	}
	if w.ready, err = w.screen.Ready(); w.ready {
		w.due = nextTick(now, w.screen.RefreshInterval())
	}
	if w.screen.Minimised() {
		return now + longestWait, err
	}
	return now + retryAfter, err
}

// nextTick returns the first multiple of interval after now. With now + interval, each late wake-up would
// lower the rate, and two windows on one display would drift apart and need a turn each.
func nextTick(now, interval time.Duration) time.Duration {
	if interval == 0 {
		return now
	}
	return (now/interval + 1) * interval
}
