package codec

import (
	"reflect"

	"github.com/cairn/cairn/internal/base/jsontext"
)

// Fields selects some of a struct's fields by their saved names, and within each, some of its own.
// Nil selects a whole value. Only structs are divided: a vector or a list is one field.
type Fields map[string]Fields

// Without returns the fields of f that other does not select. It returns nil if there are none.
func (f Fields) Without(other Fields) Fields {
	var rest Fields
	for name, inner := range f {
		if theirs, found := other[name]; found {
			if inner = inner.Without(theirs); theirs == nil || inner == nil {
				continue
			}
		}
		if rest == nil {
			rest = Fields{}
		}
		rest[name] = inner
	}
	return rest
}

// With adds the fields of other to f, and returns f.
func (f Fields) With(other Fields) Fields {
	for name, inner := range other {
		if mine, found := f[name]; found && inner != nil {
			inner = mine.With(inner)
		}
		if f != nil {
			f[name] = inner
		}
	}
	return f
}

// Diff returns the fields in which two values differ.
func (t *Type) Diff(a, b reflect.Value) Fields {
	if t.form != structure {
		return nil
	}
	differing := Fields{}
	for _, f := range t.fields {
		if x, y := a.FieldByIndex(f.index), b.FieldByIndex(f.index); !reflect.DeepEqual(x.Interface(), y.Interface()) {
			differing[f.name] = f.Diff(x, y)
		}
	}
	return differing
}

// Given returns the fields that some JSON gives a value.
func (t *Type) Given(src jsontext.Value) Fields {
	if t.form != structure {
		return nil
	}
	given := Fields{}
	for name, member := range src.Members() {
		if f := t.field(name); f != nil && (member.Kind() != jsontext.Null || f.form == assetID || f.form == assetRef || f.form == entityRef) {
			given[f.name] = f.Given(member)
		}
	}
	return given
}

// CopyFields is [Type.Copy] for only some fields.
func (t *Type) CopyFields(dst, src reflect.Value, only Fields) {
	if only == nil {
		t.Copy(dst, src)
	}
	for name, inner := range only {
		f := t.field(name)
		f.CopyFields(dst.FieldByIndex(f.index), src.FieldByIndex(f.index), inner)
	}
}

// EncodeFields is [Type.Encode] for only some fields. All of the extra is written.
func (t *Type) EncodeFields(w *jsontext.Writer, v reflect.Value, only Fields, extra *Extra, assets *Assets) error {
	if only == nil {
		return t.Encode(w, v, extra, assets)
	}
	w.Object(jsontext.Indented)
	for _, f := range t.fields {
		inner, selected := only[f.name]
		if !selected && f.form == structure && extra.Inside(f.name) != nil {
			inner, selected = Fields{}, true
		}
		if !selected {
			continue
		}
		w.Name(f.name)
		if err := f.EncodeFields(w, v.FieldByIndex(f.index), inner, extra.Inside(f.name), assets); err != nil {
			return err
		}
	}
	extra.Encode(w, assets)
	w.End()
	return nil
}
