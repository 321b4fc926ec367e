package edit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// The names inside an entity's "override". The last three are for an instance's own entity, and the others for a part.
const (
	ofField      = "of"
	partField    = "part"
	copyField    = "copy"
	baseField    = "base"
	pinnedField  = "pinned"
	changesField = "changes"
	deletedField = "deleted"
	withoutField = "without"
	rootField    = "root"
)

var (
	linkFields     = []string{ofField, partField, copyField, baseField, pinnedField, changesField}
	overrideFields = append([]string{deletedField, withoutField, rootField}, linkFields...)
	rootFields     = []string{scaleField, pinnedField, changesField}
	pinnableFields = []string{nameField, positionField, rotationField, scaleField}
	baseFields     = []string{parentField, nameField, positionField, rotationField, scaleField}
)

// maxNesting bounds the instances that a part can be inside.
const maxNesting = 100

// override reads the "override" of the entity at an index, once all entities are in the list.
func (r reader) override(entity jsontext.Value, list []snapshot, index int, indices map[key]int) error {
	s, src := &list[index], entity.Member(overrideField)
	extra := r.keepUnknown(src, overrideFields)
	for item := range src.Member(deletedField).Items() {
		p := placementAt(s)
		name, err := readPartName(item, p.instance)
		if err != nil {
			return err
		}
		p.deleted = append(p.deleted, name)
	}
	without, err := readNames(src.Member(withoutField))
	if err = cmp.Or(optional(src, jsontext.Object), optional(src.Member(deletedField), jsontext.Array), err); err != nil {
		return err
	} else if len(without) > 0 {
		placementAt(s).without = without
	}
	if root := src.Member(rootField); root.Kind() != jsontext.Null {
		inner, err := r.root(root, placementAt(s))
		if err != nil {
			return err
		}
		extra = extra.Nest(rootField, inner)
	}
	if slices.ContainsFunc(linkFields, func(name string) bool { return src.Member(name).Kind() != jsontext.Null }) {
		if extra, err = r.link(entity, list, index, indices, extra); err != nil {
			return err
		}
	}
	s.extra = s.extra.Nest(overrideField, extra)
	return nil
}

// root reads how the own entity of a prefab's instance differs from the file's root.
func (r reader) root(src jsontext.Value, p *placement) (*codec.Extra, error) {
	p.root = rootLink(geom.Identity())
	pinned, err := readNames(src.Member(pinnedField))
	if slices.Contains(pinned, scaleField) {
		p.root.pinned = []string{scaleField}
	}
	if err = cmp.Or(src.Expect(jsontext.Object), err, codec.DecodeVector(src.Member(scaleField), p.root.base.Local.Scale[:])); err != nil {
		return nil, err
	}
	changes, err := r.changes(src.Member(changesField), p.root)
	return r.keepUnknown(src, rootFields).Nest(changesField, changes), err
}

func readNames(src jsontext.Value) (names []string, err error) {
	for item := range src.Items() {
		name, err := item.Text()
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, optional(src, jsontext.Array)
}

func placementAt(s *snapshot) *placement {
	if s.placement == nil {
		s.placement = &placement{instance: newInstance()}
	}
	return s.placement
}

// link makes an entity the placeholder of a part, which it is until its template is loaded.
func (r reader) link(entity jsontext.Value, list []snapshot, index int, indices map[key]int, extra *codec.Extra) (*codec.Extra, error) {
	src := entity.Member(overrideField)
	of, err := readKey(src.Member(ofField))
	if err != nil {
		return nil, err
	}
	owner, found := indices[of]
	if of == 0 || !found || owner == index {
		return nil, src.Errorf(`an override needs %q: the id of the entity that has the model or prefab`, ofField)
	}
	if o := list[owner]; len(o.values) == 0 && o.extra.Inside(componentsField) == nil && o.link == nil && owner < index { // A part may get its model from a template.
		r.report.Warn(src.Member(ofField), fmt.Sprintf("entity %d has no model, so this override does nothing", of))
	}
	for outer, depth := list[owner].link, 1; outer != nil; outer, depth = list[r.owners[outer.instance]].link, depth+1 {
		if r.owners[outer.instance] == index {
			return nil, src.Errorf("entity %d is a part of this one, so this cannot be a part of it", of)
		} else if depth == maxNesting {
			return nil, src.Errorf("instances are nested more than %d deep", maxNesting)
		}
	}
	r.owners[placementAt(&list[owner]).instance] = owner
	s, l := &list[index], &link{instance: placementAt(&list[owner]).instance, placeholder: true}
	if l.name, err = readPartName(src, l.instance); err != nil {
		return nil, err
	}
	if _, taken := l.parts[l.name]; taken {
		return nil, src.Errorf("an earlier entity also overrides the part %q of entity %d", l.name.key, of)
	}
	l.parts[l.name], s.link = 0, l

	base := src.Member(baseField)
	if l.base, err = readBase(base); err != nil {
		return nil, err
	}
	if l.pinned, err = readNames(src.Member(pinnedField)); err != nil {
		return nil, err
	}
	if base.Kind() == jsontext.Null { // The override was written by hand, and gives only what it overrides.
		l.pinned = slices.DeleteFunc(slices.Clone(pinnableFields), func(name string) bool { return entity.Member(name).Kind() == jsontext.Null })
		if s.parent == outside {
			s.parent = owner
		}
	}
	changes, err := r.changes(src.Member(changesField), l)
	return extra.Nest(baseField, r.keepUnknown(base, baseFields)).Nest(changesField, changes), err
}

func readPartName(src jsontext.Value, in *instance) (name partName, err error) {
	if name.key, _ = src.Member(partField).Text(); name.key == "" {
		return name, src.Errorf(`expected the key of a part, as in {"part": "Lid"}`)
	}
	if number := src.Member(copyField); number.Kind() != jsontext.Null {
		var n int64
		n, err = number.Int(0, math.MaxInt32)
		name.copy, in.copies = int(n), max(in.copies, int(n))
	}
	return name, err
}

// readBase reads what the template said of a part when the scene was saved. Where the entity differs from that, it is overridden.
func readBase(src jsontext.Value) (*Part, error) {
	base := &Part{}
	var parentErr, nameErr, transformErr error
	base.Parent, parentErr = optionalText(src.Member(parentField))
	base.Name, nameErr = optionalText(src.Member(nameField))
	base.Local, transformErr = readTransform(src)
	return base, cmp.Or(optional(src, jsontext.Object), parentErr, nameErr, transformErr)
}

func optionalText(src jsontext.Value) (string, error) {
	if src.Kind() == jsontext.Null {
		return "", nil
	}
	return src.Text()
}

func (r reader) changes(src jsontext.Value, l *link) (extra *codec.Extra, err error) {
	r.report.Partial = true
	defer func() { r.report.Partial, r.report.Part = false, "" }()
	for name, member := range src.Members() {
		kind := r.doc.Kind(name)
		r.report.Part = ""
		switch {
		case kind == nil:
			r.report.Unknown("component", name, member, r.componentNames)
			extra = extra.Keep(name, member, r.assets)
		case member.Kind() == jsontext.Null:
			l.unused = append(l.unused, patch{Value: Value{kind: kind}})
		default:
			r.report.Part = kind.Name()
			value, inner, err := kind.decode(member, r.assets)
			if err != nil {
				return nil, err
			}
			l.unused, extra = append(l.unused, patch{value, kind.given(member)}), extra.Nest(kind.Name(), inner)
		}
	}
	return extra, optional(src, jsontext.Object)
}

// keepUnknown reports and returns the members of an object that are not among some known ones.
func (r reader) keepUnknown(src jsontext.Value, known []string) (extra *codec.Extra) {
	for name, member := range src.Members() {
		if !slices.Contains(known, name) {
			r.report.Unknown("field", name, member, known)
			extra = extra.Keep(name, member, r.assets)
		}
	}
	return extra
}

// override writes the "override" of a folded snapshot, if it has anything to say. Owners gives the id of each instance's entity.
func (w *writer) override(s *snapshot, owners map[*instance]key) error {
	var removed placement
	if s.placement != nil {
		removed = *s.placement
	}
	extra := s.extra.Inside(overrideField)
	root := removed.root
	hasRoot := root != nil && (len(root.unused)+len(root.pinned) > 0 || root.base.Local != geom.Identity() || extra.Inside(rootField) != nil)
	if s.link == nil && !hasRoot && len(removed.deleted)+len(removed.without)+len(extra.Unknown()) == 0 {
		return nil
	}
	w.Name(overrideField)
	w.Object(jsontext.Indented)
	if s.link != nil {
		if err := w.link(s.link, owners[s.link.instance], extra); err != nil {
			return err
		}
	}
	if hasRoot {
		if err := w.root(root, extra.Inside(rootField)); err != nil {
			return err
		}
	}
	writeList(w, deletedField, jsontext.Indented, removed.deleted, func(name partName) {
		w.Object(jsontext.OneLine)
		w.partName(name)
		w.End()
	})
	writeList(w, withoutField, jsontext.OneLine, removed.without, w.String)
	extra.Encode(&w.Writer, w.assets)
	w.End()
	return nil
}

func (w *writer) link(l *link, owner key, extra *codec.Extra) error {
	w.Name(ofField)
	w.Int(int64(owner))
	w.partName(l.name)

	w.Name(baseField)
	w.Object(jsontext.OneLine)
	w.text(parentField, l.base.Parent)
	w.text(nameField, l.base.Name)
	if err := w.transform(l.base.Local); err != nil {
		return fmt.Errorf("in its template: %w", err)
	}
	extra.Inside(baseField).Encode(&w.Writer, w.assets)
	w.End()
	return w.changes(l, extra)
}

func (w *writer) root(l *link, extra *codec.Extra) error {
	w.Name(rootField)
	w.Object(jsontext.Indented)
	defer w.End()
	extra.Encode(&w.Writer, w.assets)
	return cmp.Or(w.transform(l.base.Local), w.changes(l, extra))
}

func (w *writer) changes(l *link, extra *codec.Extra) error {
	writeList(w, pinnedField, jsontext.OneLine, l.pinned, w.String)
	for _, p := range l.unused {
		w.sections = append(w.sections, section{name: p.kind.Name(), typ: p.kind, data: p.data, only: p.fields})
	}
	return w.flushSections(changesField, extra.Inside(changesField))
}

func (w *writer) partName(name partName) {
	w.text(partField, name.key)
	if name.copy != 0 {
		w.Name(copyField)
		w.Int(int64(name.copy))
	}
}

func writeList[T any](w *writer, field string, layout jsontext.Layout, items []T, write func(T)) {
	if len(items) == 0 {
		return
	}
	w.Name(field)
	w.Array(layout)
	for _, item := range items {
		write(item)
	}
	w.End()
}
