package edit

import (
	"cmp"
	"slices"
)

// maxSteps bounds the history, whose steps may each hold a deleted subtree.
const maxSteps = 1000

// change holds one version of some part of the document. Swapping it with the
// document's version makes the edit, swapping again undoes it, and so on.
type change interface{ swap(*Document) }

// target names a value: the part of an entity, or with no key, some settings.
type target struct {
	key  key
	part any // only ever compared
}

type step struct {
	label   string
	changes []change
	state   uint64 // names the document's state after this step
	direct  bool   // it only changes values, and so need not wait for Update

	selected *selections // nil if undo and redo leave the selection to the changes

	// A change holds values from the template that it was made against, such as the key of a mesh.
	versions []*placement       // of each instance that the changes depend on
	uses     map[*instance]bool // those instances
}

// needsUpdate reports whether swapping the step may add or remove entities.
func (s *step) needsUpdate() bool {
	return !s.direct || slices.ContainsFunc(s.versions, func(p *placement) bool { return p.template != p.latest })
}

// swap undoes the step, or redoes it. Its instances go back to the templates that they had when the
// step was made, and then forward again, so that the step changes their overrides and nothing else.
func (s *step) swap(d *Document) {
	for _, p := range s.versions {
		d.retrace(p.instance, p.template)
	}
	slices.Reverse(s.changes) // each way through a step is the reverse of the last
	for _, c := range s.changes {
		c.swap(d)
	}
	d.keys.saved = nil
	for _, p := range slices.Backward(s.versions) {
		d.retrace(p.instance, p.latest)
	}
	d.noted = nil
}

type history struct {
	done, undone []*step
	base, saved  uint64 // the states with no step done, and in the file

	grouping bool // between Begin and End
	label    string
	open     *step           // the step that edits are joining
	held     map[target]bool // the values whose first version is in the open step
}

func (h *history) state() uint64 {
	if len(h.done) == 0 {
		return h.base
	}
	return h.done[len(h.done)-1].state
}

// Begin makes the edits from now until End one undo step, over any number of
// frames. Steps do not nest: Begin, Undo and Redo end the one that is open.
func (d *Document) Begin(label string) {
	d.inTurn(func() { d.history.grouping, d.history.label, d.history.open = true, label, nil })
}

// End closes the step that Begin opened, if any. A step with no edit leaves no trace.
func (d *Document) End() {
	if d.history.grouping || len(d.waiting) > 0 { // so that a panel may call it every frame, for free
		d.inTurn(d.history.end)
	}
}

func (h *history) end() { h.grouping, h.open = false, nil }

// record adds a change that has been made to the open step, or to a new one.
func (d *Document) record(label string, c change) *step {
	d.revision++
	d.keys.saved = nil
	h := &d.history
	s := h.open
	if s == nil {
		s = &step{label: label, state: d.revision, direct: true, uses: map[*instance]bool{}}
		// The user may choose to keep the edits of play, so none of those is forgotten.
		if len(h.done) >= maxSteps && (d.play == nil || d.askStop == nil) {
			h.base = h.done[0].state
			h.done = slices.Delete(h.done, 0, 1)
		}
		h.done, h.undone, h.held = append(h.done, s), nil, map[target]bool{}
		if h.grouping {
			s.label, h.open = cmp.Or(h.label, label), s
		}
	}
	s.changes = append(s.changes, c)
	for _, p := range d.noted {
		if !s.uses[p.instance] {
			s.versions, s.uses[p.instance] = append(s.versions, p), true
		}
	}
	d.noted = nil
	return s
}

// holds reports whether the open step has the first version of a value, so that a further change needs no record.
func (h *history) holds(t target) bool { return h.open != nil && h.held[t] }

// commitValue changes a value. A drag does so every frame, but undo needs only the first version.
func (d *Document) commitValue(label string, t target, c change) {
	c.swap(d)
	if d.history.holds(t) {
		d.revision++
		d.noted = nil
		return
	}
	d.record(label, c)
	d.history.held[t] = true
}

// Do makes an edit of the caller's own, for a value that is too large to copy into the
// history each time. Prepare is called in the edit's turn, and returns a function whose
// first call makes the edit, and whose further calls undo and redo it.
// [Document.StopAndKeep] calls prepare again, to make the edit in the restored scene.
func (d *Document) Do(label string, prepare func() (swap func())) {
	d.inTurn(func() {
		c := &ownChange{prepare: prepare}
		c.swap(d)
		d.record(label, c)
	})
	d.willBeDirty = true
}

type ownChange struct {
	prepare func() func()
	toggle  func()
}

func (c *ownChange) swap(*Document) {
	if c.toggle == nil {
		c.toggle = c.prepare()
	}
	c.toggle()
}

// Undo takes back the latest step, if there is one.
func (d *Document) Undo() { d.travel(&d.history.done, &d.history.undone) }

// Redo makes the step that was last undone again, if no edit has come since.
func (d *Document) Redo() { d.travel(&d.history.undone, &d.history.done) }

func (d *Document) travel(from, to *[]*step) {
	action := func() {
		d.history.end()
		if len(*from) == 0 {
			return
		}
		s := (*from)[len(*from)-1]
		*from, *to = (*from)[:len(*from)-1], append(*to, s)
		s.swap(d)
		d.revision++
		switch {
		case s.selected == nil:
		case to == &d.history.undone:
			d.selectKeys(s.selected.before)
		default:
			d.selectKeys(s.selected.after)
		}
	}
	if n := len(*from); n == 0 || !(*from)[n-1].needsUpdate() {
		d.inTurn(action)
	} else {
		d.later(action)
	}
	d.willBeDirty = true
}

// UndoLabel names the step that Undo would take back, or is "" if there is none.
func (d *Document) UndoLabel() string { return lastLabel(d.history.done) }

// RedoLabel names the step that Redo would make, or is "" if there is none.
func (d *Document) RedoLabel() string { return lastLabel(d.history.undone) }

func lastLabel(steps []*step) string {
	switch {
	case len(steps) == 0:
		return ""
	case steps[len(steps)-1].label == "":
		return "Edit"
	}
	return steps[len(steps)-1].label
}

// Dirty reports whether there are edits to save. It is false again once they
// are undone. What other code does to the world does not count, nor do edits during play.
func (d *Document) Dirty() bool {
	if len(d.waiting) > 0 && d.play == nil {
		return d.willBeDirty
	}
	return d.lasting().state() != d.lasting().saved
}
