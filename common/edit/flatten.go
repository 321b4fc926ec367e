package edit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// A prefab's template is flat: the parts of the instances in the file, with the file's overrides, are parts like any other.
// So an instance appears whole in one step, and a scene's overrides lie over the file's without a further layer.

// origin is what a prefab's template remembers of its file, so that the nesting can be restored.
type origin struct {
	file     *prefabFile
	entities []snapshot     // the file with its instances filled in: first the root, then one for each part
	parts    map[key]string // the part that has each of the file's keys; the root is ""
	refers   bool           // Some component has a reference.
}

// flatten builds the template of a file, given those of its sources.
func (p *Prefabs) flatten(f *prefabFile, inputs []*Template) *Template {
	list := p.expand(f, inputs)
	from := &origin{file: f, entities: list, parts: map[key]string{}}
	t, names := &Template{Name: p.doc.library.Name(f.id), prefab: from}, partKeys(list, func(k key) key { return k })
	for i, s := range list {
		from.parts[s.key], from.refers = names[i], from.refers || anyRefers(s.values)
		if i == 0 {
			t.Defaults = s.withoutSource()
		} else {
			t.Parts = append(t.Parts, Part{Key: names[i], Parent: names[s.parent], Name: s.name, Local: s.local, Components: s.withoutSource()})
		}
	}
	t.index()
	return t
}

// expand fills in the instances of a file. It does so in the world, for a moment, so that a
// prefab's overrides mean exactly what a scene's do. Meanwhile the document goes by the file's keys.
func (p *Prefabs) expand(f *prefabFile, inputs []*Template) []snapshot {
	d, list := p.doc, slices.Clone(f.entities)
	if len(f.sources) == 0 {
		for i := range list {
			list[i].link, list[i].placement = nil, nil
		}
		return list
	}
	d.scene.ApplyQueues()
	defer func(own keys) { d.keys = own }(d.keys)
	d.keys.reset()
	d.keys.last, d.keys.noted, d.keys.saved = f.last, true, targetsOf(list)

	fresh := renewals{}
	list[0].link = nil // The root must stay the root.
	for i := range list {
		fresh.renew(&list[i], 0)
	}
	ids := d.spawn(list, entity.None)
	d.scene.ApplyQueues()
	for i, source := range f.sources {
		d.instantiate(source.kind, ids[source.index], inputs[i])
	}
	list, _ = d.capture(ids[0])
	d.remove(ids[0])
	return list
}

// withoutSource returns an entity's components, less the one that makes it an instance.
func (s snapshot) withoutSource() []Value {
	return slices.DeleteFunc(slices.Clone(s.values), func(v Value) bool { return s.placement != nil && v.kind == s.placement.source })
}

// partKeys returns the key that each entity of a prefab has as a part. That is its id in the
// file, as in "7", or for a part of an instance in the file, its path, as in "7/Lid". The root's is "".
func partKeys(list []snapshot, idOf func(key) key) []string {
	owners, names := ownersIn(list), make([]string, len(list))
	var nameOf func(i int) string
	nameOf = func(i int) string {
		if i == 0 || names[i] != "" {
			return names[i]
		}
		names[i] = fmt.Sprint(idOf(list[i].key))
		if l := list[i].link; l != nil {
			if owner, found := owners[l.instance]; found && l.name.copy == 0 {
				names[i] = nameOf(owner) + "/" + l.name.key
			} else if found {
				names[i] = fmt.Sprintf("%s.%d/%s", nameOf(owner), l.name.copy, l.name.key)
			}
		}
		return names[i]
	}
	for i := range list {
		nameOf(i)
	}
	return names
}

// renewals hands out a new instance for each old one, in each copy of a part.
type renewals map[instanceCopy]*instance

type instanceCopy struct {
	*instance
	copy int
}

// renew makes a snapshot's placement and link belong to new instances.
func (r renewals) renew(s *snapshot, copyNumber int) {
	of := func(old *instance) *instance {
		at := instanceCopy{old, copyNumber}
		if r[at] == nil {
			r[at] = newInstance()
			r[at].source, r[at].latest, r[at].copies = old.source, old.latest, old.copies
		}
		return r[at]
	}
	if s.placement != nil {
		s.placement = new(*s.placement)
		s.placement.instance = of(s.placement.instance)
	}
	if s.link != nil {
		s.link = new(*s.link)
		s.link.instance, s.link.strandedFrom = of(s.link.instance), nil
	}
}

// binding translates the references in a prefab's template to the entities of one instance.
func (d *Document) binding(in *instance, t *Template) keyMap {
	return func(target key) key {
		name, found := t.prefab.parts[target]
		if !found {
			return 0
		} else if name == "" {
			return d.keys.of(in.owner)
		}
		part := partName{key: name}
		if id := in.parts[part]; held(d.links, id) != nil {
			in.keys[part] = d.keys.of(id)
		} else if d.keyToReuse(in, part) == 0 {
			in.keys[part] = d.keys.next() // The part gets this key when it is made.
		}
		return in.keys[part]
	}
}

// keyToReuse returns the key that a part had before, unless another entity has taken it over.
func (d *Document) keyToReuse(in *instance, name partName) key {
	if d.keys.holder(in.keys[name]) != entity.None {
		return 0
	}
	return in.keys[name]
}

// part returns a part of the template as this instance has it.
func (f *follower) part(rank int) *Part {
	part := &f.template.Parts[rank]
	if f.template.prefab != nil && anyRefers(part.Components) {
		part = new(*part)
		part.Components = f.binding(f.in, f.template).values(part.Components)
	}
	return part
}

// rootLink returns the link of an instance's own entity to a prefab's root that has no components.
func rootLink(local geom.Transform) *link {
	base := &Part{Local: geom.Identity()}
	base.Local.Scale = local.Scale // The name, position and rotation are the instance's own.
	return &link{base: base, placeholder: true}
}

// updateRoot does for the own entity of a prefab's instance what updatePart does for a part. It returns the new link.
func (f *follower) updateRoot() *link {
	own := f.snapshotOf(f.in.owner)
	s := own
	s.link = cmp.Or(own.placement.root, rootLink(geom.Identity()))
	s = s.withoutPart()
	if from := f.template.prefab; from != nil {
		root := rootLink(from.entities[0].local).base
		root.Components = f.binding(f.in, f.template).values(f.template.Defaults)
		s = s.withPart(root, 0)
	}
	root := s.link
	s.link = own.link
	f.become(f.in.owner, s)
	return root
}

// strayKey is a key that no entity has.
const strayKey key = 1 << 62

// disownStrays deals with a template's reference to a part whose key has passed to an entity that is no part of the
// instance, as it does when the part is cut and pasted. The reference follows the key, and so it has become an override.
func (d *Document) disownStrays(s *snapshot) {
	outsideOf := func(in *instance) keyMap {
		return func(target key) key {
			id := d.keys.holder(target)
			if l := held(d.links, id); id == entity.None || id == in.owner || l != nil && l.instance == in {
				return target
			}
			return strayKey
		}
	}
	if l := s.link; l != nil && anyRefers(l.base.Components) && d.linked(l.instance) {
		s.link = outsideOf(l.instance).base(l)
	}
	if p := s.placement; p != nil && p.root != nil && anyRefers(p.root.base.Components) {
		s.placement = new(*p)
		s.placement.root = outsideOf(p.instance).base(p.root)
	}
}

// mendInstance points an instance's references at the parts that were made after them.
func (d *Document) mendInstance(in *instance) {
	for _, kind := range d.kinds {
		if kind.refers() {
			kind.mend(in.owner)
			for _, id := range in.parts {
				kind.mend(id)
			}
		}
	}
}

// unflatten returns the subtree of a prefab's instance as the file would have it: the instances
// that were nested in the file are instances again. It also returns the ids that the file has for the keys.
func (d *Document) unflatten(top entity.ID) (list []snapshot, ids map[key]key) {
	p := d.placementOf(top)
	from, bind, fresh := p.template.prefab, d.binding(p.instance, p.template), renewals{}
	list, ids = d.captureWithKeys(top), map[key]key{}
	list[0].values, list[0].placement, list[0].link = list[0].withoutSource(), nil, nil
	for i := range list {
		s, was, copyNumber := &list[i], from.entities[0], 0
		if l := s.link; i > 0 {
			if l == nil || l.instance != p.instance {
				continue
			}
			if s.link = nil; l.placeholder {
				continue
			}
			was, copyNumber = from.entities[l.rank+1], l.name.copy
		}
		if copyNumber == 0 && (was.key <= from.file.last || was.key > highKey) { // Other keys were made up by expand.
			ids[s.key] = was.key
		}
		bind.apply(&was)
		bind.applyToBases(&was, true)
		fresh.renew(&was, copyNumber)
		if s.link, s.extra = was.link, was.extra; was.placement != nil && was.placement.source != nil {
			s.placement, s.values = was.placement, append(s.withoutSource(), valueOf(was.placement.source, was.values))
		}
	}
	return list, ids
}

// captureWithKeys copies a subtree, every entity of which gets a key.
func (d *Document) captureWithKeys(top entity.ID) []snapshot {
	for id := range d.walk(top) {
		d.keys.of(id)
	}
	list, _ := d.capture(top)
	return list
}
