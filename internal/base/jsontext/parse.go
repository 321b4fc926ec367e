// Package jsontext reads and writes JSON for files that people edit and diff.
// The syntax is left to github.com/go-json-experiment/json. This package adds the
// line and column of every value, and a layout that keeps a vector on one line.
// Members keep their order, numbers keep their spelling, and duplicate names are refused.
package jsontext

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	syntax "github.com/go-json-experiment/json/jsontext"

	"github.com/cairn/cairn/internal/base/text"
)

const (
	maxDepth      = 200 // of nesting, which bounds every recursion over a document
	bytesPerToken = 10  // typical of indented text
	whiteSpace    = " \t\r\n"
)

// document is a text and one flat list of its tokens, in which the contents of
// an array or an object follow it.
type document struct {
	text   string
	tokens []token
}

// token is a value or a member's name.
type token struct {
	start, end uint32 // in the text
	next       uint32 // the first token that is not inside this one
}

// Parse reads UTF-8, or UTF-16 that starts with a byte order mark. Errors begin
// with the line and column, as in "12:5: ".
func Parse(data []byte) (Value, error) {
	decoded, err := text.Decode(data)
	if err != nil {
		return Value{}, fmt.Errorf("1:1: %w", err)
	}
	d := &document{text: string(decoded)}
	if uint64(len(d.text)) > math.MaxUint32 {
		return Value{}, errors.New("1:1: the file is larger than 4 GiB")
	}
	if !utf8.ValidString(d.text) {
		return Value{}, d.errorAt(firstInvalidByte(d.text), "the text is not UTF-8; save the file in that encoding")
	}
	d.tokens = make([]token, 0, len(d.text)/bytesPerToken)
	// The text is valid UTF-8, so this option only lets an escape be half of a surrogate pair.
	decoder := syntax.NewDecoder(strings.NewReader(d.text), syntax.AllowInvalidUTF8(true))
	if err := d.readValue(decoder, decoder.PeekKind(), 0); err != nil {
		return Value{}, d.explain(decoder, err)
	}
	if rest := strings.TrimLeft(d.text[decoder.InputOffset():], whiteSpace); rest != "" {
		return Value{}, d.unexpected(len(d.text)-len(rest), "there is more text after the end of the JSON")
	}
	return Value{d, 0}, nil
}

func firstInvalidByte(text string) int {
	for offset, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[offset:], "\ufffd") {
			return offset
		}
	}
	return len(text)
}

// readValue appends the tokens of the decoder's next value or name, which is of that kind.
func (d *document) readValue(decoder *syntax.Decoder, kind syntax.Kind, depth int) error {
	if kind != '{' && kind != '[' {
		source, err := decoder.ReadValue()
		end := uint32(decoder.InputOffset())
		d.tokens = append(d.tokens, token{end - uint32(len(source)), end, uint32(len(d.tokens) + 1)})
		return err
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	index, start := len(d.tokens), decoder.InputOffset()-1
	if depth > maxDepth {
		return d.errorAt(int(start), "values are nested more than %d deep", maxDepth)
	}
	d.tokens = append(d.tokens, token{start: uint32(start)})
	for next := decoder.PeekKind(); next != '}' && next != ']'; next = decoder.PeekKind() {
		if err := d.readValue(decoder, next, depth+1); err != nil {
			return err
		}
	}
	_, err := decoder.ReadToken()
	d.tokens[index].end, d.tokens[index].next = uint32(decoder.InputOffset()), uint32(len(d.tokens))
	return err
}

// explain gives a decoder's error a line and a column, and names the mistakes that people often make.
func (d *document) explain(decoder *syntax.Decoder, err error) error {
	if errors.Is(err, io.EOF) {
		return d.errorAt(len(d.text), "expected a value, but the file ends")
	}
	fault, ok := errors.AsType[*syntax.SyntacticError](err)
	if !ok {
		return err
	}
	offset := int(fault.ByteOffset)
	rest := d.text[offset:]
	afterComma := strings.TrimLeft(strings.TrimPrefix(rest, ","), whiteSpace)
	container, count := decoder.StackIndex(decoder.StackDepth())
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return d.errorAt(len(d.text), "the file ends too soon")
	case errors.Is(err, syntax.ErrDuplicateName):
		return d.errorAt(offset, "%.40q appears twice", fault.JSONPointer.LastToken())
	case strings.HasPrefix(rest, ",") && strings.IndexAny(afterComma, "]}") == 0:
		return d.errorAt(offset, "JSON does not allow a comma before '%c'", afterComma[0])
	case strings.HasPrefix(rest, `\`):
		return d.errorAt(offset, `%v; a backslash is written \\`, fault.Err)
	case container == '{' && count%2 == 0 && strings.HasSuffix(fault.Err.Error(), "at start of value"):
		return d.unexpected(offset, "expected a name in double quotes")
	}
	return d.unexpected(offset, fault.Err.Error())
}

// unexpected reports text that does not belong at an offset.
func (d *document) unexpected(offset int, message string) error {
	if rest := d.text[offset:]; strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") {
		message = "JSON does not allow comments"
	}
	return d.errorAt(offset, "%s", message)
}
