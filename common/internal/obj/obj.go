// Package obj reads Wavefront OBJ files and their MTL material libraries, as
// real exporters write them.
//
// Reading has three stages: parse.go gathers the statements of the file,
// materials.go and images.go follow its references to other files, and mesh.go
// turns faces into indexed triangles. Time and memory are linear in the size
// of the file.
package obj

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// limits are the most that a model may hold. Each is checked before the memory
// for one more is taken.
type limits struct {
	triangles   int
	elements    int // of each of v, vt and vn
	faceCorners int
	parts       int
	materials   int
	libraries   int
	imageBytes  int64 // of all textures together, as stored
}

// A smooth mesh at the triangle limit takes about 2 GB once it is loaded.
var defaultLimits = limits{
	triangles:   50_000_000,
	elements:    150_000_000,
	faceCorners: 1_000_000,
	parts:       1_000_000,
	materials:   1_000_000,
	libraries:   10_000,
	imageBytes:  4 << 30,
}

// Read parses the OBJ file in content, which messages call name, and looks for
// its materials and textures through sides.
func Read(name string, content io.Reader, sides sidefile.Finder) (*model.Model, error) {
	return read(name, content, sides, defaultLimits)
}

func read(name string, content io.Reader, sides sidefile.Finder, limits limits) (*model.Model, error) {
	var warnings warnings
	doc, err := parse(name, content, limits, &warnings)
	if err != nil {
		return nil, err
	}
	doc.linearizeColors()
	doc.fillNormals()

	materials := newMaterials(sides, limits, &warnings)
	materials.readLibraries(name, doc.libraries)

	result := &model.Model{}
	mesher := newMesher(doc, &warnings)
	objectKeys := keysOf(doc.parts, func(p *part) string { return p.object })
	materialKeys := keysOf(doc.parts, func(p *part) string { return p.material })
	for _, part := range doc.parts {
		material, uvs := materials.use(part.material, materialKeys[part.material], part.materialPlace)
		result.Parts = append(result.Parts, model.Part{Node: model.None, Name: cmp.Or(part.object, stem(name)), Mesh: len(result.Meshes), Material: material})
		mesh := mesher.build(part, uvs)
		mesh.Key = objectKeys[part.object] + "/" + materialKeys[part.material]
		if normalMap := materials.used[material].Maps[model.NormalMap]; normalMap.Image != model.None {
			mesh.GenerateTangents(normalMap)
		}
		result.Meshes = append(result.Meshes, mesh)
	}
	materials.dropUnusedImages()
	result.Materials, result.Images, result.Warnings = materials.used, materials.images, warnings.lines
	result.AssignKeys()
	return result, nil
}

// keysOf returns the key by which a scene knows each name. A key leaves out what may be a
// comment, so that it survives an edit to the comment, unless that part tells two names apart.
func keysOf(parts []*part, nameOf func(*part) string) map[string]string {
	keys, users := map[string]string{}, map[string]int{}
	for _, p := range parts {
		if _, seen := keys[nameOf(p)]; !seen {
			short := unquote(withoutRemark(nameOf(p)))
			keys[nameOf(p)] = short
			users[short]++
		}
	}
	for name, short := range keys {
		if users[short] > 1 {
			keys[name] = name
		}
	}
	return keys
}

// place is a line of a file, for messages.
type place struct {
	file string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.file, p.line) }

// warnings collects what was skipped or replaced, up to a number that one would still read.
type warnings struct {
	lines []string
	kinds []string // those that once has seen
}

const maxWarnings = 100

func (w *warnings) add(at place, message string) {
	switch {
	case len(w.lines) < maxWarnings:
		w.lines = append(w.lines, fmt.Sprintf("%s: %s", at, message))
	case len(w.lines) == maxWarnings:
		w.lines = append(w.lines, fmt.Sprintf("%s: further warnings are left out", at))
	}
}

// once adds a message only the first time.
func (w *warnings) once(at place, message string) {
	if len(w.lines) <= maxWarnings && !slices.Contains(w.kinds, message) {
		w.kinds = append(w.kinds, message)
		w.add(at, message)
	}
}

func tooMany(what string, limit int) error {
	return fmt.Errorf("more %s than the limit of %d", what, limit)
}
