package obj

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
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
	folded     map[string]*definition // by lower-case name, with and without a remark

	used       []model.Material
	usedByName map[string]int

	images     []model.Image
	imageIndex map[imageKey]int
	imageBytes int64
	bumps      map[int]int       // each image of a bump statement, or None if it holds heights
	cutouts    map[[2]int]cutout // by diffuse and opacity image
}

func newMaterials(sides sidefile.Finder, limits limits, warnings *warnings) *materials {
	return &materials{
		sides: sides, limits: limits, warnings: warnings,
		libraries:  map[sidefile.File]bool{},
		defined:    map[string]*definition{},
		folded:     map[string]*definition{},
		usedByName: map[string]int{},
		imageIndex: map[imageKey]int{},
		bumps:      map[int]int{},
		cutouts:    map[[2]int]cutout{},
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
				message := fmt.Sprintf("material library %s: %v", quote(name), sidefile.NotFound(name))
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
	for _, whole := range []string{unquote(text), unquote(withoutRemark(text))} {
		if _, ok := m.sides.Find(whole, sidefile.File{}); ok && !strings.ContainsAny(whole, `/\`) {
			return []string{whole} // one file, whatever its name looks like
		}
	}
	names := libraryName.FindAllString(withoutRemark(text[:min(len(text), maxBytes)]), most)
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
			current = newDefinition(rest.name(), file, at)
			m.define(current)
		case current != nil:
			if err := current.statement(at, lower, rest); err != nil {
				m.warnings.add(at, fmt.Sprintf("%s is skipped: %v", keyword, err))
			}
		}
		return nil
	})
}

func (m *materials) define(d *definition) {
	if earlier := m.defined[d.name]; earlier != nil && earlier.file == d.file {
		m.warnings.add(d.at, fmt.Sprintf("material %s is defined again, which replaces that of line %d", quote(d.name), earlier.at.line))
	}
	lower := strings.ToLower(d.name)
	m.defined[d.name], m.folded[lower] = d, d
	if short := unquote(withoutRemark(lower)); m.folded[short] == nil {
		m.folded[short] = d
	}
}

// use returns the index of the material called name, adding it if it is new,
// and what its diffuse map asks of the texture coordinates.
func (m *materials) use(name, key string, at place) (int, uvTransform) {
	d := cmp.Or(m.defined[name], m.folded[strings.ToLower(name)], m.defined[unquote(withoutRemark(name))])
	index, seen := m.usedByName[name]
	if !seen {
		index = len(m.used)
		m.usedByName[name] = index
		if d != nil {
			m.used = append(m.used, m.convert(d))
		} else {
			m.used = append(m.used, m.standIn(name, at))
		}
		if key == withoutRemark(key) { // The library's spelling of the name comes first.
			key = unquote(withoutRemark(m.used[index].Key))
		}
		m.used[index].Key = key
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
	material.Name, material.Key = name, name
	return material
}

func (m *materials) convert(d *definition) model.Material {
	material := model.DefaultMaterial()
	material.Name, material.Key, material.Shininess = d.name, d.name, d.shininess
	material.Diffuse = d.diffuse.factor().Vec4(d.opacity)
	material.Specular, material.Emission = d.specular.factor(), d.emission.factor()

	baked := d.diffuse.texture.uvs
	for slot, t := range [...]texture{model.DiffuseMap: d.diffuse.texture, model.SpecularMap: d.specular.texture, model.EmissionMap: d.emission.texture} {
		t.fill(&material.Maps[slot], m.image(t, d.file), baked)
	}
	normals, index := d.normals, m.image(d.normals, d.file)
	if index == model.None {
		normals, index = d.bump, m.bumpImage(d.bump, d.file)
	}
	if index != model.None {
		normals.fill(&material.Maps[model.NormalMap], index, baked)
		material.NormalScale = normals.depth
	}

	if mask := m.image(d.mask, d.file); mask != model.None {
		diffuse := &material.Maps[model.DiffuseMap]
		joined := m.cutOut(diffuse.Image, mask, d.mask.at)
		if diffuse.Image == model.None {
			d.mask.fill(diffuse, joined.image, baked)
		}
		diffuse.Image, material.Alpha = joined.image, joined.mode
	}
	switch {
	case d.opacity == 0: // nobody exports what cannot be seen: it is transparency, counted the other way
		material.Diffuse[3] = 1
		m.warnings.add(d.at, fmt.Sprintf("material %s has d 0, which would hide it; it is taken as opaque", quote(d.name)))
	case d.opacity < 1:
		material.Alpha = model.Blend
	}
	return material
}
