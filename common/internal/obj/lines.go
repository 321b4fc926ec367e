package obj

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cairn/cairn/internal/base/sidefile"
)

const (
	bufferBytes = 64 << 10
	// maxLineBytes holds a face with the most corners allowed.
	maxLineBytes = 64 << 20
)

var errLongLine = fmt.Errorf("the line is longer than the limit of %d MiB", maxLineBytes>>20)

// eachStatement calls visit with the keyword and the rest of each line that is
// not blank or a comment. A line that ends in a backslash goes on in the next.
// The slices are only valid during the call. Errors come back with their place.
func eachStatement(name string, content io.Reader, visit func(at place, keyword []byte, rest words) error) error {
	lines := bufio.NewScanner(asUTF8(content))
	lines.Buffer(make([]byte, bufferBytes), maxLineBytes)
	lines.Split(splitLines)

	var joined []byte
	number := 0
	for lines.Scan() {
		number++
		at := place{name, number}
		line := tidy(lines.Bytes())
		if continues(line) {
			joined = append(joined[:0], line...)
			for more := true; more; {
				joined[len(joined)-1] = ' '
				if !lines.Scan() {
					break
				}
				number++
				line = tidy(lines.Bytes())
				if len(joined)+len(line) > maxLineBytes {
					return fmt.Errorf("%s: %w", at, errLongLine)
				}
				joined, more = append(joined, line...), continues(line)
			}
			line = joined
		}
		rest := words(line)
		if keyword := rest.next(); len(keyword) > 0 {
			if err := visit(at, keyword, rest); err != nil {
				return fmt.Errorf("%s: %w", at, err)
			}
		}
	}
	err := sidefile.Cause(lines.Err())
	if errors.Is(err, bufio.ErrTooLong) {
		err = errLongLine
	}
	if err != nil {
		return fmt.Errorf("%s: %w", place{name, number + 1}, err)
	}
	return nil
}

// tidy rids a line of what cannot be seen: a byte order mark, the no-break
// spaces of text copied from a web page, and the zeros that pad a C string.
func tidy(line []byte) []byte {
	const noBreakSpace = "\u00a0"
	if bytes.IndexByte(line, noBreakSpace[0]) >= 0 {
		line = bytes.ReplaceAll(line, []byte(noBreakSpace), []byte(" "))
	}
	if text := bytes.TrimRight(line, "\x00"); len(text) > 0 { // zeros alone are a sign of damage
		line = text
	}
	return trim(bytes.TrimPrefix(line, []byte("\ufeff")))
}

// continues reports whether line ends in a backslash outside a comment, where
// it would be the end of a Windows path.
func continues(line []byte) bool {
	return len(line) > 0 && line[len(line)-1] == '\\' && bytes.IndexByte(line, '#') < 0
}

// splitLines is a [bufio.SplitFunc] for lines that end in LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, c := range data {
		switch {
		case c > '\r':
		case c == '\n':
			return i + 1, data[:i], nil
		case c == '\r' && i+1 < len(data):
			if data[i+1] == '\n' {
				return i + 2, data[:i], nil
			}
			return i + 1, data[:i], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// asUTF8 converts content if it is UTF-16, as some Windows editors and shells
// save text. Without a byte order mark, the zero bytes of ASCII give it away.
func asUTF8(content io.Reader) io.Reader {
	buffered := bufio.NewReader(content)
	start, _ := buffered.Peek(4) // a failure shows again when the lines are read
	switch {
	case len(start) < 4:
	case start[0] == 0xFF && start[1] == 0xFE, start[0] != 0 && start[1] == 0 && start[3] == 0:
		return &utf16Reader{source: buffered, order: binary.LittleEndian}
	case start[0] == 0xFE && start[1] == 0xFF, start[1] != 0 && start[0] == 0 && start[2] == 0:
		return &utf16Reader{source: buffered, order: binary.BigEndian}
	}
	return buffered
}

// utf16Reader reads UTF-16 as UTF-8.
type utf16Reader struct {
	source  *bufio.Reader
	order   binary.ByteOrder
	pending []byte // converted, but not yet handed out
}

func (u *utf16Reader) Read(out []byte) (int, error) {
	var err error
	for len(u.pending) < min(len(out), bufferBytes) {
		var units []byte
		if units, err = u.source.Peek(4); len(units) < 2 {
			break
		}
		char, size := rune(u.order.Uint16(units)), 2
		if utf16.IsSurrogate(char) && len(units) == 4 {
			char, size = utf16.DecodeRune(char, rune(u.order.Uint16(units[2:]))), 4
		}
		_, _ = u.source.Discard(size) // cannot fail after Peek
		u.pending = utf8.AppendRune(u.pending, char)
	}
	if len(u.pending) == 0 {
		return 0, err
	}
	n := copy(out, u.pending)
	u.pending = u.pending[:copy(u.pending, u.pending[n:])]
	return n, nil
}
