package edit

import (
	"slices"

	"github.com/cairn/cairn/common/internal/codec"
)

// patch overrides a component that comes from a template. It sets some fields or, with no data, removes the component.
type patch struct {
	Value
	fields codec.Fields
}

// valueOf returns the component of a kind in a list. Its data is nil if there is none.
func valueOf(kind AnyKind, values []Value) Value {
	if i := slices.IndexFunc(values, func(v Value) bool { return v.kind == kind }); i >= 0 {
		return values[i]
	}
	return Value{kind: kind}
}

// withoutPart returns the placeholder of a part's entity. It keeps the components that were added
// to the part, and turns the changes to the template's own components into unused patches.
func (s snapshot) withoutPart() snapshot {
	l, bare := *s.link, *s.link.base
	bare.Components = nil
	l.base, l.placeholder, l.unused, l.agreed = &bare, true, slices.Clone(l.unused), nil
	all := s.values
	s.values = slices.Clone(all)
	for _, base := range s.link.base.Components {
		now := valueOf(base.kind, all)
		if now.data != nil && s.extra.Inside(componentsField).Inside(base.kind.Name()) != nil {
			continue // The file had the whole component, with fields that this program does not know.
		}
		s.values = slices.DeleteFunc(s.values, func(v Value) bool { return v.kind == base.kind })
		if now.data == nil {
			l.unused = append(l.unused, patch{Value: now})
		} else if agreed := s.link.agreed[base.kind]; !now.equal(base) || agreed != nil || s.unknownChanges().Inside(base.kind.Name()) != nil {
			l.unused = append(l.unused, patch{now, base.kind.diff(base, now).With(agreed)})
		}
	}
	s.link = &l
	return s
}

// unknownChanges returns what the file said of a part's patches that this program does not understand.
func (s snapshot) unknownChanges() *codec.Extra {
	if s.link.instance == nil {
		return s.extra.Inside(overrideField).Inside(rootField).Inside(changesField)
	}
	return s.extra.Inside(overrideField).Inside(changesField)
}

// withPart is the reverse of withoutPart, for any version of the part. Whatever was not overridden is the new version's.
func (s snapshot) withPart(part *Part, rank int) snapshot {
	l, old := *s.link, s.link.base
	l.base, l.rank, l.placeholder, l.unused = part, rank, false, slices.Clone(l.unused)
	l.pinned = slices.Clone(l.pinned)
	update(&l, nameField, &s.name, old.Name, part.Name)
	update(&l, positionField, &s.local.Position, old.Local.Position, part.Local.Position)
	update(&l, rotationField, &s.local.Rotation, old.Local.Rotation, part.Local.Rotation)
	update(&l, scaleField, &s.local.Scale, old.Local.Scale, part.Local.Scale)
	s.values = slices.Clone(s.values)
	for _, value := range part.Components {
		if i := slices.IndexFunc(l.unused, func(p patch) bool { return p.kind == value.kind }); i >= 0 {
			base, p := value, l.unused[i]
			if value = p.kind.patched(base, p); value.data != nil {
				l.agree(p.kind, p.fields.Without(p.kind.diff(base, value)))
			}
			l.unused = slices.Delete(l.unused, i, i+1)
		}
		if value.data != nil && valueOf(value.kind, s.values).data == nil {
			s.values = append(s.values, value)
		}
	}
	s.link = &l
	return s
}

// agree notes overridden fields that a new version of the template has made equal to its own.
func (l *link) agree(kind AnyKind, fields codec.Fields) {
	if fields == nil {
		return
	}
	if l.agreed == nil {
		l.agreed = map[AnyKind]codec.Fields{}
	}
	l.agreed[kind] = fields
}

// update moves a value from one version of a template to another, unless it has been overridden.
func update[T comparable](l *link, field string, value *T, from, to T) {
	overridden := *value != from || slices.Contains(l.pinned, field)
	l.pinned = slices.DeleteFunc(l.pinned, func(name string) bool { return name == field })
	if !overridden {
		*value = to
	} else if *value == to {
		l.pinned = append(l.pinned, field)
	}
}

// overridden reports whether a placeholder holds anything that its template cannot give back.
func (s snapshot) overridden() bool {
	l := s.link
	if p := s.placement; p != nil && (len(p.deleted)+len(p.without) > 0 || p.root != nil) {
		return true
	}
	return s.name != l.base.Name || s.local != l.base.Local || len(s.values)+len(l.unused)+len(l.pinned) > 0 || s.extra != nil
}

func (s snapshot) isInstance() bool {
	return s.placement != nil && (s.placement.source == nil || valueOf(s.placement.source, s.values).data != nil)
}

// ownersIn returns the index of each instance's own entity.
func ownersIn(list []snapshot) map[*instance]int {
	owners := map[*instance]int{}
	for i, s := range list {
		if s.isInstance() {
			owners[s.placement.instance] = i
		}
	}
	return owners
}

// fold reduces a whole scene to what its file holds. The parts of each instance become placeholders, and are
// left out unless they or their descendants have overrides, are referred to, or are in alsoKept.
// It returns the indices of the snapshots that stay.
func fold(list []snapshot, alsoKept map[key]bool) (kept []int) {
	links, owners := map[*instance]map[partName]*link{}, ownersIn(list)
	for i, s := range list {
		if s.isInstance() {
			links[s.placement.instance] = map[partName]*link{}
		} else {
			list[i].placement = nil
		}
	}
	for i, s := range list {
		if s.link != nil && links[s.link.instance] != nil {
			links[s.link.instance][s.link.name] = s.link
		} else {
			list[i].link = nil
		}
	}

	needed := make([]bool, len(list))
	var need func(i int)
	need = func(i int) {
		for ; i != outside && !needed[i]; i = list[i].parent {
			needed[i] = true
			if l := list[i].link; l != nil {
				need(owners[l.instance])
			}
		}
	}
	for i := range list {
		s, parent := &list[i], snapshot{}
		if s.parent != outside {
			parent = list[s.parent]
		}
		if p := s.placement; p != nil {
			s.placement = p.removals(links[p.instance], s.values)
			if p.root == nil {
				s.values = slices.DeleteFunc(slices.Clone(s.values), p.template.isDefault)
			} else {
				bare := snapshot{values: s.values, extra: s.extra, link: p.root}.withoutPart()
				s.values, s.placement.root = bare.values, bare.link
			}
		}
		if s.link != nil {
			*s = s.withoutPart()
		}
		if s.link == nil || s.overridden() || !s.link.atHome(parent.link, parent.placement) {
			need(i)
		}
	}
	targets := targetsOf(list) // A part that is referred to needs an id.
	for i := range list {
		if targets[list[i].key] || alsoKept[list[i].key] {
			need(i)
		}
	}
	for i := range list {
		if needed[i] {
			kept = append(kept, i)
		}
	}
	return kept
}
