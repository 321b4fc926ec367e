package save

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"

	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/internal/base/jsontext"
	"github.com/cairn/cairn/internal/base/sidefile"
)

const formatName = "cairn-save"

// schema is what all the slots of one name share.
type schema[T any] struct {
	folder     *folder
	name       string
	initial    T
	codec      *codec.Type
	migrations []Migration
}

func newSchema[T any](folder *folder, name string, initial T, migrations []Migration) *schema[T] {
	s := &schema[T]{folder, name, initial, compile(&initial), migrations}
	s.initial = s.fresh()
	return s
}

func reflected[T any](value *T) reflect.Value { return reflect.ValueOf(value).Elem() }

// compile panics at a type that cannot be saved, which is a fault in the program and not in its input.
func compile[T any](value *T) *codec.Type {
	t, err := codec.CompileData(reflected(value))
	if err != nil {
		panic(fmt.Sprintf("save: %v", err))
	}
	return t
}

// fresh returns a copy of the initial value that shares no slice or map with it.
func (s *schema[T]) fresh() T {
	value := s.initial
	s.codec.Copy(reflected(&value), reflected(&value))
	return value
}

func (s *schema[T]) version() int64 { return int64(1 + len(s.migrations)) }

// stored is what a good file holds.
type stored[T any] struct {
	text         []byte
	value        T
	outer, inner *codec.Extra // the unknown members beside "data", and those inside it
	report       *codec.Report
}

// damage is the error for a file whose text cannot be understood.
type damage struct {
	error
	text []byte
}

// read returns nil, and no error, if there is no such file.
func (s *schema[T]) read(path string) (*stored[T], error) {
	text, err := sidefile.ReadPath(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	content, err := s.decode(text)
	if err != nil {
		if err = fmt.Errorf("%s:%w", path, err); !errors.Is(err, ErrNewer) {
			err = &damage{err, text}
		}
		return nil, err
	}
	return content, nil
}

func (s *schema[T]) decode(text []byte) (*stored[T], error) {
	root, err := jsontext.Parse(text)
	if err != nil {
		return nil, err
	}
	version, err := s.checkHeader(root)
	if err != nil {
		return nil, err
	}
	data := root.Member("data")
	for ; version < s.version(); version++ {
		if data, err = s.migrations[version-1].run(data, s.fresh()); err != nil {
			return nil, fmt.Errorf("%w (in going from version %d to %d)", err, version, version+1)
		}
	}
	assets := codec.NoAssets()
	content := &stored[T]{text: text, value: s.fresh(), report: &assets.Report}
	for name, member := range root.Members() {
		if name != "format" && name != "version" && name != "slot" && name != "data" {
			content.outer = content.outer.Keep(name, member, assets)
		}
	}
	content.inner, err = s.codec.Decode(data, reflected(&content.value), assets)
	s.codec.Copy(reflected(&content.value), reflected(&content.value)) // This leaves no map nil.
	return content, err
}

// checkHeader returns the file's version.
func (s *schema[T]) checkHeader(root jsontext.Value) (int64, error) {
	if format, _ := root.Member("format").Text(); format != formatName {
		return 0, root.Errorf(`not a saved game: it lacks "format": %q`, formatName)
	}
	if root.Member("version").Kind() == jsontext.Null {
		return 0, root.Errorf(`the file has no "version"`)
	}
	version, err := root.Member("version").Int(1, jsontext.MaxExact)
	switch {
	case version > s.version():
		return 0, fmt.Errorf(" %w: it is version %d, and this one reads up to %d", ErrNewer, version, s.version())
	case err == nil && root.Member("data").Kind() == jsontext.Null:
		return 0, root.Errorf(`the file has no "data"`)
	}
	return version, err
}

// encode returns the text of a file, with the unknown members of the old one, which may be nil.
func (s *schema[T]) encode(value *T, slot string, old *stored[T]) ([]byte, error) {
	if old == nil {
		old = &stored[T]{}
	}
	var w jsontext.Writer
	w.Object(jsontext.Indented)
	w.Name("format")
	w.String(formatName)
	w.Name("version")
	w.Int(s.version())
	if slot != "" {
		w.Name("slot")
		w.String(slot)
	}
	w.Name("data")
	if err := encodeValue(&w, s.codec, value, old.inner); err != nil {
		return nil, err
	}
	old.outer.Encode(&w, codec.NoAssets())
	w.End()
	text := w.Bytes()
	_, err := s.decode(text) // A file that could not be read again must not replace a good one.
	return text, err
}

func encodeValue[T any](w *jsontext.Writer, t *codec.Type, value *T, extra *codec.Extra) error {
	if !t.Finite(reflected(value)) {
		return errors.New("a number is not finite")
	}
	return t.Encode(w, reflected(value), extra, codec.NoAssets())
}
