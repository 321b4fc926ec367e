package edit

import (
	"iter"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/common/internal/restpose"
)

// snapshot is an entity outside the world: read from a file, deleted, or being
// copied. It holds no handles. Snapshots come in lists, parents before children.
type snapshot struct {
	key    key // or zero for none yet
	parent int // an index in the list, or outside
	name   string
	local  geom.Transform
	values []Value
	extra  *codec.Extra

	placement *placement // if the entity is an instance
	link      *link      // if it is a part of one
}

// outside is the parent of the snapshots at the top of a list.
const outside = -1

// walk yields top and its descendants in tree order, leaving out transient
// subtrees. For None it yields the whole document.
func (d *Document) walk(top entity.ID) iter.Seq[entity.ID] {
	return func(yield func(entity.ID) bool) {
		w := d.world
		for id := top; ; {
			included := d.transients.Get(id) == nil
			if included && id != entity.None && !yield(id) {
				return
			}
			if child := w.FirstChild(id); included && child != entity.None {
				id = child
				continue
			}
			for id != top && w.NextSibling(id) == entity.None {
				id = w.Parent(id)
			}
			if id == top {
				return
			}
			id = w.NextSibling(id)
		}
	}
}

// valuesOf returns copies of the registered components of id.
func (d *Document) valuesOf(id entity.ID) (values []Value) {
	for _, kind := range d.kinds {
		if value := kind.capture(id); value.data != nil {
			values = append(values, value)
		}
	}
	return values
}

// capture copies a subtree. It also returns the index of the selected entity, or outside.
func (d *Document) capture(top entity.ID) (list []snapshot, selected int) {
	d.noteTargets()
	selected = outside
	var ids []entity.ID
	for id := range d.walk(top) {
		parent := len(list) - 1 // the last entity, or one of its ancestors
		for parent != outside && ids[parent] != d.world.Parent(id) {
			parent = list[parent].parent
		}
		if id == d.active() {
			selected = len(list)
		}
		ids = append(ids, id)
		list = append(list, d.snapshotOf(id))
		list[len(list)-1].parent = parent
	}
	return list, selected
}

func (d *Document) snapshotOf(id entity.ID) snapshot {
	s := snapshot{d.keys.peek(id), outside, d.Name(id), d.Transform(id), d.valuesOf(id), d.extraOf(id), d.placementOf(id), held(d.links, id)}
	d.disownStrays(&s)
	return s
}

// spawn queues a list of snapshots under a parent, and returns their IDs.
func (d *Document) spawn(list []snapshot, under entity.ID) []entity.ID {
	d.keys.returned = true
	ids := make([]entity.ID, len(list))
	for i := range list {
		s, parent := &list[i], under
		if s.parent != outside {
			parent = ids[s.parent]
		}
		ids[i] = d.scene.Spawn(parent, s.local, func(_ *entity.World, id entity.ID) { d.furnish(id, s) })
	}
	return ids
}

// furnish gives a new entity the components of a snapshot.
func (d *Document) furnish(id entity.ID, s *snapshot) {
	if s.key != 0 {
		d.keys.give(id, s.key)
	}
	if s.extra != nil {
		d.extras.Set(id, s.extra)
	}
	d.setName(id, s.name)
	for _, value := range s.values {
		value.kind.put(id, value)
	}
	d.setPlacement(id, s.placement)
	d.setLink(id, s.link)
}

// become makes a living entity match a snapshot. It touches only the components that differ.
func (d *Document) become(id entity.ID, s snapshot) {
	d.setName(id, s.name)
	for _, kind := range d.kinds {
		if value := valueOf(kind, s.values); !value.equal(kind.capture(id)) {
			kind.put(id, value)
		}
	}
	restpose.Place(d.world, id, s.local)
	d.setPlacement(id, s.placement)
	d.setLink(id, s.link)
}

func (d *Document) setName(id entity.ID, name string) {
	if name == "" {
		d.names.Remove(id)
	} else {
		d.names.Set(id, Name(name))
	}
}
