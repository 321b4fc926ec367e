package material

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit/materialfile"
	"github.com/cairn/cairn/common/model"
)

// Recipe names a material: one from a material file or a model file, perhaps with other maps or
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
		source, err := materialIn(base, r.Base.Key)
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

func materialIn(base *asset.Content, key string) (*model.Material, error) {
	if !base.IsMaterial() {
		return base.Material(key)
	}
	file, err := materialfile.In(base)
	if err != nil {
		return nil, err
	}
	return new(file.Material(base.Name())), nil
}

// fileIn returns the material of a material file. It is nil for a broken file, and for any other content.
func fileIn(base *asset.Content) (file *materialfile.File) {
	if base != nil && base.IsMaterial() {
		file, _ = materialfile.In(base) // Resolve reports the error.
	}
	return file
}

// Shader returns the recipe's program, or else the one that its material file names. Base may be nil.
func (r Recipe) Shader(base *asset.Content) asset.ID {
	if file := fileIn(base); file != nil {
		return cmp.Or(r.Program, file.Shader)
	}
	return r.Program
}

// BaseFor returns the base for a part of a model that has this recipe.
// That is the part's own material, unless the recipe names a material file.
func (r Recipe) BaseFor(own asset.Ref) asset.Ref {
	if r.Base.File != 0 && r.Base.Key == "" {
		return r.Base
	}
	return own
}

// PictureOf returns the picture of one of the base material's maps, or zero if there is none to be had.
func (r Recipe) PictureOf(base *asset.Content, m model.Map) asset.Ref {
	if m.Image == model.None {
		return asset.Ref{}
	}
	if file := fileIn(base); file != nil {
		return file.Pictures()[m.Image]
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

// Apply makes a picture the recipe's colour map, or a shader its program.
// A material file replaces the whole recipe. Apply reports false for any other asset.
func (r *Recipe) Apply(what asset.Ref, library *asset.Library) bool {
	switch kind := library.Kind(what.File); {
	case kind == asset.MaterialFile:
		*r = Recipe{Base: what}
	case kind == asset.PictureFile, what.Key != "":
		r.Maps[model.DiffuseMap] = what
	case kind == asset.ShaderFile:
		r.Program = what.File
	default:
		return false
	}
	return true
}
