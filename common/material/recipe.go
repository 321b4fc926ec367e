package material

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/model"
)

// Recipe names a material: one from a model file, perhaps with other maps or
// another program. Equal recipes are equal materials. The zero value is plain white.
type Recipe struct {
	Base    asset.Ref
	Maps    [model.SlotCount]asset.Ref // each replaces the base's, unless it is zero
	Program asset.ID                   // a GLSL file with a surface function, or zero for the standard one
}

// Resolve returns the recipe's material and the picture for each slot that has
// one. Base is the content of the base's file, and is not read if there is none.
func (r Recipe) Resolve(base *asset.Content) (*model.Material, [model.SlotCount]asset.Ref, error) {
	m, pictures := model.DefaultMaterial(), r.Maps
	m.Diffuse = mgl32.Vec4{1, 1, 1, 1}
	if r.Base.File != 0 {
		source, err := base.Material(r.Base.Key)
		if err != nil {
			return nil, pictures, err
		}
		m = *source
	}
	for slot := range model.SlotCount {
		if pictures[slot].File != 0 {
			showMap(&m, slot)
		} else {
			pictures[slot] = r.PictureOf(base, m.Maps[slot])
		}
	}
	return &m, pictures, nil
}

// PictureOf returns the picture of one of the base material's maps, or zero if there is none to be had.
func (r Recipe) PictureOf(base *asset.Content, m model.Map) asset.Ref {
	if m.Image == model.None {
		return asset.Ref{}
	}
	key := base.Model.Images[m.Image].Key
	if _, err := base.Picture(key); err != nil { // The import has warned of it.
		return asset.Ref{}
	}
	return asset.Ref{File: r.Base.File, Key: key}
}

// showMap makes sure that a map which the user chose is not multiplied away.
func showMap(m *model.Material, slot model.Slot) {
	white := mgl32.Vec3{1, 1, 1}
	switch slot {
	case model.DiffuseMap:
		m.Diffuse = white.Vec4(m.Diffuse.W())
	case model.SpecularMap:
		m.Specular, m.Metallic, m.Roughness = white, 1, 1
	case model.EmissionMap:
		m.Emission = white
	}
	m.Maps[slot].Image = 0 // any index says that there is a map
}

// Apply makes a picture the recipe's colour map, or a shader its program. It reports false for any other asset.
func (r *Recipe) Apply(what asset.Ref, library *asset.Library) bool {
	switch kind := library.Kind(what.File); {
	case kind == asset.PictureFile, what.Key != "":
		r.Maps[model.DiffuseMap] = what
	case kind == asset.ShaderFile:
		r.Program = what.File
	default:
		return false
	}
	return true
}
