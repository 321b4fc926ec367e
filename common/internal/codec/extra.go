package codec

import (
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// Extra is what a reader did not understand of one JSON object or list. Nil is
// nothing. It does not change once reading is over, so copies of a value share it.
type Extra struct {
	unknown []Unknown
	inside  map[string]*Extra // by the name of a known member, or a list's index

	disputed target // of a reference whose UUID and path name different files
}

// Unknown is JSON that is kept only to be written again.
type Unknown struct {
	Name string // if it is a member of an object

	kind   jsontext.Kind
	source string    // of a scalar
	ref    asset.Ref // if it has the shape of a reference
	extra  *Extra    // of that reference
	target entity.ID // if it has the shape of a reference to an entity
	items  []Unknown
}

// Keep adds a member that is not understood and, like append, returns the result.
func (e *Extra) Keep(name string, value jsontext.Value, assets *Assets) *Extra {
	if e == nil {
		e = &Extra{}
	}
	e.unknown = append(e.unknown, keep(name, value, assets))
	return e
}

// Nest adds the extra of a member that is understood and, like append, returns the result.
func (e *Extra) Nest(name string, inner *Extra) *Extra {
	if inner == nil {
		return e
	}
	if e == nil {
		e = &Extra{}
	}
	if e.inside == nil {
		e.inside = map[string]*Extra{}
	}
	e.inside[name] = inner
	return e
}

// Inside returns what was given to [Extra.Nest] under a name.
func (e *Extra) Inside(name string) *Extra {
	if e == nil {
		return nil
	}
	return e.inside[name]
}

// Unknown returns the members given to [Extra.Keep], in order. The list must not be changed.
func (e *Extra) Unknown() []Unknown {
	if e == nil {
		return nil
	}
	return e.unknown
}

// Encode writes the unknown members into an open object.
func (e *Extra) Encode(w *jsontext.Writer, assets *Assets) {
	for _, u := range e.Unknown() {
		w.Name(u.Name)
		u.Encode(w, assets)
	}
}

// keep copies every string, so as not to hold the whole file in memory.
func keep(name string, value jsontext.Value, assets *Assets) Unknown {
	u := Unknown{Name: strings.Clone(name), kind: value.Kind()}
	if u.kind < jsontext.Array {
		u.source = strings.Clone(value.Source())
	}
	if !assets.none && isEntity(value) {
		u.kind, u.source = jsontext.Null, "null" // This is written if there is no target.
		u.target, _ = assets.readEntity(value)
		return u
	}
	if !assets.none && isReference(value) {
		u.ref, u.extra, _ = assets.read(value) // its shape is right
		return u
	}
	for item := range value.Items() {
		u.items = append(u.items, keep("", item, assets))
	}
	for name, member := range value.Members() {
		u.items = append(u.items, keep(name, member, assets))
	}
	return u
}

// Encode writes the value, laid out as a program that understood it would.
func (u Unknown) Encode(w *jsontext.Writer, assets *Assets) {
	switch {
	case u.target != entity.None:
		assets.writeEntity(w, u.target)
	case u.ref.File != 0:
		assets.write(w, u.ref, u.extra)
	case u.kind == jsontext.Object:
		w.Object(jsontext.Indented)
		(&Extra{unknown: u.items}).Encode(w, assets)
		w.End()
	case u.kind == jsontext.Array:
		layout := jsontext.OneLine
		for _, item := range u.items {
			if item.kind == jsontext.Null || item.kind >= jsontext.Array {
				layout = jsontext.Indented
			}
		}
		w.Array(layout)
		for _, item := range u.items {
			item.Encode(w, assets)
		}
		w.End()
	default:
		w.Literal(u.source)
	}
}
