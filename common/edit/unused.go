package edit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/base/spelling"
)

// Missing reports whether id is the placeholder of a part: its template no longer has the part, or is not loaded.
func (d *Document) Missing(id entity.ID) bool {
	l := d.linkOf(id)
	return l != nil && l.placeholder
}

// UnusedOverrides names a few of the overridden parts that an instance's template no longer has, or returns "" if there are none.
func (d *Document) UnusedOverrides(id entity.ID) string { return someOf(d.unusedOverrides(id, nil)) }

// unusedOverrides names them all. For each it adds any of some keys that the part may have been renamed to.
func (d *Document) unusedOverrides(id entity.ID, keys []string) []string {
	if kind, _ := d.Source(id); kind == nil {
		return nil
	}
	p := d.placementOf(id)
	var targets []string
	for name, part := range p.parts {
		l := held(d.links, part)
		if l == nil {
			continue
		}
		if l.placeholder {
			target := fmt.Sprintf("%q", p.label(l))
			if nearest := spelling.Nearest(name.key, keys); nearest != "" && p.root == nil {
				target += fmt.Sprintf(" (it has %q)", nearest)
			}
			targets = append(targets, target)
			continue
		}
		for _, unused := range l.unused {
			targets = append(targets, fmt.Sprintf("the %s of %q", unused.kind.Name(), p.label(l)))
		}
	}
	for _, name := range p.deleted {
		if !p.template.has(name.key) {
			targets = append(targets, fmt.Sprintf("%q (deleted here)", name.key))
		}
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// label returns what messages call a part. In a prefab its key is only a number.
func (p *placement) label(l *link) string {
	if p.root != nil && l.base.Name != "" {
		return l.base.Name
	}
	return l.name.key
}

// warnOfOverrides reports the unused overrides of an instance, and the parts that could not go where its template has them.
func (d *Document) warnOfOverrides(id entity.ID, found doubts) {
	_, template := d.Source(id)
	if unused := d.unusedOverrides(id, nil); len(unused) > 0 {
		if len(unused) <= mostNamed {
			unused = d.unusedOverrides(id, slices.Sorted(maps.Keys(d.placementOf(id).template.ranks)))
		}
		notice.Warn(fmt.Sprintf("%s no longer has %s; the edits that %q has there are kept, in case it comes back", template, someOf(unused), d.Name(id)))
	}
	if len(found.mistakable) > 0 {
		notice.Warn(fmt.Sprintf("%s has moved %s, which has no name of its own; check that the edits in %q are still on the right part", template, someOf(found.mistakable), d.Name(id)))
	}
	if len(found.stranded) > 0 {
		notice.Warn(fmt.Sprintf("%s now has %s under a part that is deleted or moved in %q, so it stays under its old parent", template, someOf(found.stranded), d.Name(id)))
	}
}

// mostNamed is the number of parts that one warning names.
const mostNamed = 5

func someOf(list []string) string {
	if len(list) > mostNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(list[:mostNamed], ", "), len(list)-mostNamed)
	}
	return strings.Join(list, ", ")
}

// DiscardUnusedOverrides forgets the overrides whose targets have gone, as one undo step.
// It deletes the placeholders, after moving whatever was put under them to the instance's own entity.
func (d *Document) DiscardUnusedOverrides(id entity.ID) {
	const label = "Discard overrides"
	d.Begin(label)
	d.editLater(id, func() {
		if d.UnusedOverrides(id) == "" {
			return
		}
		p := d.placementOf(id)
		forget := func(c *unusedChange) {
			c.swap(d)
			d.record(label, c).direct = false
		}
		kept := slices.DeleteFunc(slices.Clone(p.deleted), func(name partName) bool { return !p.template.has(name.key) })
		forget(&unusedChange{key: d.watch(id), ofInstance: true, deleted: kept})
		links := d.linksOf(p.instance)
		for _, name := range slices.SortedFunc(maps.Keys(links), partName.compare) {
			if part := p.parts[name]; links[name].placeholder {
				d.dissolve(part, id)
			} else if len(links[name].unused) > 0 {
				forget(&unusedChange{key: d.watch(part)})
			}
		}
	})
	d.End()
}

// dissolve deletes an entity, and hands its children to an heir.
func (d *Document) dissolve(id, heir entity.ID) {
	for _, child := range slices.Collect(d.world.Children(id)) {
		if d.Contains(child) && d.reparent(child, heir, entity.None) != nil && d.reparent(child, entity.None, entity.None) != nil {
			return
		}
	}
	d.delete(id)
}

// unusedChange swaps the unused overrides of a part, or the unused deletions of an instance.
type unusedChange struct {
	key        key
	ofInstance bool
	deleted    []partName
	patches    []patch
}

func (c *unusedChange) swap(d *Document) {
	id := d.keys.find(c.key)
	if p := d.placementOf(id); p != nil && c.ofInstance {
		changed := *p
		changed.deleted, c.deleted = c.deleted, p.deleted
		d.setPlacement(id, &changed)
	} else if l := d.linkOf(id); l != nil && !c.ofInstance {
		changed := *l
		changed.unused, c.patches = c.patches, l.unused
		d.setLink(id, &changed)
	}
}
