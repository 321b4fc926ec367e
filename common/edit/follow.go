package edit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/cairn/cairn/common/entity"
)

// follower moves one instance from one version of its template to another. It works in place, so a
// part that both versions have keeps its entity, and any components that the document does not know.
type follower struct {
	*Document
	in       *instance
	template *Template

	old      map[partName]*oldPart // The parts that have been updated are taken out.
	deleted  map[partName]bool     // The deletions that have been applied are taken out.
	referred map[key]bool          // The user's own references lead to these. It is nil if no part with a key is going.
	doubts
}

// doubts lists the parts whose overrides may not have come through a new version as the user would wish.
type doubts struct {
	stranded   []string // These could not go under the parents that the template now gives them.
	mistakable []string // These have moved, and are known only by their numbers.
}

// oldPart is an entity of the instance as it was before the move.
type oldPart struct {
	id          entity.ID
	placeholder snapshot
	atHome      bool
	needed      bool // It cannot be removed, even if the template has no place for it.
}

// holdsEdits reports whether the user has changed a part, or has put something directly under it.
func (p *oldPart) holdsEdits(d *Document) bool {
	for child := range d.world.Children(p.id) {
		if !d.atHome(child) {
			return true
		}
	}
	return !p.atHome || p.placeholder.overridden()
}

// follow makes an instance match a template, which is nil for one that is not loaded. The result is what saving
// and opening would give.
func (d *Document) follow(in *instance, template *Template) doubts {
	return d.moveTo(in, template, d.atHome)
}

// retrace is follow for undo and redo, which may take away the reason that a part was stranded. So it tries those parts again.
func (d *Document) retrace(in *instance, template *Template) {
	d.moveTo(in, template, func(id entity.ID) bool { return d.atHome(id) || d.stillStranded(id) })
}

// moveTo gives the template's parent to each part for which followsParent is true.
func (d *Document) moveTo(in *instance, template *Template, followsParent func(entity.ID) bool) doubts {
	from := d.placementOf(in.owner)
	if !d.linked(in) || from == nil || from.instance != in || from.template == template {
		return doubts{}
	}
	links := d.linksOf(in)
	if from.template != nil || len(links)+len(in.keys) > 0 { // Nothing can refer to the parts of a new instance.
		d.noteTargets()
		d.keys.returned = true
	}
	to := from.removals(links, d.valuesOf(in.owner))
	to.template = template
	f := &follower{Document: d, in: in, template: cmp.Or(template, &Template{}), deleted: map[partName]bool{}}
	f.findReferred(links)
	for _, name := range to.deleted {
		f.deleted[name] = true
	}
	f.dropInner(links)
	f.survey(links, followsParent)

	f.updateChildren(in.owner, partName{})
	reloadInner := f.unloadUnreached()
	f.markNeeded()
	f.updateUnreached()
	f.retire()
	reloadInner()
	if to.root != nil || f.template.prefab != nil {
		to.root = f.updateRoot()
	} else {
		f.updateDefaults(from.template, to.without)
	}
	to.deleted = slices.DeleteFunc(to.deleted, func(name partName) bool { return !f.deleted[name] })
	d.setPlacement(in.owner, to)

	if f.template.prefab != nil && f.template.prefab.refers {
		d.mendInstance(in)
	}
	d.arrange(in.owner)
	for _, id := range in.parts {
		d.arrange(id)
	}
	return f.doubts
}

// findReferred prepares to keep a placeholder for each part that is referred to, so that the scene's file can keep the reference.
func (f *follower) findReferred(links map[partName]*link) {
	for name, l := range links {
		if f.keys.peek(f.in.parts[name]) != 0 && (!f.template.has(name.key) || f.template.Parts[f.template.ranks[name.key]].Parent != l.base.Parent) {
			f.referred = f.savedTargets()
			return
		}
	}
}

// survey records the overrides of each part.
func (f *follower) survey(links map[partName]*link, followsParent func(entity.ID) bool) {
	f.old = make(map[partName]*oldPart, len(links))
	for name := range links {
		id := f.in.parts[name]
		f.old[name] = &oldPart{id: id, placeholder: f.snapshotOf(id).withoutPart(), atHome: followsParent(id)}
	}
}

// markNeeded finds those of the remaining parts that have overrides, or have something of the user's under them.
func (f *follower) markNeeded() {
	byID := make(map[entity.ID]*oldPart, len(f.old))
	for _, part := range f.old {
		byID[part.id] = part
	}
	for id, part := range byID {
		needed := !part.atHome || part.placeholder.overridden() || f.holdsInner(id)
		for child := range f.world.Children(id) {
			needed = needed || byID[child] == nil
		}
		for ; needed && part != nil && !part.needed; part = byID[f.world.Parent(part.id)] {
			part.needed = true
		}
	}
}

// updateChildren makes or updates the parts that the template has under a part, with all their descendants.
func (f *follower) updateChildren(parent entity.ID, parentName partName) {
	for _, rank := range f.template.children[parentName.key] {
		name := partName{parentName.copy, f.template.Parts[rank].Key}
		old := f.old[name]
		switch {
		case f.deleted[name]:
			delete(f.deleted, name)
		case old == nil:
			f.updateChildren(f.create(parent, name, rank), name)
		default:
			if old.atHome && f.world.SetParent(old.id, parent) != nil { // The user has put its new parent under it.
				f.strand(name)
			}
			f.updatePart(name)
		}
	}
}

func (f *follower) create(parent entity.ID, name partName, rank int) entity.ID {
	part := f.part(rank)
	id, _ := f.world.Spawn(parent, part.Local) // The parent is alive.
	s := snapshot{
		key: f.keyToReuse(f.in, name), name: part.Name, values: part.Components,
		link: &link{instance: f.in, name: name, base: part, rank: rank},
	}
	if inner := f.in.inner[name]; inner != nil && !f.world.Alive(inner.owner) && len(f.linksOf(inner)) == 0 {
		s.placement = &placement{instance: inner}
	}
	f.furnish(id, &s)
	return id
}

// updatePart gives an old entity the new version of its part, and goes on to the part's children.
func (f *follower) updatePart(name partName) {
	old, rank := f.old[name], f.template.ranks[name.key]
	delete(f.old, name)
	part, base := f.part(rank), old.placeholder.link.base
	if part.Numbered && old.holdsEdits(f.Document) && base.Name != "" && base.Local != part.Local { // An override that is written by hand has no base.
		f.mistakable = append(f.mistakable, fmt.Sprintf("%q", name.key))
	}
	f.become(old.id, old.placeholder.withPart(part, rank))
	f.updateChildren(old.id, name)
}

// updateUnreached updates the needed parts whose parent in the template has no entity: the tops
// of copies, parts that were moved out of a deleted part, and parts that the template has moved into one.
func (f *follower) updateUnreached() {
	names := slices.SortedFunc(maps.Keys(f.old), func(a, b partName) int {
		return cmp.Or(cmp.Compare(f.template.ranks[a.key], f.template.ranks[b.key]), a.compare(b))
	})
	for _, name := range names {
		if old := f.old[name]; old != nil && old.needed && f.template.has(name.key) {
			if old.atHome {
				f.strand(name)
			}
			f.updatePart(name)
		}
	}
}

func (f *follower) strand(name partName) {
	f.stranded = append(f.stranded, fmt.Sprintf("%q", name.key))
	old := f.old[name]
	if f.atHome(old.id) {
		old.placeholder.link.strandedFrom = f.linkOf(old.id)
	}
}

// retire deals with the parts that are left over. One that holds nothing of the user's is removed, and the others become placeholders.
func (f *follower) retire() {
	empty := map[entity.ID]bool{}
	for _, name := range slices.SortedFunc(maps.Keys(f.old), partName.compare) {
		old := f.old[name]
		f.become(old.id, old.placeholder)
		f.in.keys[name] = cmp.Or(f.keys.peek(old.id), f.in.keys[name])
		empty[old.id] = old.atHome && !old.placeholder.overridden() && !f.holdsInner(old.id) && !f.referred[f.keys.peek(old.id)]
	}
	for _, id := range slices.Sorted(maps.Keys(empty)) {
		for empty[id] && f.world.Alive(id) && f.world.FirstChild(id) == entity.None {
			parent := f.world.Parent(id)
			f.remove(id)
			id = parent
		}
	}
}

// updateDefaults replaces those of the owner's components that are still the old template's defaults.
func (f *follower) updateDefaults(old *Template, without []string) {
	for _, kind := range f.kinds {
		now, next := kind.capture(f.in.owner), valueOf(kind, f.template.Defaults)
		if (now.data == nil || old.isDefault(now)) && !now.equal(next) && !slices.Contains(without, kind.Name()) {
			kind.put(f.in.owner, next)
		}
	}
}
