package edit

import (
	"slices"

	"github.com/cairn/cairn/common/entity"
)

// selection is an ordered set of entities. The last one is the active entity.
type selection struct {
	ids      []entity.ID // Some of these may be gone, or not yet alive.
	members  []entity.ID // members is indexed by entity.ID.Index.
	revision uint64

	living, topmost derived[entity.ID]
	keys            derived[key]
}

// derived is a list that is worked out again when the selection or the hierarchy has changed.
type derived[T any] struct {
	list     []T
	revision uint64
}

// stale reports whether the list must be worked out again, and assumes that the caller will do so.
func (l *derived[T]) stale(d *Document) bool {
	old := l.revision
	l.revision = d.SelectionRevision()
	return old != l.revision
}

func (s *selection) has(id entity.ID) bool {
	return id != entity.None && id.Index() < len(s.members) && s.members[id.Index()] == id
}

// SelectionRevision returns a number that changes whenever the selection or the hierarchy does.
func (d *Document) SelectionRevision() uint64 { return d.selection.revision + d.world.Revision() }

// Selected returns the active entity, which is the one that was selected last, or [entity.None].
func (d *Document) Selected() entity.ID {
	if living := d.Selection(); len(living) > 0 {
		return living[len(living)-1]
	}
	return entity.None
}

// IsSelected reports, in constant time, whether id is alive and selected.
func (d *Document) IsSelected(id entity.ID) bool { return d.selection.has(id) && d.world.Alive(id) }

// Selection returns the living selected entities, in the order in which they were selected.
// The list must not be changed, and is valid until [Document.SelectionRevision] changes.
func (d *Document) Selection() []entity.ID {
	living := &d.selection.living
	if living.stale(d) {
		living.list = append(living.list[:0], d.selection.ids...)
		living.list = slices.DeleteFunc(living.list, func(id entity.ID) bool { return !d.world.Alive(id) })
	}
	return living.list
}

// TopmostSelected returns the selected entities that have no selected ancestor, in tree order. An edit that
// takes descendants along acts on these. The list is valid for as long as that of [Document.Selection] is.
func (d *Document) TopmostSelected() []entity.ID {
	topmost := &d.selection.topmost
	if topmost.stale(d) {
		topmost.list = d.appendTopmost(topmost.list[:0], d.Selection(), d.selection.has)
	}
	return topmost.list
}

// topmost is [Document.TopmostSelected] for any entities. It leaves out those that are not in the document.
func (d *Document) topmost(ids []entity.ID) []entity.ID {
	listed := make(map[entity.ID]bool, len(ids))
	for _, id := range ids {
		listed[id] = true
	}
	return d.appendTopmost(nil, ids, func(id entity.ID) bool { return listed[id] })
}

func (d *Document) appendTopmost(tops, ids []entity.ID, listed func(entity.ID) bool) []entity.ID {
	if len(ids) == 1 && d.Contains(ids[0]) {
		return append(tops, ids[0])
	}
	w := d.world
	for id := w.FirstChild(entity.None); id != entity.None && len(ids) > 1; {
		switch child := w.FirstChild(id); {
		case d.transients.Get(id) != nil:
		case listed(id):
			tops = append(tops, id)
		case child != entity.None:
			id = child
			continue
		}
		for id != entity.None && w.NextSibling(id) == entity.None {
			id = w.Parent(id)
		}
		id = w.NextSibling(id)
	}
	return tops
}

// Select selects one entity alone, or nothing for [entity.None]. Selecting is not an edit.
func (d *Document) Select(id entity.ID) { d.SetSelection(id) }

// SetSelection replaces the selection. The last entity becomes the active one.
func (d *Document) SetSelection(ids ...entity.ID) {
	s := &d.selection
	if slices.Equal(ids, s.ids) {
		return
	}
	for _, id := range s.ids {
		s.members[id.Index()] = entity.None
	}
	s.ids = s.ids[:0]
	d.AddToSelection(ids...)
}

// AddToSelection selects more entities. The last becomes the active one, even if it was selected already.
func (d *Document) AddToSelection(ids ...entity.ID) {
	s := &d.selection
	s.revision++
	for i, id := range ids {
		if i == len(ids)-1 {
			d.Deselect(id)
		}
		if missing := id.Index() + 1 - len(s.members); missing > 0 {
			s.members = append(s.members, make([]entity.ID, missing)...)
		}
		// A stale ID must not displace the living entity that has taken over its index.
		if holder := &s.members[id.Index()]; *holder != id && id != entity.None && !d.world.Alive(*holder) {
			*holder, s.ids = id, append(s.ids, id)
		}
	}
}

// Deselect takes an entity out of the selection.
func (d *Document) Deselect(id entity.ID) {
	if s := &d.selection; s.has(id) {
		s.revision++
		s.members[id.Index()] = entity.None
		s.ids = slices.DeleteFunc(s.ids, func(other entity.ID) bool { return other == id })
	}
}

// SelectAll selects every root of the document, which stands for its descendants as it does after a click.
func (d *Document) SelectAll() {
	roots := slices.Collect(d.world.Children(entity.None))
	d.SetSelection(slices.DeleteFunc(roots, func(id entity.ID) bool { return d.transients.Get(id) != nil })...)
}

// active is like Selected, but takes constant time and may return an entity that is not alive.
func (d *Document) active() entity.ID {
	if ids := d.selection.ids; len(ids) > 0 {
		return ids[len(ids)-1]
	}
	return entity.None
}

// selectionKeys returns the selection as the history keeps it. Steps share the list while the selection stays the same.
func (d *Document) selectionKeys() []key {
	keys := &d.selection.keys
	if keys.stale(d) {
		keys.list = make([]key, 0, len(d.Selection()))
		for _, id := range d.Selection() {
			keys.list = append(keys.list, d.keys.watch(id))
		}
	}
	return keys.list
}

func (d *Document) selectKeys(keys []key) {
	ids := make([]entity.ID, len(keys))
	for i, k := range keys {
		ids[i] = d.keys.find(k)
	}
	d.SetSelection(ids...)
}
