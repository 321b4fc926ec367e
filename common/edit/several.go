package edit

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/restpose"
	"github.com/cairn/cairn/common/notice"
)

// Each edit in this file acts on several entities as one undo step. Undo and redo of that step restore the selection.

// selections are what was selected before a step and after it.
type selections struct{ before, after []key }

// together makes the edits of action, which must not wait for Update, as one step or as part of the open step.
// Undo restores the selection. If label is empty, the first edit names the step.
func (d *Document) together(label string, action func()) {
	h, before, revision := &d.history, d.selectionKeys(), d.revision
	if !h.grouping {
		h.grouping, h.label = true, label
		defer h.end()
	}
	action()
	if s := h.open; s != nil && d.revision != revision {
		s.selected = cmp.Or(s.selected, &selections{before: before})
		s.selected.after = d.selectionKeys()
	}
}

// editAll is [Document.together] in its turn, for those of some entities that are then part of the document.
// The action is given each entity and its index in ids.
func (d *Document) editAll(label string, ids []entity.ID, action func(i int, id entity.ID)) {
	if len(d.waiting) > 0 {
		ids = slices.Clone(ids)
	}
	d.inTurn(func() {
		d.together(label, func() {
			for i, id := range ids {
				if d.Contains(id) {
					action(i, id)
				}
			}
		})
	})
	d.willBeDirty = true
}

// editSubtrees is [Document.together] at the next Update, for the topmost of some entities.
func (d *Document) editSubtrees(label string, ids []entity.ID, action func(tops []entity.ID)) {
	ids = slices.Clone(ids)
	d.later(func() {
		if tops := d.topmost(ids); len(tops) > 0 {
			d.together(label, func() { action(tops) })
		}
	})
	d.willBeDirty = true
}

// DeleteAll is [Document.Delete] for several entities.
func (d *Document) DeleteAll(ids []entity.ID) {
	d.editSubtrees("Delete", ids, func(tops []entity.ID) {
		for _, id := range tops {
			if d.Contains(id) {
				d.delete(id)
			}
		}
	})
}

// DuplicateAll is [Document.Duplicate] for several entities. One whose ancestor is listed too is copied only with that ancestor.
func (d *Document) DuplicateAll(ids []entity.ID) { d.editSubtrees("Duplicate", ids, d.duplicate) }

// ReparentAll is [Document.Reparent] for several entities, which keep their order in the tree. It waits for Update.
// An entity that cannot be moved stays where it is, and the first such failure is reported as a notice.
func (d *Document) ReparentAll(ids []entity.ID, parent, before entity.ID) {
	d.editSubtrees("Reparent", ids, func(tops []entity.ID) {
		if failure := d.reparentAll(tops, parent, before); failure != nil {
			notice.Error(failure)
		}
	})
}

// SetTransforms is [Document.SetTransform] for several entities, each with the transform at its own index.
// If any transform is refused, or the lengths differ, it reports false and does nothing.
func (d *Document) SetTransforms(ids []entity.ID, locals []geom.Transform) bool {
	unusable := func(local geom.Transform) bool {
		_, ok := tidy(local)
		return !ok
	}
	if len(ids) != len(locals) || slices.ContainsFunc(locals, unusable) {
		return false
	}
	if len(d.waiting) > 0 {
		locals = slices.Clone(locals)
	}
	d.editAll("Transform", ids, func(i int, id entity.ID) {
		switch local, _ := tidy(locals[i]); {
		case local == d.Transform(id):
		case d.history.holds(target{d.keys.peek(id), transformPart{}}):
			restpose.Place(d.world, id, local)
			d.revision++
		default:
			d.commitTransform(id, local)
		}
	})
	return true
}

// AddAll is [Kind.Add] for several entities.
func (k *Kind[S]) AddAll(ids []entity.ID) {
	k.doc.editAll("", ids, func(_ int, id entity.ID) {
		if !k.Has(id) {
			k.commit(id, k.New())
		}
	})
}

// RemoveAll is [Kind.Remove] for several entities.
func (k *Kind[S]) RemoveAll(ids []entity.ID) {
	k.doc.editAll("", ids, func(_ int, id entity.ID) { k.commit(id, Value{kind: k}) })
}

// EditAll is [Kind.Edit] for several entities, except that edit is called in the edit's turn. It must not keep the value.
func (k *Kind[S]) EditAll(ids []entity.ID, edit func(value reflect.Value) (changed bool)) {
	d, scratch := k.doc, new(S)
	value := reflected(scratch)
	d.editAll("", ids, func(_ int, id entity.ID) {
		var has bool
		if *scratch, has = k.get(id); !has {
			return
		}
		k.unshare(scratch)
		switch {
		case !edit(value) || !k.finite(scratch):
		case d.history.holds(target{d.keys.peek(id), k}):
			k.unshare(scratch) // The edit may have given many entities the same slice.
			k.set(id, *scratch)
			d.revision++
		default:
			k.commit(id, k.With(*scratch))
		}
	})
}

// ReadAll calls read with the component of each entity in turn, which read must not change or keep.
// It stops, and reports false, at the first entity that has no such component.
func (k *Kind[S]) ReadAll(ids []entity.ID, read func(value reflect.Value)) bool {
	scratch := new(S)
	value := reflected(scratch)
	for _, id := range ids {
		var has bool
		if *scratch, has = k.get(id); !has {
			return false
		}
		read(value)
	}
	return true
}
