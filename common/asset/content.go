package asset

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/spelling"
)

// Content is what one import found in a file. It must not be changed.
type Content struct {
	Model    *model.Model // of a model file
	Bounds   geom.Box     // of Model
	Source   []byte       // of a shader, a material or a prefab
	Warnings []string     // one line each, naming the file; those of Model that apply are among them
	Unsaved  bool         // it came from [Preview]

	path      string
	value     any // made by a Decoder, or by Parsed
	parseErr  error
	library   *Library       // of a content with a Source
	hashes    [][32]byte     // one for each mesh
	meshes    map[string]int // indices by key
	materials map[string]int
	pictures  map[string]decoded
}

// decoded is a picture, or the reason that there is none.
type decoded struct {
	picture *Picture
	err     error
}

func modelContent(path string, m *model.Model, hashes [][32]byte) *Content {
	c := &Content{
		Model: m, Bounds: m.Bounds(), path: path, hashes: hashes,
		meshes: make(map[string]int, len(m.Meshes)), materials: make(map[string]int, len(m.Materials)),
		pictures: make(map[string]decoded, len(m.Images)),
	}
	for i := range m.Meshes {
		c.meshes[m.Meshes[i].Key] = i
	}
	for i := range m.Materials {
		c.materials[m.Materials[i].Key] = i
	}
	return c
}

// Mesh returns the mesh with a key, and a hash of all its data but that key. With [Config.Levels], a
// mesh that a blended material draws has a hash of its own, since its triangles keep their order.
// Here and for materials and images, "" is the only one that the file has.
func (c *Content) Mesh(key string) (*model.Mesh, Hash, error) {
	i, err := find(c, c.meshes, "mesh", key)
	if err != nil {
		if mesh, hash := c.meshOfCutKey(key); mesh != nil {
			return mesh, hash, nil
		}
		return nil, Hash{}, err
	}
	return &c.Model.Meshes[i], c.hashes[i], nil
}

// Material returns the material with a key.
func (c *Content) Material(key string) (*model.Material, error) {
	i, err := find(c, c.materials, "material", key)
	if err != nil {
		if material := c.materialOfCutKey(key); material != nil {
			return material, nil
		}
		return nil, err
	}
	return &c.Model.Materials[i], nil
}

// Picture returns the image of a model with a key, or for "" that of a picture
// file. An image that is missing or broken is an error, and is in Warnings too.
func (c *Content) Picture(key string) (*Picture, error) {
	image, err := find(c, c.pictures, "image", key)
	if err != nil {
		return nil, err
	}
	return image.picture, image.err
}

// find returns the item that a scene's key names. The noun says what the items are.
func find[T any](c *Content, items map[string]T, noun, key string) (item T, err error) {
	if item, ok := items[key]; ok {
		return item, nil
	}
	keys := slices.Sorted(maps.Keys(items))
	if key == "" && len(keys) == 1 {
		return items[keys[0]], nil
	}
	// Older scenes have U+FFFD in place of each byte of a key that was not UTF-8.
	if item, ok := items[spelling.Restore(key, keys)]; ok {
		return item, nil
	}
	switch {
	case c.Model == nil && key == "":
		return item, fmt.Errorf("%s: there is no %s in this kind of file", c.path, noun)
	case c.Model == nil:
		return item, fmt.Errorf("%s: there is no %s %q, since only a model has keys", c.path, noun, key)
	case len(keys) == 0:
		return item, fmt.Errorf("%s: there is no %s %q, nor any other", c.path, noun, key)
	case key == "":
		return item, fmt.Errorf(`%s: there is more than one %s, so give a "key": %s`, c.path, noun, listKeys(keys))
	}
	return item, fmt.Errorf("%s: there is no %s %q; the keys are %s", c.path, noun, key, listKeys(keys))
}

// listKeys quotes as many keys as suit one message.
func listKeys(keys []string) string {
	const most = 8
	var quoted []string
	for _, key := range keys[:min(len(keys), most)] {
		quoted = append(quoted, fmt.Sprintf("%q", key))
	}
	if len(keys) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more, which cairn inspect -keys lists", len(keys)-most))
	}
	return strings.Join(quoted, ", ")
}
