package edit

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/internal/base/jsontext"
)

var errNotFinite = errors.New("a number is not finite")

// plain is what kinds and settings share: a named type of plain data.
type plain[S any] struct {
	name    string
	initial S
	codec   *codec.Type

	holdsSlice bool

	hasReferences bool
}

// newPlain panics at a type that cannot be saved, which is a fault in the program and not in its input.
func newPlain[S any](name string, initial S, taken bool) plain[S] {
	t, err := codec.Compile(reflected(&initial))
	switch {
	case err != nil:
	case taken:
		err = errors.New("the name is taken")
	case !t.Finite(reflected(&initial)):
		err = errNotFinite
	}
	if err != nil {
		panic(fmt.Sprintf("edit: cannot register %q: %v", name, err))
	}
	p := plain[S]{name: name, codec: t, holdsSlice: t.HoldsSlice(), hasReferences: t.Refers()}
	p.initial = *p.clone(initial)
	return p
}

func reflected(pointer any) reflect.Value { return reflect.ValueOf(pointer).Elem() }

// Name returns the name under which the value is saved.
func (p *plain[S]) Name() string { return p.name }

// clone returns a copy that shares no slice, so that nothing can change the history behind its back.
func (p *plain[S]) clone(value S) *S {
	p.unshare(&value)
	return &value
}

// unshare gives a value slices of its own.
func (p *plain[S]) unshare(value *S) {
	if p.holdsSlice {
		p.codec.Copy(reflected(value), reflected(value))
	}
}

func (p *plain[S]) finite(value *S) bool { return p.codec.Finite(reflected(value)) }

// decodeOver reads a value whose missing fields are those of start.
func (p *plain[S]) decodeOver(start S, src jsontext.Value, assets *codec.Assets) (*S, *codec.Extra, error) {
	value := p.clone(start)
	extra, err := p.codec.Decode(src, reflected(value), assets)
	return value, extra, err
}

// encoder is the type of a component or a setting, as a writer sees it.
type encoder interface {
	encode(w *jsontext.Writer, data any, only codec.Fields, extra *codec.Extra, assets *codec.Assets) error
}

// encode writes data, which is an *S: all of it, or only some fields.
func (p *plain[S]) encode(w *jsontext.Writer, data any, only codec.Fields, extra *codec.Extra, assets *codec.Assets) error {
	if !p.finite(data.(*S)) {
		return errNotFinite
	}
	return p.codec.EncodeFields(w, reflected(data), only, extra, assets)
}
