package ui

import (
	"slices"

	"github.com/cairn/cairn/common/input"
)

// focusFrames is how long a text field may take to get the keyboard after the
// click or key that summons it: a frame each to close a menu, appear and take focus.
const focusFrames = 4

// tremorPoints is how far a hand may move the mouse by accident while it turns the wheel.
const tremorPoints = 8

// queue spreads events over frames. ImGui sees only the state at the start of a
// frame, so a click that came and went in one slow frame would be lost. ImGui can
// queue too, but the scene must get each event in the same frame as it does.
type queue struct {
	waiting []input.Event
	batch   []input.Event
	focusIn int // frames for which writing waits for a text field
}

// next removes and returns as many events as one frame can tell apart. typing
// says that a text field has the keyboard.
func (q *queue) next(typing bool) []input.Event {
	q.batch, q.focusIn = q.batch[:0], max(q.focusIn-1, 0)
	for _, event := range q.waiting {
		if isWriting(event) && !typing && q.focusIn > 0 || q.clashes(event, typing) {
			break
		}
		q.batch = append(q.batch, event)
		if isAction(event, typing) {
			if !isWriting(event) && event.Key != input.MouseRight {
				q.focusIn = focusFrames + 1
			}
			break
		}
	}
	q.waiting = slices.Delete(q.waiting, 0, len(q.batch))
	return q.batch
}

// all removes and returns every event.
func (q *queue) all() []input.Event {
	q.batch, q.waiting, q.focusIn = q.waiting, q.batch[:0], 0
	return q.batch
}

// isAction reports whether an event can change what the next one means, and so ends its frame.
func isAction(event input.Event, typing bool) bool {
	switch event.Kind {
	case input.Press:
		return !isModifier(event.Key) && (!typing || !isWriting(event))
	case input.Release:
		return isButton(event.Key)
	}
	return event.Kind == input.Blur
}

// clashes reports whether event would hide one that is in the batch already.
func (q *queue) clashes(event input.Event, typing bool) bool {
	action := isAction(event, typing)
	button := action && event.Kind != input.Blur && isButton(event.Key)
	return slices.ContainsFunc(q.batch, func(earlier input.Event) bool {
		switch earlier.Kind {
		case input.Move: // a widget must be hovered before it is clicked, and dragged before it is dropped
			return button
		case input.Scroll: // the wheel turns what was under it
			return button || isModifier(event.Key) || event.Motion.Len() > tremorPoints
		case input.Type: // ImGui ignores the characters of a frame that ends with Ctrl held
			return typing && (action || event.Modifiers&shortcutModifiers != 0)
		case input.Release:
			return action && earlier.Key == event.Key
		}
		return false
	})
}
