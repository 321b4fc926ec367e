package obj

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/sidefile"
)

// materials reads the libraries of a model, and gathers the materials and
// images that its faces use. A model can be shown without them, so every fault
// here is a warning.
type materials struct {
	sides    sidefile.Finder
	limits   limits
	warnings *warnings

	libraries  map[sidefile.File]bool // those already read
	incomplete bool                   // a library failed, which explains any unknown name
	defined    map[string]*definition
	folded     map[string]*definition // by lower-case name

	used       []model.Material
	usedByName map[string]int

	images     []model.Image
	imageIndex map[imageKey]int
	imageBytes int64
}

// imageKey is the file of an image, or its reference if there is none.
type imageKey struct {
	file    sidefile.File
	missing string
}

func newMaterials(sides sidefile.Finder, limits limits, warnings *warnings) *materials {
	return &materials{
		sides: sides, limits: limits, warnings: warnings,
		libraries:  map[sidefile.File]bool{},
		defined:    map[string]*definition{},
		folded:     map[string]*definition{},
		usedByName: map[string]int{},
		imageIndex: map[imageKey]int{},
	}
}

// libraryName matches one name in a list. As names may hold spaces, only quotes
// or the extension show where one ends.
var libraryName = regexp.MustCompile(`(?i)"[^"]*"|\S.*?\.mtl(\s|$)|\S+`)

func (m *materials) readLibraries(modelName string, libraries []library) {
	const maxNames = 64 // on one line
	for _, l := range libraries {
		for _, name := range m.splitNames(l.names, maxNames) {
			file, ok := m.sides.Find(name, sidefile.File{})
			if !ok {
				m.incomplete = true
				message := fmt.Sprintf("material library %s: %v", quote(name), sidefile.ErrNotFound)
				// The two files may have been renamed together.
				if file, ok = m.sides.Find(stem(modelName)+".mtl", sidefile.File{}); ok {
					message += "; using " + quote(file.Name())
				}
				m.warnings.add(l.at, message)
			}
			if ok && !m.libraries[file] {
				m.libraries[file] = true
				if err := m.readLibrary(file); err != nil {
					m.incomplete = true
					m.warnings.add(l.at, fmt.Sprintf("material library %v", err))
				}
			}
		}
	}
}

// splitNames returns the libraries of one mtllib statement.
func (m *materials) splitNames(text string, most int) []string {
	const maxBytes = 16 << 10
	names := libraryName.FindAllString(text[:min(len(text), maxBytes)], most)
	if _, ok := m.sides.Find(unquote(text), sidefile.File{}); ok && !strings.ContainsAny(text, `/\`) {
		return []string{unquote(text)} // one file, whatever its name looks like
	}
	for i, name := range names {
		names[i] = unquote(strings.TrimSpace(name))
	}
	return names
}

func (m *materials) readLibrary(file sidefile.File) error {
	data, err := file.Read()
	if err == nil {
		err = sidefile.CheckContent(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name(), err)
	}
	var current *definition
	return eachStatement(file.Name(), bytes.NewReader(data), func(at place, keyword []byte, rest words) error {
		switch lower := strings.ToLower(string(keyword)); {
		case isBinary(keyword):
			return errBinary
		case lower == "newmtl":
			if len(m.defined) == m.limits.materials {
				return tooMany("materials", m.limits.materials)
			}
			current = newDefinition(rest.name(), file)
			m.defined[current.name], m.folded[strings.ToLower(current.name)] = current, current
		case current != nil:
			if err := current.statement(at, lower, rest); err != nil {
				m.warnings.add(at, fmt.Sprintf("%s is skipped: %v", keyword, err))
			}
		}
		return nil
	})
}

// use returns the index of the material called name, adding it if it is new,
// and what its diffuse map asks of the texture coordinates.
func (m *materials) use(name string, at place) (int, uvTransform) {
	d := m.defined[name]
	if d == nil {
		d = m.folded[strings.ToLower(name)]
	}
	index, seen := m.usedByName[name]
	if !seen {
		index = len(m.used)
		m.usedByName[name] = index
		if d != nil {
			m.used = append(m.used, m.convert(d))
		} else {
			m.used = append(m.used, m.standIn(name, at))
		}
	}
	if d == nil {
		return index, plainUVs
	}
	return index, d.diffuse.texture.uvs
}

func (m *materials) standIn(name string, at place) model.Material {
	material := model.DefaultMaterial()
	if name == "" || name == "(null)" || name == "None" { // Blender's words for no material
		return material
	}
	if !m.incomplete {
		m.warnings.add(at, fmt.Sprintf("material %s is not defined; using plain grey", quote(name)))
	}
	material.Name = name
	return material
}

func (m *materials) convert(d *definition) model.Material {
	material := model.DefaultMaterial()
	material.Name, material.Shininess = d.name, d.shininess
	material.Diffuse = d.diffuse.factor().Vec4(d.opacity)
	material.Specular, material.Emission = d.specular.factor(), d.emission.factor()
	material.Maps[model.DiffuseMap].Image = m.image(d.diffuse.texture, d.file)
	material.Maps[model.SpecularMap].Image = m.image(d.specular.texture, d.file)
	material.Maps[model.EmissionMap].Image = m.image(d.emission.texture, d.file)
	return material
}

// image returns the index of the image of t, reading it if it is new.
func (m *materials) image(t texture, from sidefile.File) int {
	if t.path == "" {
		return model.None
	}
	file, found := m.sides.Find(t.path, from)
	key := imageKey{file: file}
	if !found {
		key.missing = t.path
	}
	if index, ok := m.imageIndex[key]; ok {
		return index
	}
	image, err := model.Image{Name: t.path}, sidefile.ErrNotFound
	if found {
		image.Name = file.Name()
		image.Data, err = m.readImage(file)
	}
	if err != nil {
		m.warnings.add(t.at, fmt.Sprintf("texture %s: %v", quote(t.path), err))
	}
	m.imageIndex[key] = len(m.images)
	m.images = append(m.images, image)
	return len(m.images) - 1
}

func (m *materials) readImage(file sidefile.File) ([]byte, error) {
	if m.imageBytes >= m.limits.imageBytes {
		return nil, fmt.Errorf("the model's textures have reached the limit of %d MiB", m.limits.imageBytes>>20)
	}
	data, err := file.Read()
	m.imageBytes += int64(len(data))
	return data, err
}
