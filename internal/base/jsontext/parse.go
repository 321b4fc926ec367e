// Package jsontext reads and writes JSON for files that people edit and diff.
// Unlike encoding/json, it knows the line and column of every value, keeps the
// order of members and the spelling of numbers, and refuses duplicate names.
package jsontext

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	maxDepth      = 200 // of nesting, which bounds every recursion over a document
	bytesPerToken = 10  // typical of indented text
	shortObject   = 16  // members; up to this many, a search beats a map
)

// token is a value or a member's name. A document is one flat list of them, in
// which the contents of an array or an object follow it.
type token struct {
	start, end uint32 // in the text
	next       uint32 // the first token that is not inside this one
	kind       Kind
	isName     bool
}

type parser struct {
	text   string
	tokens []token
	at     int
	names  []string // of the members of all open objects
}

// Parse reads UTF-8, or UTF-16 that starts with a byte order mark. Errors begin
// with the line and column, as in "12:5: ".
func Parse(data []byte) (Value, error) {
	p := &parser{text: DecodeText(data)}
	if uint64(len(p.text)) > math.MaxUint32 {
		return Value{}, errors.New("1:1: the file is larger than 4 GiB")
	}
	p.tokens = make([]token, 0, len(p.text)/bytesPerToken)
	if err := p.value(0); err != nil {
		return Value{}, err
	}
	if p.peek(); p.at < len(p.text) {
		return Value{}, p.expected("the end of the file")
	}
	return Value{p, 0}, nil
}

// DecodeText returns a text file as UTF-8, without its byte order mark.
func DecodeText(data []byte) string {
	text := string(data)
	var order binary.ByteOrder
	switch {
	case strings.HasPrefix(text, "\xff\xfe"):
		order = binary.LittleEndian
	case strings.HasPrefix(text, "\xfe\xff"):
		order = binary.BigEndian
	default:
		return strings.TrimPrefix(text, "\ufeff")
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units[1:]))
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for at, text := p.at, p.text; at < len(text); at++ {
		if c := text[at]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			p.at = at
			return c
		}
	}
	p.at = len(p.text)
	return 0
}

// accept passes the next byte if it is c.
func (p *parser) accept(c byte) bool {
	if p.at == len(p.text) || p.text[p.at] != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) expected(what string) error {
	rest := p.text[p.at:]
	switch {
	case rest == "":
		return p.errorAt(p.at, "expected %s, but the file ends", what)
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"):
		return p.errorAt(p.at, "JSON does not allow comments")
	}
	found, _ := utf8.DecodeRuneInString(rest)
	return p.errorAt(p.at, "expected %s, found %q", what, found)
}

func (p *parser) value(depth int) (err error) {
	c, index := p.peek(), len(p.tokens)
	if depth > maxDepth {
		return p.errorAt(p.at, "values are nested more than %d deep", maxDepth)
	}
	p.tokens = append(p.tokens, token{start: uint32(p.at)})
	var kind Kind
	switch {
	case c == '{':
		kind, err = Object, p.object(depth)
	case c == '[':
		kind, err = Array, p.list(']', func() error { return p.value(depth + 1) })
	case c == '"':
		kind, err = String, p.quoted()
	case c == '-' || '0' <= c && c <= '9':
		kind, err = Number, p.number()
	case p.word("true"), p.word("false"):
		kind = Bool
	case p.word("null"):
		kind = Null
	default:
		err = p.expected("a value")
	}
	t := &p.tokens[index]
	t.kind, t.end, t.next = kind, uint32(p.at), uint32(len(p.tokens))
	return err
}

func (p *parser) word(word string) bool {
	found := strings.HasPrefix(p.text[p.at:], word)
	if found {
		p.at += len(word)
	}
	return found
}

// list reads brackets, and the items between them.
func (p *parser) list(closer byte, item func() error) error {
	p.at++
	if p.peek(); p.accept(closer) {
		return nil
	}
	for {
		if err := item(); err != nil {
			return err
		}
		if p.peek(); p.accept(closer) {
			return nil
		}
		comma := p.at
		if !p.accept(',') {
			return p.expected("',' or '" + string(closer) + "'")
		}
		if p.peek() == closer {
			return p.errorAt(comma, "JSON does not allow a comma before '%c'", closer)
		}
	}
}

func (p *parser) object(depth int) error {
	first := len(p.names)
	var many map[string]bool
	err := p.list('}', func() error {
		if p.peek() != '"' {
			return p.expected("a name in double quotes")
		}
		start, index := p.at, uint32(len(p.tokens))
		if err := p.quoted(); err != nil {
			return err
		}
		p.tokens = append(p.tokens, token{uint32(start), uint32(p.at), index + 1, String, true})
		name := unquote(p.text[start:p.at])
		switch {
		case many[name] || slices.Contains(p.names[first:], name):
			return p.errorAt(start, "%.40q appears twice", name)
		case len(p.names)-first < shortObject:
			p.names = append(p.names, name)
		case many == nil:
			many = map[string]bool{name: true}
		default:
			many[name] = true
		}
		if p.peek(); !p.accept(':') {
			return p.expected("':'")
		}
		return p.value(depth + 1)
	})
	p.names = p.names[:first]
	return err
}

func (p *parser) quoted() error {
	for p.at++; p.at < len(p.text); {
		switch c := p.text[p.at]; {
		case c == '"':
			p.at++
			return nil
		case c < ' ':
			return p.expected("a closing quote")
		case c == '\\':
			size := escapeSize(p.text[p.at:])
			if size == 0 {
				return p.errorAt(p.at, `unknown escape; a backslash is written \\`)
			}
			p.at += size
		case c < utf8.RuneSelf:
			p.at++
		default:
			_, size := utf8.DecodeRuneInString(p.text[p.at:])
			if size == 1 {
				return p.errorAt(p.at, "the text is not UTF-8; save the file in that encoding")
			}
			p.at += size
		}
	}
	return p.expected("a closing quote")
}

// escapeSize returns the length of the escape that starts text, or 0 if it is none.
func escapeSize(text string) int {
	const short, long = len(`\n`), len(`\u0000`)
	switch {
	case len(text) >= short && strings.IndexByte(`"\/bfnrt`, text[1]) >= 0:
		return short
	case len(text) >= long && text[1] == 'u' && strings.Trim(text[short:long], "0123456789abcdefABCDEF") == "":
		return long
	}
	return 0
}

func (p *parser) number() error {
	p.accept('-')
	ok := p.accept('0') || p.digits()
	if ok && p.accept('.') {
		ok = p.digits()
	}
	if ok && (p.accept('e') || p.accept('E')) {
		_ = p.accept('+') || p.accept('-')
		ok = p.digits()
	}
	if !ok {
		return p.expected("a digit")
	}
	return nil
}

func (p *parser) digits() bool {
	start := p.at
	for p.at < len(p.text) && '0' <= p.text[p.at] && p.text[p.at] <= '9' {
		p.at++
	}
	return p.at > start
}
