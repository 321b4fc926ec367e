package edit

import (
	"slices"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// Template describes a subtree that comes from outside the scene, such as the nodes of a model file.
// An entity that shows one is an instance of it. A scene file holds only an instance's overrides,
// which are the ways in which its entities differ from the template.
type Template struct {
	Name     string  // Name says in messages where the template comes from.
	Parts    []Part  // Parts lists parents before their children.
	Defaults []Value // Defaults are components for the instance's own entity. One that is edited there stops following the template.

	prefab   *origin          // nil unless the template is a prefab's
	ranks    map[string]int   // the index of each part, by its key
	children map[string][]int // the indices of each part's children, by its key
}

// Part is one entity of a [Template].
type Part struct {
	Key        string // Key identifies the part in every version of the template. It is unique, in UTF-8, and not empty.
	Parent     string // Parent is another part's key, or "" for a child of the instance's own entity.
	Name       string
	Local      geom.Transform
	Components []Value

	// Numbered says that only its place in the file tells this part from others, so another version may give its key to one of them.
	Numbered bool
}

// Instantiate makes the entities under id match a template at the next Update, and keeps their
// overrides. Call it again with each new version, and do not change a template afterwards.
// It is no edit, so undo leaves it alone.
//
// This kind is the component of id that names the template's source. Removing that
// component unlinks the instance: its parts become ordinary entities.
//
// A part may have such a component too, and is then an instance inside this one.
//
// An override whose part has gone from the template is kept, with a warning, and applies again if the part
// returns. Meanwhile an empty placeholder stands for the part, and holds whatever was put under it.
func (k *Kind[S]) Instantiate(id entity.ID, template *Template) {
	k.doc.later(func() {
		if k.Has(id) {
			k.doc.instantiate(k, id, template)
		}
	})
}

func (d *Document) instantiate(source AnyKind, id entity.ID, template *Template) {
	if template.ranks == nil {
		template.index()
	}
	if d.placementOf(id) == nil {
		d.setPlacement(id, &placement{instance: newInstance()})
	}
	in := d.placementOf(id).instance
	in.source, in.latest = source, template
	if l := d.linkOf(id); l != nil {
		l.inner[l.name] = in
	}
	// An undo step belongs to one version of the template, unless the new version comes from the step's own edit.
	if h := &d.history; h.open != nil && h.open.uses[in] && !h.held[target{d.keys.peek(id), source}] {
		h.open = nil
	}
	d.warnOfOverrides(id, d.follow(in, template))
}

func (t *Template) index() {
	t.ranks, t.children = make(map[string]int, len(t.Parts)), map[string][]int{}
	for i := range t.Parts {
		part := &t.Parts[i]
		part.Local, _ = tidy(part.Local) // A saved transform is tidied, and must still compare equal.
		part.Components = slices.DeleteFunc(part.Components, func(v Value) bool { return v.data == nil })
		t.ranks[part.Key] = i
		t.children[part.Parent] = append(t.children[part.Parent], i)
	}
}

func (t *Template) isDefault(v Value) bool { return t != nil && v.equal(valueOf(v.kind, t.Defaults)) }

func (t *Template) has(key string) bool {
	_, found := t.ranks[key]
	return found
}

// Source returns the kind of component that makes id an instance, and the name of its template. For any other entity the kind is nil.
func (d *Document) Source(id entity.ID) (kind AnyKind, name string) {
	if p := d.placementOf(id); p != nil && p.template != nil && d.linked(p.instance) {
		return p.source, p.template.Name
	}
	return nil, ""
}
