package gltf

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/cairn/cairn/internal/base/sidefile"
)

// view returns the bytes of a buffer view, and its stride.
func (c *converter) view(index integer) ([]byte, int, error) {
	v, err := item(c.doc.BufferViews, "buffer view", index)
	if err != nil {
		return nil, 0, err
	}
	data := v.decoded
	switch packed := cmp.Or(v.Extensions.MeshoptKHR, v.Extensions.MeshoptEXT); {
	case data != nil:
	case packed != nil:
		data, err = c.decodeMeshopt(packed)
		v.decoded = data
	default:
		data, err = c.slice(v.byteRange)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("buffer view %d: %w", index, err)
	}
	return data, int(v.ByteStride), nil
}

func (c *converter) slice(r byteRange) ([]byte, error) {
	data, err := c.buffer(r.Buffer)
	if err != nil {
		return nil, err
	}
	end := int(r.ByteOffset + r.ByteLength)
	if end > len(data) {
		return nil, fmt.Errorf("it ends at byte %d, but its buffer has %d", end, len(data))
	}
	return data[r.ByteOffset:end], nil
}

func (c *converter) buffer(index integer) ([]byte, error) {
	if data, ok := c.buffers[index]; ok {
		return data, nil
	}
	b, err := item(c.doc.Buffers, "buffer", index)
	if err != nil {
		return nil, err
	}
	data, name := c.doc.binary, fmt.Sprintf("buffer %d", index)
	switch {
	case isDataURI(b.URI):
		data, err = decodeDataURI(b.URI)
	case b.URI != "":
		name = "buffer " + quote(b.URI)
		if file, ok := find(c.sides.Find, b.URI); ok {
			data, err = c.readFile(file)
		} else {
			err = notFound(b.URI)
		}
	case data == nil:
		err = errors.New("it has no URI, and the file has no binary chunk")
	}
	if err == nil && len(data) < int(b.ByteLength) {
		if err = sidefile.CheckContent(data); err == nil {
			err = fmt.Errorf("it is cut short: it has %d of its %d bytes", len(data), b.ByteLength)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	c.buffers[index] = data
	return data, nil
}

// find looks for the file of a URI. It should be percent-encoded, but not every exporter does that.
func find(search func(string, sidefile.File) (sidefile.File, bool), uri string) (sidefile.File, bool) {
	if decoded, err := url.PathUnescape(uri); err == nil && decoded != uri {
		if file, ok := search(decoded, sidefile.File{}); ok {
			return file, true
		}
	}
	return search(uri, sidefile.File{})
}

func notFound(uri string) error {
	if strings.Contains(uri, "://") && !strings.HasPrefix(uri, "file:") {
		return fmt.Errorf("%w, and nothing is fetched from the network", sidefile.ErrNotFound)
	}
	return sidefile.NotFound(uri)
}

func (c *converter) readFile(file sidefile.File) ([]byte, error) {
	const maxBytes = 4 << 30 // of all files together
	if data, ok := c.files[file]; ok {
		return data, nil
	}
	if c.inputBytes >= maxBytes {
		return nil, fmt.Errorf("the model's files have reached the limit of %d MiB", maxBytes>>20)
	}
	data, err := file.Read()
	if err != nil {
		return nil, err
	}
	c.files[file] = data
	c.inputBytes += len(data)
	return data, nil
}

func isDataURI(uri string) bool {
	const scheme = "data:"
	return len(uri) >= len(scheme) && strings.EqualFold(uri[:len(scheme)], scheme)
}

// decodeDataURI follows RFC 2397. The media type is often wrong, and is ignored.
func decodeDataURI(uri string) ([]byte, error) {
	header, payload, ok := strings.Cut(uri, ",")
	payload, err := url.PathUnescape(payload)
	if !ok || err != nil {
		return nil, errors.New("its data URI is malformed")
	}
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return []byte(payload), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	if err != nil {
		return nil, fmt.Errorf("its data URI is malformed: %w", err)
	}
	return data, nil
}

// quote keeps a path short and on one line, without doubling its backslashes.
func quote(path string) string {
	return strings.ReplaceAll(fmt.Sprintf("%.200q", path), `\\`, `\`)
}
