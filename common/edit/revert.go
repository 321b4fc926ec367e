package edit

import (
	"maps"
	"slices"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/codec"
)

// Override is one way in which an entity differs from its template.
type Override struct {
	Component string // Component is a kind's name, or "" for the entity's name or transform.
	Field     string // Field is a saved name. For a whole component it is "added", "removed" or "changed".
	Revert    func() // Revert takes the override back, as one undo step.
}

// overridable returns the link that an entity's overrides are measured against: a part's, or that of a prefab's root. It may be nil.
func (d *Document) overridable(id entity.ID) *link {
	l := d.linkOf(id)
	if p := d.placementOf(id); l == nil && p != nil && d.linked(p.instance) {
		l = p.root
	}
	if l == nil || l.placeholder {
		return nil
	}
	return l
}

// Overrides lists how a part, or the own entity of a prefab's instance, differs from its file.
func (d *Document) Overrides(id entity.ID) (list []Override) {
	if d.overridable(id) == nil {
		return nil
	}
	s := d.snapshotOf(id)
	if d.linkOf(id) == nil {
		s.link = s.placement.root
	}
	base, isPart := s.link.base, s.link.instance != nil
	add := func(component, field string, revert func(pins *link)) {
		list = append(list, Override{component, field, func() { d.revertOverride(id, revert) }})
	}
	own := func(field string, differs bool, revert func(now *snapshot)) {
		if differs || slices.Contains(s.link.pinned, field) {
			add("", field, func(pins *link) {
				now := d.snapshotOf(id)
				revert(&now)
				d.commitValue("Rename", target{d.watch(id), namePart{}}, &nameChange{d.keys.of(id), now.name})
				d.commitTransform(id, now.local)
				pins.pinned = slices.DeleteFunc(pins.pinned, func(name string) bool { return name == field })
			})
		}
	}
	own(nameField, isPart && s.name != base.Name, func(now *snapshot) { now.name = base.Name })
	own(positionField, isPart && s.local.Position != base.Local.Position, func(now *snapshot) { now.local.Position = base.Local.Position })
	own(rotationField, isPart && s.local.Rotation != base.Local.Rotation, func(now *snapshot) { now.local.Rotation = base.Local.Rotation })
	own(scaleField, s.local.Scale != base.Local.Scale, func(now *snapshot) { now.local.Scale = base.Local.Scale })

	bare := s.withoutPart()
	for _, p := range bare.link.unused[len(s.link.unused):] {
		original := valueOf(p.kind, base.Components)
		whole := func(pins *link) {
			p.kind.commit(id, original)
			delete(pins.agreed, p.kind)
		}
		if p.data == nil {
			add(p.kind.Name(), "removed", whole)
		} else if p.fields == nil {
			add(p.kind.Name(), "changed", whole)
		}
		for _, field := range slices.Sorted(maps.Keys(p.fields)) {
			add(p.kind.Name(), field, func(pins *link) {
				if now, only := p.kind.capture(id), (codec.Fields{field: nil}); now.data != nil {
					p.kind.commit(id, p.kind.patched(now, patch{original, only}))
					pins.agreed[p.kind] = pins.agreed[p.kind].Without(only)
				}
			})
		}
	}
	for _, v := range bare.withoutSource() {
		if valueOf(v.kind, base.Components).data == nil {
			add(v.kind.Name(), "added", func(*link) { v.kind.commit(id, Value{kind: v.kind}) })
		}
	}
	return list
}

// revertOverride makes an edit that may also take pins out of a copy of the entity's link.
func (d *Document) revertOverride(id entity.ID, revert func(pins *link)) {
	d.editAll("Revert", []entity.ID{id}, func(int, entity.ID) {
		l := d.overridable(id)
		if l == nil {
			return
		}
		pins := &link{pinned: slices.Clone(l.pinned), agreed: maps.Collect(maps.All(l.agreed))}
		revert(pins)
		c := &pinChange{d.watch(id), pins.pinned, pins.agreed}
		c.swap(d)
		d.record("Revert", c)
	})
}

// pinChange swaps the overrides of an entity that equal its template.
type pinChange struct {
	key    key
	pinned []string
	agreed map[AnyKind]codec.Fields
}

func (c *pinChange) swap(d *Document) {
	id := d.keys.find(c.key)
	old := d.overridable(id)
	if old == nil {
		return
	}
	l := *old
	l.pinned, l.agreed, c.pinned, c.agreed = c.pinned, c.agreed, old.pinned, old.agreed
	if l.instance != nil {
		d.setLink(id, &l)
		return
	}
	p := *d.placementOf(id)
	p.root = &l
	d.setPlacement(id, &p)
}

// EditedParts returns the entities under an instance that were changed, moved or added, and the number of parts that were deleted.
func (d *Document) EditedParts(id entity.ID) (edited []entity.ID, deleted int) {
	if kind, _ := d.Source(id); kind == nil {
		return nil, 0
	}
	p := d.placementOf(id)
	belongs := func(part entity.ID) bool {
		l := d.linkOf(part)
		return part == id || l != nil && l.instance == p.instance
	}
	for part := range d.walk(id) {
		if part != id && belongs(d.world.Parent(part)) && (!d.atHome(part) || d.snapshotOf(part).withoutPart().overridden()) {
			edited = append(edited, part)
		}
	}
	return edited, len(p.removals(d.linksOf(p.instance), nil).deleted)
}
