// Package text turns the bytes of a user's text file into UTF-8. A file may be
// UTF-8, or UTF-16 that starts with a byte order mark. Nothing is guessed.
//
// Bytes that are not valid UTF-8 are passed on, since they do no harm in a
// comment. A format that cannot hold them must refuse them itself.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrEncoding is the cause given for a file that cannot be decoded.
var ErrEncoding = errors.New("this is UTF-16 with no byte order mark, UTF-32 or binary data; save it as UTF-8 text")

// NewReader returns content as UTF-8, without its byte order mark.
func NewReader(content io.Reader) (io.Reader, error) {
	decoded := bufio.NewReader(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	// Every format starts with ASCII, which has a zero byte in each wider encoding.
	start, _ := decoded.Peek(2) // A failure shows again at the next read.
	if bytes.IndexByte(start, 0) >= 0 {
		return nil, ErrEncoding
	}
	return decoded, nil
}

// Decode is [NewReader] for a file that is in memory.
func Decode(data []byte) ([]byte, error) {
	reader, err := NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	decoded := bytes.NewBuffer(make([]byte, 0, len(data)+bytes.MinRead))
	_, err = decoded.ReadFrom(reader)
	// A tool that appends a one-byte newline to UTF-16 leaves half a character at the end.
	return bytes.TrimSuffix(decoded.Bytes(), []byte("\ufffd")), err
}
