package codec

import (
	"math"
	"reflect"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// Decode reads src over dst, which must be addressable. Fields that are missing
// or null keep their values, except that null is no asset or entity. It returns what it
// did not understand, or nil.
func (t *Type) Decode(src jsontext.Value, dst reflect.Value, assets *Assets) (*Extra, error) {
	switch {
	case t.form == assetID:
		ref, extra, err := assets.readKnown(src)
		*pointer[asset.ID](dst) = ref.File
		if ref.Key != "" {
			extra = extra.Keep("key", src.Member("key"), assets)
		}
		return extra, err
	case t.form == assetRef:
		ref, extra, err := assets.readKnown(src)
		*pointer[asset.Ref](dst) = ref
		return extra, err
	case t.form == entityRef:
		target, err := assets.readEntity(src)
		*pointer[entity.ID](dst) = target
		return nil, err
	case src.Kind() == jsontext.Null:
		return nil, nil
	case t.form == structure:
		return t.decodeStruct(src, dst, assets)
	case t.form == array || t.form == slice:
		return t.decodeList(src, dst, assets)
	case t.form == dictionary:
		return t.decodeMap(src, dst, assets)
	case t.form == quaternion:
		return nil, DecodeQuat(src, pointer[mgl32.Quat](dst))
	}
	return nil, t.decodeScalar(src, dst)
}

func (t *Type) decodeScalar(src jsontext.Value, dst reflect.Value) error {
	switch t.form {
	case boolean:
		dst.SetBool((src.Source() == "true") != t.negate)
		return src.Expect(jsontext.Bool)
	case signed:
		high := int64(math.MaxInt64) >> (64 - dst.Type().Bits())
		n, err := src.Int(-high-1, high)
		dst.SetInt(n)
		return err
	case unsigned:
		if n, err := strconv.ParseUint(src.Source(), 10, dst.Type().Bits()); err == nil {
			dst.SetUint(n)
			return nil
		}
		n, err := src.Int(0, math.MaxInt64>>max(0, 63-dst.Type().Bits()))
		dst.SetUint(uint64(n))
		return err
	case float:
		f, err := src.Float(dst.Type().Bits())
		dst.SetFloat(f)
		return err
	}
	s, err := src.Text()
	if err != nil {
		return err
	}
	if t.form == text {
		dst.SetString(s)
	} else if err := dst.Addr().Interface().(textual).UnmarshalText([]byte(s)); err != nil {
		return src.Errorf("%v", err)
	}
	return nil
}

func (t *Type) decodeStruct(src jsontext.Value, dst reflect.Value, assets *Assets) (extra *Extra, err error) {
	for name, member := range src.Members() {
		f := t.field(name)
		if f == nil {
			assets.Report.Unknown("field", name, member, t.names)
			extra = extra.Keep(name, member, assets)
			continue
		}
		value := dst.FieldByIndex(f.index)
		initialBreach := f.limits.breach(f.Type, value) // The editor saves an initial value, whatever the limits.
		inner, err := f.Decode(member, value, assets)
		if err != nil {
			return nil, err
		}
		if breach := f.limits.breach(f.Type, value); breach != "" && breach != initialBreach {
			assets.Report.add(notice.LevelWarning, member, func() string { return breach })
		}
		if f.kind != asset.Unknown {
			assets.checkKind(*pointer[asset.ID](value), f.kind, member)
		}
		extra = extra.Nest(f.name, inner)
	}
	if !assets.Report.Partial {
		t.validate(dst, src, &assets.Report)
	}
	return extra, src.Expect(jsontext.Object)
}

func (t *Type) decodeList(src jsontext.Value, dst reflect.Value, assets *Assets) (extra *Extra, err error) {
	if err := src.Expect(jsontext.Array); err != nil {
		return nil, err
	}
	dst.SetZero()
	n := src.Len()
	if t.form == slice {
		dst.Grow(n)
		dst.SetLen(n)
	}
	// A short vector is a mistake, but an array of slots may have grown since the file was written.
	if n > dst.Len() || n < dst.Len() && t.elem.form <= float {
		return nil, src.Errorf("expected %d values, found %d", dst.Len(), n)
	}
	i := 0
	for item := range src.Items() {
		if item.Kind() == jsontext.Null && t.elem.form <= float {
			return nil, item.Errorf("null cannot stand for a value in this list")
		}
		inner, err := t.elem.Decode(item, dst.Index(i), assets)
		if err != nil {
			return nil, err
		}
		if inner != nil {
			extra = extra.Nest(strconv.Itoa(i), inner)
		}
		i++
	}
	return extra, nil
}

// DecodeVector reads a list of exactly len(dst) numbers. Null leaves dst as it is.
func DecodeVector(src jsontext.Value, dst []float32) error {
	if src.Kind() == jsontext.Null {
		return nil
	}
	if err := src.Expect(jsontext.Array); err != nil {
		return err
	}
	if n := src.Len(); n != len(dst) {
		return src.Errorf("expected %d values, found %d", len(dst), n)
	}
	for item := range src.Items() {
		f, err := item.Float(32)
		if err != nil {
			return err
		}
		dst[0], dst = float32(f), dst[1:]
	}
	return nil
}

// DecodeQuat reads [x, y, z, w]. Null leaves dst as it is.
func DecodeQuat(src jsontext.Value, dst *mgl32.Quat) error {
	v := dst.V.Vec4(dst.W)
	err := DecodeVector(src, v[:])
	*dst = mgl32.Quat{V: v.Vec3(), W: v.W()}
	return err
}
