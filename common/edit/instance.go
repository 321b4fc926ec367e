package edit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/codec"
)

// instance is one use of a template. It outlives its entities, which deletion and undo replace.
type instance struct {
	source AnyKind   // the owner's component that names the template; nil until the first Instantiate
	latest *Template // the version that Instantiate was last given

	owner  entity.ID
	parts  map[partName]entity.ID // Some of these may be gone.
	keys   map[partName]key       // A part that has had a key gets it back whenever it is made again.
	inner  map[partName]*instance // A part that was an instance is the same one whenever it is made again.
	copies int                    // the highest copy number in use
}

func newInstance() *instance {
	return &instance{parts: map[partName]entity.ID{}, keys: map[partName]key{}, inner: map[partName]*instance{}}
}

// partName identifies an entity within an instance. A duplicate of a part follows the
// template as the original does, so it has the same key, and a copy number above zero.
type partName struct {
	copy int
	key  string
}

func (a partName) compare(b partName) int {
	return cmp.Or(cmp.Compare(a.copy, b.copy), cmp.Compare(a.key, b.key))
}

// placement is the component of an instance's own entity. Snapshots share it, so it is replaced and never changed.
type placement struct {
	*instance
	template *Template // the version that the entities match, or nil before the first

	// A deleted part is usually one that the template has and the world lacks, and needs no record. These lists
	// hold the removals that cannot be seen in that way, such as that of a part which the template has since lost.
	deleted []partName
	without []string // kinds of the template's defaults

	// The own entity of a prefab's instance overrides the file's root as a part overrides its part. This link has no instance.
	root *link
}

// link is the component that ties an entity to a part. Like a placement, it is never changed.
type link struct {
	*instance
	name        partName
	base        *Part   // the version of the part that the entity was made from
	rank        int     // the index of base in its template
	placeholder bool    // The entity has none of the template's components: the part is gone or not yet loaded, or is being saved.
	unused      []patch // Overrides of components that base lacks. In a placeholder, that is all of them.

	// A name, position, rotation or scale is overridden if it differs from base. These are overridden although they do not.
	pinned []string
	agreed map[AnyKind]codec.Fields // These fields of components are overridden too, although they equal those of base.

	// A part is stranded if it cannot go under the parent that a new template gives it. This is its link from before that happened.
	strandedFrom *link
}

// atHome reports whether a part is "at home": under the parent that its template gives it.
// It takes the link and the placement of the part's actual parent, either of which may be nil.
func (l *link) atHome(parent *link, owner *placement) bool {
	if l.base.Parent == "" {
		return l.name.copy == 0 && owner != nil && owner.instance == l.instance
	}
	return parent != nil && parent.instance == l.instance && parent.name == partName{l.name.copy, l.base.Parent}
}

func (d *Document) atHome(id entity.ID) bool {
	l, parent := d.linkOf(id), d.world.Parent(id)
	return l != nil && l.atHome(d.linkOf(parent), d.placementOf(parent))
}

// stillStranded reports whether a stranded part is under the parent where it was left, and so has not been moved by the user since.
func (d *Document) stillStranded(id entity.ID) bool {
	l, parent := d.linkOf(id), d.world.Parent(id)
	return l != nil && l.strandedFrom != nil && l.strandedFrom.atHome(d.linkOf(parent), d.placementOf(parent))
}

// linked is false once an instance's entity has been deleted, or has lost the component that names the template.
func (d *Document) linked(in *instance) bool {
	return d.world.Alive(in.owner) && (in.source == nil || in.source.Has(in.owner))
}

func (d *Document) placementOf(id entity.ID) *placement { return held(d.placements, id) }

// linkOf returns nil for an ordinary entity, which includes a part of an instance that is not linked.
func (d *Document) linkOf(id entity.ID) *link {
	if l := held(d.links, id); l != nil && d.linked(l.instance) {
		return l
	}
	return nil
}

// linksOf returns the links of an instance's living parts.
func (d *Document) linksOf(in *instance) map[partName]*link {
	links := make(map[partName]*link, len(in.parts))
	for name, id := range in.parts {
		if l := held(d.links, id); l != nil {
			links[name] = l
		}
	}
	return links
}

func held[T any](table *entity.Table[*T], id entity.ID) *T {
	if pointer := table.Get(id); pointer != nil {
		return *pointer
	}
	return nil
}

func (d *Document) setPlacement(id entity.ID, p *placement) {
	if p == nil {
		d.placements.Remove(id)
		return
	}
	p.owner = id
	d.placements.Set(id, p)
}

func (d *Document) setLink(id entity.ID, l *link) {
	if l == nil {
		d.links.Remove(id)
		return
	}
	d.links.Remove(l.parts[l.name]) // Only one entity can stand for a part.
	l.parts[l.name] = id
	d.links.Set(id, l)
}

// removals returns a placement that lists everything that has been removed from an instance,
// given its parts and its own components. The descendants of a deleted part are not listed.
func (p *placement) removals(links map[partName]*link, own []Value) *placement {
	all := &placement{instance: p.instance, deleted: slices.Clone(p.deleted), without: slices.Clone(p.without), root: p.root}
	copies := map[int]bool{0: true}
	addChildren := func(parent partName) {
		for _, i := range p.template.children[parent.key] {
			all.deleted = append(all.deleted, partName{parent.copy, p.template.Parts[i].Key})
		}
	}
	for name, l := range links {
		copies[name.copy] = true
		if !l.placeholder && p.template != nil {
			addChildren(name)
		}
	}
	if p.template != nil {
		addChildren(partName{})
	}
	if p.template != nil && p.root == nil {
		for _, v := range p.template.Defaults {
			all.without = append(all.without, v.kind.Name())
		}
	}
	all.deleted = slices.DeleteFunc(all.deleted, func(name partName) bool { return links[name] != nil || !copies[name.copy] })
	all.without = slices.DeleteFunc(all.without, func(name string) bool {
		return slices.ContainsFunc(own, func(v Value) bool { return v.kind.Name() == name })
	})
	slices.SortFunc(all.deleted, partName.compare)
	slices.Sort(all.without)
	all.deleted, all.without = slices.Compact(all.deleted), slices.Compact(all.without)
	return all
}

// relink makes the snapshots of a duplicate independent of the original. A copied instance
// becomes a new instance, and parts that are copied without their instance get a new copy number.
func (d *Document) relink(list []snapshot) {
	d.rekey(list)
	fresh := map[*instance]*instance{}
	for i, s := range list {
		list[i].placement = nil
		if s.placement != nil && d.linked(s.placement.instance) {
			p := *s.placement
			p.instance = newInstance()
			p.source, p.latest, p.copies = s.placement.source, s.placement.latest, s.placement.copies
			list[i].placement, fresh[s.placement.instance] = &p, p.instance
		}
	}
	numbers := map[instanceCopy]int{}
	for i, s := range list {
		list[i].link = nil
		if s.link == nil || !d.linked(s.link.instance) {
			continue
		}
		l := *s.link
		l.strandedFrom = nil
		if in, copied := fresh[l.instance]; copied {
			l.instance = in
		} else {
			original := instanceCopy{l.instance, l.name.copy}
			if numbers[original] == 0 {
				l.copies++
				numbers[original] = l.copies
			}
			l.name.copy = numbers[original]
		}
		list[i].link = &l
	}
}

// watch returns the key by which a change names an entity. It also notes the templates that the change depends on.
func (d *Document) watch(id entity.ID) key {
	found := d.keys.watch(id)
	if l := d.linkOf(id); l != nil {
		l.keys[l.name] = found
	}
	d.noteTemplates(id)
	return found
}

// noteTemplates has the next recorded change remember the present template of each instance that id belongs to, outermost first.
func (d *Document) noteTemplates(id entity.ID) {
	if l := d.linkOf(id); l != nil {
		d.noteTemplates(l.owner)
	}
	if p := d.placementOf(id); p != nil {
		d.noted = append(d.noted, p)
	}
}

// followLatest brings every instance up to date, after Stop has restored older versions.
func (d *Document) followLatest() {
	for { // Each round may make the parts that are the next round's instances.
		stale := map[entity.ID]*instance{}
		for id, entry := range d.placements.All() {
			if p := *entry; p.template != p.latest && p.owner == id && d.linked(p.instance) {
				stale[id] = p.instance
			}
		}
		if len(stale) == 0 {
			return
		}
		for _, id := range slices.Sorted(maps.Keys(stale)) {
			d.warnOfOverrides(id, d.follow(stale[id], stale[id].latest))
		}
	}
}
