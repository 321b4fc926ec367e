package asset

// Scenes of version 1 cut the names of an OBJ at a hash, so their key "Paint" stands for both
// "Paint #FF0000" and "Paint #AAFFAA". This file gives such a key the content that it was saved with.

import (
	"crypto/sha256"
	"regexp"
	"strings"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

// hashSuffix matches the part of a name that was cut off. A hash before a digit was kept.
var hashSuffix = regexp.MustCompile(`\s+#[^\d\s/][^/]*`)

// isCutFrom reports whether cutting a whole key gives key. The cheap check comes first, since most keys have no hash.
func isCutFrom(key, whole string) bool {
	return strings.Contains(whole, "#") && hashSuffix.ReplaceAllString(whole, "") == key
}

// meshOfCutKey joins all meshes that a cut key stands for. It returns nil if there are none.
func (c *Content) meshOfCutKey(key string) (*model.Mesh, Hash) {
	joined, hash := &model.Mesh{Key: key, Bounds: geom.EmptyBox()}, sha256.New()
	for i := range len(c.meshes) {
		mesh := &c.Model.Meshes[i]
		if !isCutFrom(key, mesh.Key) {
			continue
		}
		for _, index := range mesh.Indices {
			joined.Indices = append(joined.Indices, index+uint32(len(joined.Vertices)))
		}
		joined.Vertices, joined.Bounds = append(joined.Vertices, mesh.Vertices...), joined.Bounds.Union(mesh.Bounds)
		hash.Write(c.hashes[i][:])
	}
	if len(joined.Indices) == 0 {
		return nil, Hash{}
	}
	return joined, Hash(hash.Sum(nil))
}

// materialOfCutKey returns the last material that a cut key stands for, or nil.
func (c *Content) materialOfCutKey(key string) *model.Material {
	for i := len(c.materials) - 1; i >= 0; i-- {
		if isCutFrom(key, c.Model.Materials[i].Key) {
			return &c.Model.Materials[i]
		}
	}
	return nil
}
