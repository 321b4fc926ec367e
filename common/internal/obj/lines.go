package obj

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/cairn/cairn/internal/base/sidefile"
	"github.com/cairn/cairn/internal/base/text"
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
	decoded, err := text.NewReader(content)
	if err != nil {
		return fmt.Errorf("%s: %w", place{name, 1}, err)
	}
	lines := bufio.NewScanner(decoded)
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
	err = sidefile.Cause(lines.Err())
	if errors.Is(err, bufio.ErrTooLong) {
		err = errLongLine
	}
	if err != nil {
		return fmt.Errorf("%s: %w", place{name, number + 1}, err)
	}
	return nil
}

// tidy rids a line of what cannot be seen: the no-break spaces of text copied
// from a web page, and the zeros that pad a C string.
func tidy(line []byte) []byte {
	const noBreakSpace = "\u00a0"
	if bytes.IndexByte(line, noBreakSpace[0]) >= 0 {
		line = bytes.ReplaceAll(line, []byte(noBreakSpace), []byte(" "))
	}
	if kept := bytes.TrimRight(line, "\x00"); len(kept) > 0 { // zeros alone are a sign of damage
		line = kept
	}
	return trim(line)
}

// continues reports whether line ends in a backslash outside a comment, where
// it would be the end of a Windows path. After a byte outside ASCII, a backslash
// is the second half of a Japanese or Chinese character in an old code page.
func continues(line []byte) bool {
	before, ok := bytes.CutSuffix(line, []byte(`\`))
	return ok && bytes.IndexByte(line, '#') < 0 && (len(before) == 0 || before[len(before)-1] < utf8.RuneSelf)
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
