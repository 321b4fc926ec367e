package importer

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/assimp"
	"github.com/cairn/cairn/internal/gltf"
	"github.com/cairn/cairn/internal/obj"
	"github.com/cairn/cairn/internal/sidefile"
)

// reader makes a model of content, which messages call name.
// When the output of any changes, raise readersVersion in internal/cooked.
type reader = func(name string, content io.Reader, sides sidefile.Finder) (*model.Model, error)

// readers holds the reader of each format by its extension.
var readers = func() map[string]reader {
	all := map[string]reader{".glb": gltf.Read, ".gltf": gltf.Read, ".obj": obj.Read}
	for _, extension := range assimp.Extensions() {
		all[extension] = assimp.Read
	}
	return all
}()

// Supports reports whether name has the extension of a model that [Open] reads.
func Supports(name string) bool {
	return readers[strings.ToLower(filepath.Ext(name))] != nil
}
