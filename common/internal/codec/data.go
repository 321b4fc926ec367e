package codec

// This file serves data that stands apart from any scene, such as a saved game. It may have maps, but no references.

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/cairn/cairn/internal/base/jsontext"
)

// CompileData is [Compile] for a type that may have maps, and refers to no asset or entity.
func CompileData(initial reflect.Value) (*Type, error) {
	t, err := compile(initial, nil)
	if err == nil && (t.holds(assetID) || t.holds(assetRef) || t.holds(entityRef)) {
		err = fmt.Errorf("%v has the ID of an asset or an entity, which means nothing in another run: use a path or a name", initial.Type())
	}
	return t, err
}

// NoAssets returns the translator for one reading or writing of a type from [CompileData].
func NoAssets() *Assets { return &Assets{none: true} }

// Has reports whether a struct has a field that a file calls by some name.
func (t *Type) Has(name string) bool { return t.field(name) != nil }

func (t *Type) holds(wanted form) bool {
	return t.form == wanted || t.elem != nil && t.elem.holds(wanted) || slices.ContainsFunc(t.fields, func(f field) bool { return f.holds(wanted) })
}

func compileMap(t reflect.Type, outer []reflect.Type) (*Type, error) {
	key, err := compile(reflect.Zero(t.Key()), outer)
	if err != nil || key.form != text && key.form != signed && key.form != named {
		return nil, fmt.Errorf("%v is not plain data, since its keys are neither text nor signed integers", t)
	}
	elem, err := compile(reflect.Zero(t.Elem()), outer)
	return &Type{form: dictionary, key: key, elem: elem}, err
}

// addressable returns a copy of a map's key or element.
func addressable(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

func (t *Type) copyMap(dst, src reflect.Value) {
	fresh := reflect.MakeMap(src.Type()) // It is never nil, so it can be written to at once.
	for key, item := range src.Seq2() {
		copied := addressable(item)
		t.elem.Copy(copied, copied)
		fresh.SetMapIndex(key, copied)
	}
	dst.Set(fresh)
}

// decodeMap replaces the whole map, so that an entry that was deleted stays deleted.
func (t *Type) decodeMap(src jsontext.Value, dst reflect.Value, assets *Assets) (extra *Extra, err error) {
	dst.Set(reflect.MakeMap(dst.Type()))
	for name, member := range src.Members() {
		key, item := reflect.New(dst.Type().Key()).Elem(), reflect.New(dst.Type().Elem()).Elem()
		if err := t.key.parseKey(name, key); err != nil {
			return nil, member.Errorf("%v", err)
		}
		inner, err := t.elem.Decode(member, item, assets)
		if err != nil {
			return nil, err
		}
		dst.SetMapIndex(key, item)
		extra = extra.Nest(name, inner)
	}
	return extra, src.Expect(jsontext.Object)
}

func (t *Type) parseKey(name string, key reflect.Value) error {
	switch t.form {
	case named:
		return key.Addr().Interface().(textual).UnmarshalText([]byte(name))
	case signed:
		n, err := strconv.ParseInt(name, 10, key.Type().Bits())
		if err != nil {
			return fmt.Errorf("expected a name that is a whole number of %d bits", key.Type().Bits())
		}
		key.SetInt(n)
	default:
		key.SetString(name)
	}
	return nil
}

func (t *Type) spellKey(key reflect.Value) (string, error) {
	switch t.form {
	case named:
		name, err := addressable(key).Addr().Interface().(textual).MarshalText()
		return string(name), err
	case signed:
		return strconv.FormatInt(key.Int(), 10), nil
	}
	return key.String(), nil
}

// encodeMap sorts the names, so that equal maps give equal files.
func (t *Type) encodeMap(w *jsontext.Writer, v reflect.Value, extra *Extra, assets *Assets) error {
	items := map[string]reflect.Value{}
	for key, item := range v.Seq2() {
		name, err := t.key.spellKey(key)
		if err != nil {
			return err
		}
		items[name] = addressable(item)
	}
	w.Object(jsontext.Indented)
	for _, name := range slices.Sorted(maps.Keys(items)) {
		w.Name(name)
		if err := t.elem.Encode(w, items[name], extra.Inside(name), assets); err != nil {
			return err
		}
	}
	w.End()
	return nil
}
