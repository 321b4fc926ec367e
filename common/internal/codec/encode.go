package codec

import (
	"reflect"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// Encode writes a value, which must be addressable and [Type.Finite], together
// with the extra that came from decoding it. Only a MarshalText method can make it fail.
func (t *Type) Encode(w *jsontext.Writer, v reflect.Value, extra *Extra, assets *Assets) error {
	switch t.form {
	case boolean:
		w.Literal(strconv.FormatBool(v.Bool() != t.negate))
	case signed:
		w.Int(v.Int())
	case unsigned:
		w.Literal(strconv.FormatUint(v.Uint(), 10))
	case float:
		w.Float(v.Float(), v.Type().Bits())
	case text:
		w.String(v.String())
	case named:
		name, err := v.Addr().Interface().(textual).MarshalText()
		w.String(string(name))
		return err
	case quaternion:
		EncodeQuat(w, *pointer[mgl32.Quat](v))
	case assetID:
		assets.write(w, asset.Ref{File: *pointer[asset.ID](v)}, extra)
	case assetRef:
		assets.write(w, *pointer[asset.Ref](v), extra)
	case entityRef:
		assets.writeEntity(w, *pointer[entity.ID](v))
	case array, slice:
		return t.encodeList(w, v, extra, assets)
	case dictionary:
		return t.encodeMap(w, v, extra, assets)
	case structure:
		return t.encodeStruct(w, v, extra, assets)
	}
	return nil
}

func (t *Type) encodeList(w *jsontext.Writer, v reflect.Value, extra *Extra, assets *Assets) error {
	w.Array(t.elem.form <= named)
	for i := range v.Len() {
		if err := t.elem.Encode(w, v.Index(i), extra.Inside(strconv.Itoa(i)), assets); err != nil {
			return err
		}
	}
	w.End()
	return nil
}

func (t *Type) encodeStruct(w *jsontext.Writer, v reflect.Value, extra *Extra, assets *Assets) error {
	w.Object(jsontext.Indented)
	for _, f := range t.fields {
		value := v.FieldByIndex(f.index)
		if f.omitZero && value.IsZero() {
			continue
		}
		w.Name(f.name)
		if err := f.Encode(w, value, extra.Inside(f.name), assets); err != nil {
			return err
		}
	}
	extra.Encode(w, assets)
	w.End()
	return nil
}

// EncodeVector writes numbers on one line.
func EncodeVector(w *jsontext.Writer, v []float32) {
	w.Array(jsontext.OneLine)
	for _, f := range v {
		w.Float(float64(f), 32)
	}
	w.End()
}

// EncodeQuat writes [x, y, z, w], the order of glTF.
func EncodeQuat(w *jsontext.Writer, q mgl32.Quat) {
	EncodeVector(w, []float32{q.V[0], q.V[1], q.V[2], q.W})
}
