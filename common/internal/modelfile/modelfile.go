// Package modelfile hands a model file to the reader of its format.
package modelfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/assimp"
	"github.com/cairn/cairn/common/internal/gltf"
	"github.com/cairn/cairn/common/internal/obj"
	"github.com/cairn/cairn/common/internal/precision"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// Version is part of the key of every cached import. Raise it whenever any
// reader's output changes, or users go on seeing what the old one made.
const Version = 13

// reader makes a model of content, which messages call name.
type reader = func(name string, content io.Reader, sides sidefile.Finder) (*model.Model, error)

// readers holds the reader of each format by its extension.
var readers = func() map[string]reader {
	all := map[string]reader{".glb": gltf.Read, ".gltf": gltf.Read, ".obj": obj.Read}
	for _, extension := range assimp.Extensions() {
		all[extension] = assimp.Read
	}
	return all
}()

// Supports reports whether name has the extension of a model that [Decode] reads.
func Supports(name string) bool {
	return readers[strings.ToLower(filepath.Ext(name))] != nil
}

// Decode reads a model from a stream, with the side files that sides finds.
func Decode(name string, file io.Reader, sides sidefile.Finder) (*model.Model, error) {
	extension := filepath.Ext(name)
	reader, ok := readers[strings.ToLower(extension)]
	if !ok {
		return nil, fmt.Errorf("%s: unsupported model format %q (use glTF, GLB, OBJ or FBX)", name, extension)
	}
	content := bufio.NewReader(file)
	start, err := content.Peek(content.Size())
	if err == nil || errors.Is(err, io.EOF) {
		err = sidefile.CheckContent(start)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, sidefile.Cause(err))
	}
	m, err := reader(name, content, sides)
	if err == nil && isTooFarOut(m.Bounds()) {
		m.Warnings = append(m.Warnings, name+": the model is too far from the origin to keep its shape; move it there before exporting, or export it as OBJ")
	}
	return m, err
}

// isTooFarOut is true of a model in map coordinates. Only an OBJ can be recentred, since the other formats arrive in 32 bits.
func isTooFarOut(bounds geom.Box) bool {
	widen := func(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
	return !bounds.Empty() && precision.FarCentre(widen(bounds.Min), widen(bounds.Max)) != mgl64.Vec3{}
}
