package edit

import (
	"maps"
	"slices"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/codec"
)

// A reference is an entity.ID field of a component. In the world it holds the target's ID. In a Value it
// holds the target's key, which outlasts the ID. Kind.capture and Kind.put translate between the two.

// keyOfTarget turns a reference from the world into one for a Value.
func (d *Document) keyOfTarget(target entity.ID) entity.ID {
	if target == entity.None || codec.ToKey(target) != 0 {
		return target
	}
	if d.world.Alive(target) {
		found := d.keys.of(target)
		d.keys.targets[target] = found
		if l := held(d.links, target); l != nil {
			l.keys[l.name] = found
		}
	}
	return codec.FromKey(int64(d.keys.targets[target]))
}

// idOfTarget is the reverse of keyOfTarget. While no entity has the key, a dead ID stands for it.
func (d *Document) idOfTarget(target entity.ID) entity.ID {
	wanted := key(codec.ToKey(target))
	if wanted == 0 {
		d.keyOfTarget(target) // The target may be deleted before the next call of noteTargets.
		return target
	}
	id, known := d.keys.holders[wanted]
	if !known || d.world.Alive(id) && d.keys.peek(id) != wanted {
		id = d.world.Reserve()
		d.world.Destroy(id)
		d.keys.holders[wanted] = id
	}
	d.keys.targets[id] = wanted
	return id
}

// eachTarget visits every reference in the world.
func (d *Document) eachTarget(visit func(entity.ID)) {
	for _, kind := range d.kinds {
		if kind.refers() {
			for id := range kind.Entities() {
				kind.targets(id, visit)
			}
		}
	}
}

// noteTargets gives a key to each entity that is referred to, before entities are copied or removed.
// Any code may have set a reference, so it looks at them all, but only once in an Update.
func (d *Document) noteTargets() {
	if !d.keys.noted {
		d.keys.noted = d.updating
		d.eachTarget(func(target entity.ID) { d.keyOfTarget(target) })
	}
}

// savedTargets returns the keys that the scene's file would refer to. That leaves out the references that templates bring.
func (d *Document) savedTargets() map[key]bool {
	if d.keys.saved == nil {
		list, _ := d.capture(entity.None)
		fold(list, nil)
		d.keys.saved = targetsOf(list)
	}
	return d.keys.saved
}

// mendReferences points references at the entities that have come to hold their keys.
func (d *Document) mendReferences() {
	k := &d.keys
	for _, kind := range d.kinds {
		if k.returned && kind.refers() {
			for _, id := range slices.Collect(kind.Entities()) {
				kind.mend(id)
			}
		}
	}
	k.returned, k.noted, k.saved = false, false, nil

	// A game may spawn and remove entities for ever, so the dead ones that nothing refers to are forgotten.
	const slack = 1024
	if len(k.holders) > 2*k.remembered+slack {
		used := map[entity.ID]bool{}
		d.eachTarget(func(target entity.ID) { used[target] = true })
		maps.DeleteFunc(k.holders, func(_ key, id entity.ID) bool { return !used[id] && !d.world.Alive(id) })
		maps.DeleteFunc(k.targets, func(id entity.ID, _ key) bool { return !used[id] })
		k.remembered = len(k.holders)
	}
}

func (k *Kind[S]) refers() bool { return k.hasReferences }

func (k *Kind[S]) targets(id entity.ID, visit func(entity.ID)) {
	if value, ok := k.get(id); ok {
		k.codec.Entities(reflected(&value), func(target *entity.ID) { visit(*target) })
	}
}

func (k *Kind[S]) mend(id entity.ID) {
	d, stale := k.doc, false
	k.targets(id, func(target entity.ID) {
		stale = stale || !d.world.Alive(target) && d.keys.holder(d.keys.targets[target]) != entity.None
	})
	if stale {
		k.put(id, k.capture(id))
	}
}

// mapped returns a value with each of its references replaced.
func (k *Kind[S]) mapped(v Value, to func(entity.ID) entity.ID) Value {
	if !k.hasReferences || v.data == nil {
		return v
	}
	data := k.clone(*v.data.(*S))
	k.codec.Entities(reflected(data), func(target *entity.ID) { *target = to(*target) })
	return Value{k, data}
}

// keyMap replaces the keys that references hold. Zero is no entity.
type keyMap func(key) key

func (to keyMap) target(target entity.ID) entity.ID {
	if from := codec.ToKey(target); from != 0 {
		return codec.FromKey(int64(to(key(from))))
	}
	return target
}

func anyRefers(values []Value) bool {
	return slices.ContainsFunc(values, func(v Value) bool { return v.kind.refers() })
}

func (to keyMap) values(values []Value) []Value {
	if !anyRefers(values) {
		return values
	}
	mapped := make([]Value, len(values))
	for i, v := range values {
		mapped[i] = v.kind.mapped(v, to.target)
	}
	return mapped
}

func (to keyMap) patches(patches []patch) []patch {
	patches = slices.Clone(patches)
	for i, p := range patches {
		if p.kind.refers() { // The fields that the patch does not set must not count as references.
			patches[i].Value = p.kind.mapped(p.kind.patched(p.kind.New(), p), to.target)
		}
	}
	return patches
}

// apply replaces the references that a snapshot would save.
func (to keyMap) apply(s *snapshot) {
	s.values, s.extra = to.values(s.values), s.extra.MapEntities(to.target)
	if s.link != nil && len(s.link.unused) > 0 {
		s.link = new(*s.link)
		s.link.unused = to.patches(s.link.unused)
	}
	if s.placement != nil && s.placement.root != nil && len(s.placement.root.unused) > 0 {
		s.placement = new(*s.placement)
		s.placement.root = new(*s.placement.root)
		s.placement.root.unused = to.patches(s.placement.root.unused)
	}
}

// base returns a link, which may be nil, with the references in its part replaced.
func (to keyMap) base(l *link) *link {
	if l != nil && anyRefers(l.base.Components) {
		l = new(*l)
		l.base = new(*l.base)
		l.base.Components = to.values(l.base.Components)
	}
	return l
}

// applyToBases replaces the references in what a snapshot's overrides are measured against: its prefab's root, and perhaps its part.
func (to keyMap) applyToBases(s *snapshot, ofPart bool) {
	if ofPart {
		s.link = to.base(s.link)
	}
	if s.placement != nil && s.placement.root != nil {
		s.placement = new(*s.placement)
		s.placement.root = to.base(s.placement.root)
	}
}

// targetsOf returns the keys that the snapshots of a list refer to.
func targetsOf(list []snapshot) map[key]bool {
	found := map[key]bool{}
	note := keyMap(func(target key) key { found[target] = true; return target })
	for _, s := range list {
		note.apply(&s)
	}
	return found
}

func keysIn(list []snapshot) map[key]bool {
	listed := make(map[key]bool, len(list))
	for _, s := range list {
		listed[s.key] = true
	}
	return listed
}

// rekey makes a list fit to be spawned beside its original. References inside the list follow it.
// One that leads out of the list is kept if its target is alive.
func (d *Document) rekey(list []snapshot) {
	listed, owners, renewed := keysIn(list), ownersIn(list), map[key]key{}
	inside := keyMap(func(target key) key {
		if renewed[target] == 0 {
			renewed[target] = d.keys.next()
		}
		return renewed[target]
	})
	to := keyMap(func(target key) key {
		if !listed[target] && d.keys.holder(target) != entity.None {
			return target
		}
		return inside(target)
	})
	for i := range list {
		s, withOwner := &list[i], false
		if s.link != nil {
			_, withOwner = owners[s.link.instance]
		}
		to.apply(s)
		inside.applyToBases(s, withOwner)
	}
	for i := range list {
		list[i].key = renewed[list[i].key]
	}
}
