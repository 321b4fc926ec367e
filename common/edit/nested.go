package edit

import (
	"maps"
	"slices"

	"github.com/cairn/cairn/common/entity"
)

// A part whose template gives it a source component is an instance in its turn. The inner instance's
// entities come from the outer template too, so they are not overrides, and they go when their part goes.

// innerOf returns a part's inner instance, or nil if it has none or the user added it.
func (d *Document) innerOf(id entity.ID) *instance {
	p, l := d.placementOf(id), d.linkOf(id)
	if p == nil || l == nil || p.source == nil || !d.linked(p.instance) || valueOf(p.source, l.base.Components).data == nil {
		return nil
	}
	return p.instance
}

// dropInner unloads each inner instance whose source the new template takes away. Only its overrides stay.
func (f *follower) dropInner(links map[partName]*link) {
	for _, name := range slices.SortedFunc(maps.Keys(links), partName.compare) {
		inner := f.innerOf(f.in.parts[name])
		if inner == nil || f.template.has(name.key) && valueOf(inner.source, f.template.Parts[f.template.ranks[name.key]].Components).data != nil {
			continue
		}
		f.follow(inner, nil)
		inner.source, inner.latest = nil, nil
	}
}

// unloadUnreached unloads the inner instances of the parts that may yet be removed. It returns a function that loads those that stay.
func (f *follower) unloadUnreached() (reload func()) {
	var unloaded []*placement
	for _, name := range slices.SortedFunc(maps.Keys(f.old), partName.compare) {
		old := f.old[name]
		if inner := f.innerOf(old.id); inner != nil {
			unloaded = append(unloaded, f.placementOf(old.id))
			f.follow(inner, nil)
			old.placeholder = f.snapshotOf(old.id).withoutPart()
		}
	}
	return func() {
		for _, p := range unloaded {
			f.follow(p.instance, p.template)
		}
	}
}

// holdsInner reports whether a part is an instance that has parts of its own, wherever they have been moved to.
func (d *Document) holdsInner(id entity.ID) bool {
	p := d.placementOf(id)
	return p != nil && len(d.linksOf(p.instance)) > 0
}
