package materialfile

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// Extension ends the name of a material's file.
const Extension = ".material"

// A new field needs no new version, since readers keep what they do not know.
const (
	formatName    = "cairn-material"
	formatVersion = 1
)

// File is a material, with the parts of its file that only saving needs.
type File struct {
	Values

	extra *codec.Extra
	uuids map[asset.ID]string
}

// document is the whole JSON object.
type document struct {
	Format  string
	Version int
	Values
}

var documentType = func() *codec.Type {
	t, err := codec.Compile(reflect.ValueOf(document{Values: Default()}))
	if err != nil {
		panic(err) // a fault in this package's types
	}
	return t
}()

// In returns the material of an imported file, which must not be changed. The first call decodes the file, and gives its warnings.
func In(content *asset.Content) (*File, error) {
	return asset.Parsed(content, func(library *asset.Library, path string, data []byte) (*File, error) {
		f, report, err := decode(library, path, data)
		if err == nil {
			report.Give(path)
		}
		return f, err
	})
}

// Decode reads the file at path, whose content is data, and gives no warnings. An error has the file, line, column and cause.
// Path must be spelled as the library spells it.
func Decode(library *asset.Library, path string, data []byte) (*File, error) {
	f, _, err := decode(library, path, data)
	return f, err
}

func decode(library *asset.Library, path string, data []byte) (*File, *codec.Report, error) {
	root, err := jsontext.Parse(data)
	if err == nil {
		err = checkHeader(root)
	}
	f, read := &File{uuids: map[asset.ID]string{}}, document{Values: Default()}
	assets := codec.NewAssets(library, folderOf(path), f.uuids)
	if err == nil {
		f.extra, err = documentType.Decode(root, reflect.ValueOf(&read).Elem(), assets)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s:%w", path, err)
	}
	f.Values = read.Values
	return f, &assets.Report, nil
}

func checkHeader(root jsontext.Value) error {
	if format, _ := root.Member("format").Text(); format != formatName {
		return root.Errorf(`not a material: it lacks "format": %q`, formatName)
	}
	version := root.Member("version")
	if version.Kind() == jsontext.Null {
		return root.Errorf(`the material has no "version"`)
	}
	n, err := version.Int(1, jsontext.MaxExact)
	if n > formatVersion {
		return version.Errorf("the material is from a newer program: it is version %d, and this one reads up to %d", n, formatVersion)
	}
	return err
}

// folderOf returns the folder from which a file's relative paths start.
func folderOf(path string) string {
	if name, ok := strings.CutPrefix(path, asset.BuiltinPrefix); ok {
		return asset.BuiltinPrefix + filepath.Dir(name)
	}
	return filepath.Dir(path)
}

// Encode returns the content of a file at path, which must be spelled as the library spells it.
func (f *File) Encode(library *asset.Library, path string) ([]byte, error) {
	value := reflect.ValueOf(&document{formatName, formatVersion, f.Values}).Elem()
	if !documentType.Finite(value) {
		return nil, fmt.Errorf("%s: the material has a number that is not finite", path)
	}
	var w jsontext.Writer
	if err := documentType.Encode(&w, value, f.extra, codec.NewAssets(library, folderOf(path), maps.Clone(f.uuids))); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return w.Bytes(), nil
}
