package material

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
)

// maxTextures is how many different textures a material can have.
// A fragment shader can count on only 16 samplers, and the passes need the rest.
const maxTextures = 7

// Extended is the part of a material that only some programs shade, with an image for each map that can be had.
type Extended struct {
	*model.Extended
	Images [model.ExtendedSlotCount]*gpu.Image
}

// place fills in the extensions' part of the uniform block, and adds their images to the material's textures.
// A map shares a texture that is there already, or else takes the last free place. So the places of the
// four main maps are borrowed only when no other is left.
func (e *Extended) place(name string, u *uniform, textures *[maxTextures]gpu.Texture) {
	u.Factors = e.Factors
	for slot := range model.ExtendedSlotCount {
		at := model.None
		if e.Images[slot] != nil {
			texture := gpu.Texture{Image: e.Images[slot], Sampler: mesh.Sampler(e.Maps[slot])}
			at = placeOf(slot, texture, textures)
			if at == model.None {
				notice.Warn(fmt.Sprintf("material %q: a map is skipped, because a material can have only %d different textures", name, maxTextures))
			} else {
				textures[at] = texture
			}
		}
		rows := u.UV[2*(int(model.SlotCount)+int(slot)):]
		rows[0], rows[1] = uvRows(e.Maps[slot])
		rows[1][3] = float32(at)
	}
	if e.Images[model.OcclusionMap] != nil {
		u.Flags |= flagOcclusionMap
	}
	if e.Transmission > 0 {
		u.Flags |= flagTransmits
	}
}

// hasLayers reports whether an extension other than the occlusion map changes how the material looks.
func (e *Extended) hasLayers() bool {
	plain := model.NewExtended()
	return e.Transmission > 0 || e.Clearcoat > 0 || e.SheenColor != plain.SheenColor ||
		e.IOR != plain.IOR || e.SpecularWeight != plain.SpecularWeight || e.SpecularColor != plain.SpecularColor ||
		e.Images[model.SpecularWeightMap] != nil || e.Images[model.SpecularColorMap] != nil
}

// placeOf returns the index among a material's textures for a slot's texture, or None if they are all taken.
func placeOf(slot model.ExtendedSlot, texture gpu.Texture, textures *[maxTextures]gpu.Texture) int {
	if slot <= model.TransmissionMap { // The G-buffer's and the shadows' passes read these two, and must not have to search.
		return maxTextures - 1 - int(slot)
	}
	if i := slices.Index(textures[:], texture); i >= 0 {
		return i
	}
	for i, taken := range slices.Backward(textures[:]) {
		if taken.Image == nil {
			return i
		}
	}
	return model.None
}
