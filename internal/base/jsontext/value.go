package jsontext

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	syntax "github.com/go-json-experiment/json/jsontext"
)

// Kind is one of JSON's six types.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// String returns the kind as a message names it.
func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "a string", "a list", "an object"}[k]
}

// Value is a place in a parsed document. The zero value is a member that is missing.
type Value struct {
	doc   *document
	index uint32
}

// Kind returns the type of the value, which is [Null] if it is missing.
func (v Value) Kind() Kind {
	if v.doc == nil {
		return Null
	}
	switch v.Source()[0] {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// Source returns the value as it was written. It shares the whole document's memory.
func (v Value) Source() string {
	t := v.doc.tokens[v.index]
	return v.doc.text[t.start:t.end]
}

// Items yields the elements of an array, and nothing for any other kind.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() != Array {
			return
		}
		tokens := v.doc.tokens
		for i := v.index + 1; i < tokens[v.index].next; i = tokens[i].next {
			if !yield(Value{v.doc, i}) {
				return
			}
		}
	}
}

// Len returns the number of [Value.Items].
func (v Value) Len() (n int) {
	for range v.Items() {
		n++
	}
	return n
}

// Members yields the members of an object in order, and nothing for any other
// kind. The names share the whole document's memory.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		tokens := v.doc.tokens
		for i := v.index + 1; i < tokens[v.index].next; i = tokens[i+1].next {
			if !yield(unquote(Value{v.doc, i}.Source()), Value{v.doc, i + 1}) {
				return
			}
		}
	}
}

// Member returns the member with a name, or the zero Value.
func (v Value) Member(name string) Value {
	for other, member := range v.Members() {
		if other == name {
			return member
		}
	}
	return Value{}
}

// Expect fails unless the value is of a kind.
func (v Value) Expect(kind Kind) error {
	if v.Kind() != kind {
		return v.Errorf("expected %v, found %v", kind, v.Kind())
	}
	return nil
}

// Text returns a copy of a string's content. Null is the empty string.
func (v Value) Text() (string, error) {
	if v.Kind() == Null {
		return "", nil
	}
	if err := v.Expect(String); err != nil {
		return "", err
	}
	return strings.Clone(unquote(v.Source())), nil
}

// Float returns a number that must fit in a float of 32 or 64 bits.
func (v Value) Float(bits int) (float64, error) {
	if err := v.Expect(Number); err != nil {
		return 0, err
	}
	f, err := strconv.ParseFloat(v.Source(), bits)
	if err != nil {
		return 0, v.Errorf("%.40s is too large for a %d-bit float", v.Source(), bits)
	}
	return f, nil
}

// MaxExact is the largest whole number that every program reads exactly from JSON.
const MaxExact = 1<<53 - 1

// Int returns a whole number from low to high. It may be written as 3.0 or 3e2.
func (v Value) Int(low, high int64) (int64, error) {
	if err := v.Expect(Number); err != nil {
		return 0, err
	}
	n, err := strconv.ParseInt(v.Source(), 10, 64)
	if err != nil {
		if f, _ := strconv.ParseFloat(v.Source(), 64); f == math.Trunc(f) && math.Abs(f) <= MaxExact {
			n, err = int64(f), nil
		}
	}
	if err != nil || n < low || n > high {
		return 0, v.Errorf("expected a whole number from %d to %d, found %.40s", low, high, v.Source())
	}
	return n, nil
}

// Errorf returns an error that starts with the value's line and column, and
// with its name if it is a member. The value must not be missing.
func (v Value) Errorf(format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	start := int(v.doc.tokens[v.index].start)
	if strings.HasSuffix(strings.TrimRight(v.doc.text[:start], whiteSpace), ":") {
		message = fmt.Sprintf("%.40q: %s", unquote(Value{v.doc, v.index - 1}.Source()), message)
	}
	return v.doc.errorAt(start, "%s", message)
}

func (d *document) errorAt(offset int, format string, args ...any) error {
	before := d.text[:offset]
	line := 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexAny(before, "\r\n")+1:])
	return fmt.Errorf("%d:%d: %s", line, column, fmt.Sprintf(format, args...))
}

func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	text, _ := syntax.AppendUnquote(nil, quoted) // Half of a surrogate pair becomes U+FFFD, and nothing else can be wrong.
	return string(text)
}
