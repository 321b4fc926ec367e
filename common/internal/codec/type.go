// Package codec turns plain Go values into the JSON of a scene file and back,
// by reflection. It keeps what it does not understand, so that a file from a
// later program loses nothing, and it names assets by UUID and relative path.
package codec

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
)

// form is how a Go type appears in JSON. Those up to named are scalars.
type form uint8

const (
	boolean form = iota
	signed
	unsigned
	float
	text
	named // a type with MarshalText and UnmarshalText, such as an enumeration
	quaternion
	assetID
	assetRef
	entityRef
	array
	slice
	structure
	dictionary // a map, which only [CompileData] accepts
)

// Type knows how to read, write, copy and check the values of one Go type.
type Type struct {
	form   form
	negate bool     // A file holds the opposite of this boolean.
	elem   *Type    // of an array, a slice or a map
	key    *Type    // of a map
	fields []field  // of a struct, with those of embedded structs among them
	names  []string // of the fields

	validators [][]int // where the struct has a validator: itself, for an empty index, or one that it embeds
}

type field struct {
	*Type
	name     string
	index    []int
	omitZero bool
	limits   *limits
	kind     asset.Kind // of an asset.ID, from its edit tag
}

type textual interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// Compile describes the type of initial, the value that missing fields are to
// take. It fails if some part of the type cannot be saved.
func Compile(initial reflect.Value) (*Type, error) {
	t, err := compile(initial, nil)
	if err == nil && t.holds(dictionary) {
		err = fmt.Errorf("%v is not plain data, since it has a map", initial.Type())
	}
	return t, err
}

func compile(initial reflect.Value, outer []reflect.Type) (*Type, error) {
	t := initial.Type()
	switch {
	case slices.Contains(outer, t):
		return nil, fmt.Errorf("%v contains itself", t)
	case t == reflect.TypeFor[entity.ID]():
		return &Type{form: entityRef}, nil
	case t == reflect.TypeFor[asset.ID]():
		return &Type{form: assetID}, nil
	case t == reflect.TypeFor[asset.Ref]():
		return &Type{form: assetRef}, nil
	case t == reflect.TypeFor[mgl32.Quat]():
		return &Type{form: quaternion}, nil
	case reflect.PointerTo(t).Implements(reflect.TypeFor[textual]()):
		return &Type{form: named}, nil
	case initial.CanInt():
		return &Type{form: signed}, nil
	case initial.CanUint():
		return &Type{form: unsigned}, nil
	case initial.CanFloat():
		return &Type{form: float}, nil
	}
	switch t.Kind() {
	case reflect.Bool:
		return &Type{form: boolean}, nil
	case reflect.String:
		return &Type{form: text}, nil
	case reflect.Array:
		elem, err := compile(reflect.Zero(t.Elem()), append(outer, t))
		return &Type{form: array, elem: elem}, err
	case reflect.Slice:
		elem, err := compile(reflect.Zero(t.Elem()), append(outer, t))
		return &Type{form: slice, elem: elem}, err
	case reflect.Map:
		return compileMap(t, append(outer, t))
	case reflect.Struct:
		s := &Type{form: structure}
		if reflect.PointerTo(t).Implements(reflect.TypeFor[validator]()) {
			s.validators = [][]int{nil}
		}
		return s, s.addFields(initial, append(outer, t))
	}
	return nil, fmt.Errorf("%v is not plain data", t)
}

func (t *Type) addFields(initial reflect.Value, outer []reflect.Type) error {
	for i := range initial.NumField() {
		f := initial.Type().Field(i)
		tag, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		embedded := f.Anonymous && f.Type.Kind() == reflect.Struct && tag == ""
		if tag == "-" || !f.IsExported() && !embedded {
			continue
		}
		inner, err := compile(initial.Field(i), outer)
		if err != nil {
			return fmt.Errorf("field %s: %w", f.Name, err)
		}
		inner.negate = f.Tag.Get("edit") == "negated"
		if tag == "" {
			tag = snakeCase(f.Name)
		}
		// No asset goes without saying, unless silence would mean the initial one.
		added := []field{{Type: inner, name: tag, omitZero: inner.onlyAssets() && initial.Field(i).IsZero(), limits: limitsOf(f.Tag)}}
		if inner.form == assetID {
			added[0].kind = asset.Kind(f.Tag.Get("edit"))
		}
		if embedded && inner.form == structure {
			added = inner.fields
			for _, index := range inner.validators {
				t.validators = append(t.validators, append([]int{i}, index...))
			}
		}
		for _, a := range added {
			if t.field(a.name) != nil {
				return fmt.Errorf("two fields are called %q", a.name)
			}
			a.index = append([]int{i}, a.index...)
			t.fields, t.names = append(t.fields, a), append(t.names, a.name)
		}
	}
	return nil
}

func (t *Type) onlyAssets() bool {
	return t.form == assetID || t.form == assetRef || t.form == array && t.elem.onlyAssets()
}

func (t *Type) field(name string) *field {
	for i := range t.fields {
		if t.fields[i].name == name {
			return &t.fields[i]
		}
	}
	return nil
}

// snakeCase turns InnerCone into inner_cone, and UVScale into uv_scale.
func snakeCase(name string) string {
	var snake []rune
	runes := []rune(name)
	for i, r := range runes {
		endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if i > 0 && unicode.IsUpper(r) && (endsAcronym || !unicode.IsUpper(runes[i-1])) {
			snake = append(snake, '_')
		}
		snake = append(snake, unicode.ToLower(r))
	}
	return string(snake)
}

// Copy sets the saved parts of dst to those of src, and shares no slice with it.
func (t *Type) Copy(dst, src reflect.Value) {
	switch {
	case t.form == structure:
		for _, f := range t.fields {
			f.Copy(dst.FieldByIndex(f.index), src.FieldByIndex(f.index))
		}
	case t.form == dictionary:
		t.copyMap(dst, src)
	case t.form == slice && src.Len() == 0:
		dst.SetZero()
	case t.form == slice:
		fresh := reflect.MakeSlice(src.Type(), src.Len(), src.Len())
		reflect.Copy(fresh, src)
		for i := range src.Len() {
			t.elem.Copy(fresh.Index(i), src.Index(i))
		}
		dst.Set(fresh)
	case t.form == array && t.elem.form >= array:
		for i := range src.Len() {
			t.elem.Copy(dst.Index(i), src.Index(i))
		}
	default:
		dst.Set(src)
	}
}

// HoldsSlice reports whether a value has a saved slice in it, and so needs [Type.Copy] and not just an assignment.
func (t *Type) HoldsSlice() bool {
	return t.form == slice || t.form == array && t.elem.HoldsSlice() || slices.ContainsFunc(t.fields, func(f field) bool { return f.HoldsSlice() })
}

// Finite reports whether an addressable value is free of NaNs and infinities, which JSON cannot hold.
func (t *Type) Finite(v reflect.Value) bool {
	switch t.form {
	case float:
		return finite(v.Float())
	case quaternion:
		q := pointer[mgl32.Quat](v)
		return finite(float64(q.W) + float64(q.V[0]) + float64(q.V[1]) + float64(q.V[2]))
	case array, slice:
		for i := range v.Len() {
			if !t.elem.Finite(v.Index(i)) {
				return false
			}
		}
	case dictionary:
		for _, item := range v.Seq2() {
			if !t.elem.Finite(addressable(item)) {
				return false
			}
		}
	case structure:
		for _, f := range t.fields {
			if !f.Finite(v.FieldByIndex(f.index)) {
				return false
			}
		}
	}
	return true
}

func finite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }

func pointer[T any](v reflect.Value) *T { return v.Addr().Interface().(*T) }
