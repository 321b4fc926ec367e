package gltf

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/model"
)

// addExtensions reads the occlusion maps and the extensions of the materials in use. Their images come after
// all others, so they cannot change the keys by which scenes name the images of a material's four main maps.
func (c *converter) addExtensions() error {
	sources := map[int]*material{}
	for r, index := range c.materials {
		if r.given {
			sources[index] = &c.doc.Materials[r.index]
		}
	}
	for _, index := range slices.Sorted(maps.Keys(sources)) {
		c.extend(&c.out.Materials[index], sources[index])
	}
	return nil
}

func (c *converter) extend(m *model.Material, source *material) {
	e := model.NewExtended()
	var textures [model.ExtendedSlotCount]*textureInfo
	if m.MetalRough && !c.converted { // A converter fills the extensions with guesses.
		textures = readExtensions(&e.Factors, source)
	}
	if occlusion := source.OcclusionTexture; occlusion != nil && occlusion.Index.given {
		c.warn("%s", model.Occlusion.Warning())
		textures[model.OcclusionMap], e.OcclusionStrength = occlusion, fraction(occlusion.Strength)
	}
	for slot, info := range textures {
		// The model can be drawn without such a map, so a fault in one does not refuse the file.
		if err := c.fillMap(&e.Maps[slot], info); err != nil {
			e.Maps[slot].Image = model.None
			c.warn("a map of material %s is skipped: %v", quote(m.Key), err)
		}
	}
	if !m.Unlit && *e != *model.NewExtended() {
		m.Extended = e
	}
}

// readExtensions clamps the factors to their ranges, and returns the textures.
func readExtensions(f *model.Factors, source *material) [model.ExtendedSlotCount]*textureInfo {
	x := &source.Extensions
	f.Transmission = fraction(&x.Transmission.TransmissionFactor)
	f.Thickness, f.AttenuationDistance = max(x.Volume.ThicknessFactor, 0), max(x.Volume.AttenuationDistance, 0)
	f.AttenuationColor = color(x.Volume.AttenuationColor).Vec3()

	const mirrorIOR = 1000 // In a file, 0 stands for an index without limit, which reflects everything.
	if f.IOR = valueOr(x.IOR.IOR, f.IOR); f.IOR == 0 {
		f.IOR = mirrorIOR
	}
	f.IOR = mgl32.Clamp(f.IOR, 1, mirrorIOR)

	f.Clearcoat, f.ClearcoatRoughness = fraction(&x.Clearcoat.ClearcoatFactor), fraction(&x.Clearcoat.ClearcoatRoughnessFactor)
	if normals := x.Clearcoat.ClearcoatNormalTexture; normals != nil {
		f.ClearcoatNormalScale = valueOr(normals.Scale, 1)
	}
	f.SpecularWeight = fraction(x.Specular.SpecularFactor)
	for i := range min(len(x.Specular.SpecularColorFactor), len(f.SpecularColor)) {
		f.SpecularColor[i] = max(x.Specular.SpecularColorFactor[i], 0) // It may exceed 1.
	}
	f.SheenColor, f.SheenRoughness = color(x.Sheen.SheenColorFactor[:]).Vec3(), fraction(&x.Sheen.SheenRoughnessFactor)

	return [model.ExtendedSlotCount]*textureInfo{
		model.TransmissionMap: x.Transmission.TransmissionTexture, model.ThicknessMap: x.Volume.ThicknessTexture,
		model.ClearcoatMap: x.Clearcoat.ClearcoatTexture, model.ClearcoatRoughnessMap: x.Clearcoat.ClearcoatRoughnessTexture,
		model.ClearcoatNormalMap: x.Clearcoat.ClearcoatNormalTexture,
		model.SpecularColorMap:   x.Specular.SpecularColorTexture, model.SpecularWeightMap: x.Specular.SpecularTexture,
		model.SheenColorMap: x.Sheen.SheenColorTexture, model.SheenRoughnessMap: x.Sheen.SheenRoughnessTexture,
	}
}
