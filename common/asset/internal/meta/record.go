package meta

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/google/uuid"

	"github.com/cairn/cairn/internal/base/text"
)

const (
	version  = 1
	suffix   = ".meta"
	maxBytes = 1 << 20
)

// record is the content of a .meta file.
type record struct {
	uuid    string
	path    string // where the file was: this tells an original from a copy
	content string // its fingerprint: this finds it after a move without the .meta
	others  map[string]json.RawMessage
}

var uuidField = regexp.MustCompile(`"uuid"\s*:\s*"([^"]*)"`)

// parse reads a .meta. Even with an error, the record has a UUID if one can be made out.
func parse(data []byte) (record, error) {
	var r record
	data, err := text.Decode(data)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(data, &r.others); err != nil {
		if match := uuidField.FindSubmatch(data); match != nil {
			r.uuid = normalUUID(string(match[1]))
		}
		return r, errors.New("this is not a JSON object")
	}
	var written int
	take(r.others, "version", &written)
	take(r.others, "uuid", &r.uuid)
	take(r.others, "path", &r.path)
	take(r.others, "content", &r.content)
	r.uuid = normalUUID(r.uuid)
	switch {
	case written > version:
		return r, fmt.Errorf("version %d is from a newer Cairn (this one knows %d)", written, version)
	case written < 1:
		return r, errors.New(`there is no valid "version"`)
	case r.uuid == "":
		return r, errors.New(`there is no valid "uuid"`)
	}
	return r, nil
}

// take moves a field into value. One of the wrong type counts as absent.
func take[T int | string](fields map[string]json.RawMessage, name string, value *T) {
	_ = json.Unmarshal(fields[name], value)
	delete(fields, name)
}

// normalUUID returns the usual spelling of a UUID, or "" if text is none.
func normalUUID(text string) string {
	id, err := uuid.Parse(text)
	if err != nil || id == uuid.Nil {
		return ""
	}
	return id.String()
}

// encode writes the fields in a fixed order, with unknown ones as they were read.
func (r record) encode() []byte {
	data := fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"uuid\": %s,\n  \"path\": %s,\n  \"content\": %s",
		version, quote(r.uuid), quote(r.path), quote(r.content))
	for _, name := range slices.Sorted(maps.Keys(r.others)) {
		data = fmt.Appendf(data, ",\n  %s: %s", quote(name), r.others[name])
	}
	return append(data, "\n}\n"...)
}

func quote(text string) []byte {
	data, _ := json.Marshal(text) // every string has a JSON form
	return data
}

// describes reports whether the record was written for the file at path. It
// compares as JSON, which cannot hold a name that is not UTF-8.
func (r record) describes(path string) bool { return r.path == string([]rune(path)) }

// namespace makes derived UUIDs Cairn's own. Changing it breaks saved references.
var namespace = uuid.MustParse("5f0c3a7e-9b1d-4c62-8e47-a1d2c96b03f4")

// derivedUUID stands in where no .meta can be written, and is the same in every run.
func derivedUUID(path string) string { return uuid.NewSHA1(namespace, []byte(path)).String() }
