package editor

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/sky"
	"github.com/cairn/cairn/common/ui"
)

// Inspect sets the widgets for values of type T, wherever they turn up: as a
// component, a setting or a field of either. Build edits a copy, and reports
// whether it changed; the editor sees to undo.
func Inspect[T any](e *Editor, build func(*T) (changed bool)) {
	e.inspectors[reflect.TypeFor[T]()] = func(value reflect.Value) bool { return build(value.Addr().Interface().(*T)) }
}

// Any reports whether any of some widgets changed. Unlike ||, it skips none of them.
func Any(changes ...bool) (changed bool) {
	for _, one := range changes {
		changed = changed || one
	}
	return changed
}

// inspectValue shows the widgets that suit a settable value and the tag of its field.
func (e *Editor) inspectValue(label string, value reflect.Value, tag reflect.StructTag) (changed bool) {
	if build := e.inspectors[value.Type()]; build != nil && value.CanInterface() {
		return build(value)
	}
	switch t := value.Type(); {
	case t == reflect.TypeFor[asset.Ref]():
		return e.chooseAsset(label, value.Addr().Interface().(*asset.Ref), tag.Get("edit"), "")
	case t == reflect.TypeFor[asset.ID]():
		ref := asset.Ref{File: asset.ID(value.Uint())}
		changed = e.chooseAsset(label, &ref, tag.Get("edit"), "")
		value.SetUint(uint64(ref.File))
	case t == reflect.TypeFor[entity.ID]():
		return e.chooseEntity(label, value.Addr().Interface().(*entity.ID))
	case t.Kind() == reflect.Struct:
		return e.inspectFields(value)
	case isVector(t):
		numbers := value.Slice(0, t.Len()).Interface().([]float32)
		if tag.Get("edit") == "color" && len(numbers) >= 3 {
			return colorOf(label, numbers)
		}
		return Vector(label, numbers, 0.01)
	case t.Kind() == reflect.Array, t.Kind() == reflect.Slice:
		for i := range value.Len() {
			changed = e.inspectMember(label+" "+strconv.Itoa(i+1), value.Index(i), tag, true) || changed
		}
		changed = resizeList(value, tag) || changed
	default:
		return inspectScalar(label, value, tag)
	}
	return changed
}

func (e *Editor) inspectFields(value reflect.Value) (changed bool) {
	for i := range value.NumField() {
		field := value.Type().Field(i)
		visible := field.IsExported() || field.Anonymous && field.Type.Kind() == reflect.Struct
		if visible && field.Tag.Get("json") != "-" && field.Tag.Get("edit") != "-" {
			changed = e.inspectMember(title(field.Name), value.Field(i), field.Tag, !field.Anonymous) || changed
		}
	}
	return changed
}

// inspectMember gives a field or an element its own ids, and a heading if it takes several lines.
func (e *Editor) inspectMember(label string, value reflect.Value, tag reflect.StructTag, named bool) bool {
	imgui.PushIDStr(label)
	defer imgui.PopID()
	if t := value.Type(); named && t.Kind() == reflect.Struct && t != reflect.TypeFor[asset.Ref]() && e.inspectors[t] == nil {
		imgui.SeparatorText(ui.Label(label))
	}
	return e.inspectMarked(label, value, tag)
}

// rangeOf reads a tag such as range:"0,1".
func rangeOf(tag reflect.StructTag, low, high float32) (float32, float32) {
	var from, to float32
	if text := tag.Get("range"); text != "" {
		if _, err := fmt.Sscanf(text, "%g,%g", &from, &to); err == nil {
			return max(low, from), min(high, to)
		}
	}
	return low, high
}

func inspectScalar(label string, value reflect.Value, tag reflect.StructTag) (changed bool) {
	switch {
	case value.Kind() == reflect.Bool && tag.Get("edit") == "negated":
		on := !value.Bool()
		changed = Check(title(tag.Get("json")), &on)
		value.SetBool(!on)
	case value.Kind() == reflect.Bool:
		on := value.Bool()
		changed = Check(label, &on)
		value.SetBool(on)
	case value.Kind() == reflect.String && tag.Get("choices") != "":
		return inspectChoice(label, value, tag.Get("choices"))
	case value.Kind() == reflect.String:
		text := value.String()
		changed = imgui.InputTextWithHint(Row(label), "", &text, 0, nil)
		markField(label)
		value.SetString(text)
	case value.CanFloat():
		number := float32(value.Float())
		if low, high := rangeOf(tag, -unbounded, unbounded); Number(label, &number, low, high) {
			value.SetFloat(float64(number))
			return true
		}
	case value.CanInt(), value.CanUint():
		return inspectInteger(label, value, tag)
	}
	return changed
}

// inspectChoice offers words that have commas between them.
func inspectChoice(label string, value reflect.Value, choices string) (changed bool) {
	if !imgui.BeginCombo(Row(label), formatOf(label, ui.Label(value.String()))) {
		markField(label)
		return false
	}
	for choice := range strings.SplitSeq(choices, ",") {
		if Item(choice) {
			value.SetString(choice)
			changed = true
		}
	}
	imgui.EndCombo()
	return changed
}

func inspectInteger(label string, value reflect.Value, tag reflect.StructTag) bool {
	const widest = 30 // bits: ImGui needs the span of the range to fit in 32
	most := float32(math.Ldexp(1, min(value.Type().Bits()-1, widest)))
	low, high := -most, most-1
	if value.CanUint() {
		low, high = 0, min(2*most-1, 1<<widest)
	}
	low, high = rangeOf(tag, low, high)
	number := int32(value.Convert(reflect.TypeFor[int32]()).Int())
	speed := float32(0.1)
	if tag.Get("range") != "" { // cross it in about 400 pixels
		speed = max(speed, float32(high-low)/400)
	}
	changed := imgui.DragIntV(Row(label), &number, speed, int32(low), int32(high), formatOf(label, "%d"), imgui.SliderFlagsAlwaysClamp) || confirmed(label)
	if markField(label); changed {
		value.Set(reflect.ValueOf(number).Convert(value.Type()))
	}
	return changed
}

func inspectSky(s *sky.Settings) bool {
	direction := s.SunDirection
	turned := Vector("Sun at", direction[:], 0.005) && direction.Len() > 0
	if turned {
		s.SunDirection = geom.Normalize(direction)
	}
	return Any(turned, Color("Sun", &s.SunColor), Color("Zenith", &s.Zenith), Color("Horizon", &s.Horizon), Number("Clouds", &s.Clouds, 0, 1))
}
