package codec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// limits are what a field's range and choices tags allow. In a list they apply to each item.
type limits struct {
	ranged    bool
	low, high float32 // as the Inspector has them
	choices   []string
}

// limitsOf returns nil for a field with no limits. Like the Inspector, it ignores a range that it cannot read.
func limitsOf(tag reflect.StructTag) *limits {
	var l limits
	_, err := fmt.Sscanf(tag.Get("range"), "%g,%g", &l.low, &l.high)
	l.ranged = err == nil
	if choices := tag.Get("choices"); choices != "" {
		l.choices = strings.Split(choices, ",")
	} else if !l.ranged {
		return nil
	}
	return &l
}

// breach says how a value of type t is outside the limits, or returns "".
func (l *limits) breach(t *Type, v reflect.Value) string {
	if l == nil {
		return ""
	}
	var number float32
	switch t.form {
	case signed:
		number = float32(v.Int())
	case unsigned:
		number = float32(v.Uint())
	case float:
		number = float32(v.Float())
	case text:
		if l.choices != nil && !slices.Contains(l.choices, v.String()) {
			return fmt.Sprintf("%.40q is not one of %s", v.String(), strings.Join(l.choices, ", "))
		}
		return ""
	case array, slice:
		for i := range v.Len() {
			if message := l.breach(t.elem, v.Index(i)); message != "" {
				return message
			}
		}
		return ""
	default:
		return ""
	}
	switch {
	case l.ranged && number < l.low:
		return fmt.Sprintf("%g is below the minimum, %g", number, l.low)
	case l.ranged && number > l.high:
		return fmt.Sprintf("%g is above the maximum, %g", number, l.high)
	}
	return ""
}

// validator is a struct that checks its fields in combination.
type validator interface{ Validate() error }

// validate reports what a struct's Validate method objects to, and those of the structs that it embeds.
func (t *Type) validate(v reflect.Value, src jsontext.Value, report *Report) {
	var said []string // a promoted method is met twice
	for _, index := range t.validators {
		part := v.FieldByIndex(index).Addr()
		if !part.CanInterface() { // It is unexported, so only promotion reaches its method.
			continue
		}
		if err := part.Interface().(validator).Validate(); err != nil && !slices.Contains(said, err.Error()) {
			said = append(said, err.Error())
			report.add(notice.LevelWarning, src, err.Error)
		}
	}
}
