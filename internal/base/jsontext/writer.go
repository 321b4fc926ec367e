package jsontext

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	syntax "github.com/go-json-experiment/json/jsontext"
)

// Layout says how an array or an object is written.
type Layout bool

// The layouts.
const (
	Indented Layout = false // an item on each line
	OneLine  Layout = true
)

// Writer builds JSON text, with two spaces for each level. The zero value is ready.
// It places the white space itself, because [syntax.Encoder] has one layout for a whole document.
type Writer struct {
	text  []byte
	open  []container
	named bool // a name has been written, and waits for its value
}

type container struct {
	closer byte
	layout Layout
	filled bool
}

// Bytes returns the text, with a final newline.
func (w *Writer) Bytes() []byte { return append(w.text, '\n') }

// Object starts an object, which [Writer.End] finishes.
func (w *Writer) Object(layout Layout) { w.begin("{", '}', layout) }

// Array starts an array, which [Writer.End] finishes.
func (w *Writer) Array(layout Layout) { w.begin("[", ']', layout) }

func (w *Writer) begin(opener string, closer byte, layout Layout) {
	w.Literal(opener)
	w.open = append(w.open, container{closer: closer, layout: layout})
}

// End finishes the innermost array or object.
func (w *Writer) End() {
	c := w.open[len(w.open)-1]
	w.open = w.open[:len(w.open)-1]
	if c.filled && c.layout == Indented {
		w.newLine()
	}
	w.text = append(w.text, c.closer)
}

// Name starts a member. Its value must follow.
func (w *Writer) Name(name string) {
	w.String(name)
	w.text, w.named = append(w.text, ": "...), true
}

// Literal writes a value that is JSON already.
func (w *Writer) Literal(source string) {
	w.separate()
	w.text = append(w.text, source...)
}

// Int writes a whole number.
func (w *Writer) Int(n int64) {
	w.separate()
	w.text = strconv.AppendInt(w.text, n, 10)
}

// Float writes the shortest text that reads back as the same finite float of 32 or 64 bits.
func (w *Writer) Float(f float64, bits int) {
	const smallestPlain, largestPlain = 1e-6, 1e15 // beyond these, an exponent is easier to read
	w.separate()
	switch size := math.Abs(f); {
	case size == 0: // of either sign
		w.text = append(w.text, '0')
	case size < smallestPlain || size > largestPlain:
		w.text = strconv.AppendFloat(w.text, f, 'e', -1, bits)
	default:
		w.text = strconv.AppendFloat(w.text, f, 'f', -1, bits)
	}
}

// longEscapes respells control characters as our files have them, so that saving a file again does not change it.
var longEscapes = strings.NewReplacer(`\\`, `\\`, `\b`, `\u0008`, `\t`, `\u0009`, `\f`, `\u000c`, `\r`, `\u000d`)

// String writes a string. Bytes that are not UTF-8 become U+FFFD.
func (w *Writer) String(s string) {
	w.separate()
	start := len(w.text)
	w.text, _ = syntax.AppendQuote(w.text, s) // The error only says that bytes were replaced.
	if quoted := w.text[start:]; bytes.IndexByte(quoted, '\\') >= 0 {
		w.text = append(w.text[:start], longEscapes.Replace(string(quoted))...)
	}
}

// separate writes what comes between the last item and the next.
func (w *Writer) separate() {
	if w.named || len(w.open) == 0 {
		w.named = false
		return
	}
	c := &w.open[len(w.open)-1]
	if c.filled {
		w.text = append(w.text, ',')
	}
	if c.layout == Indented {
		w.newLine()
	} else if c.filled {
		w.text = append(w.text, ' ')
	}
	c.filled = true
}

func (w *Writer) newLine() {
	// Left to itself, append grows a large slice by quarters, and so copies it five times over.
	const longLine = 256 // bytes
	if cap(w.text)-len(w.text) < longLine {
		w.text = slices.Grow(w.text, len(w.text)+longLine)
	}
	w.text = append(w.text, '\n')
	for range w.open {
		w.text = append(w.text, ' ', ' ')
	}
}
