package gltf

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/model"
)

var alphaModes = map[string]model.AlphaMode{"MASK": model.Mask, "BLEND": model.Blend}

// material returns the index in the model of a material, adding it if it is new.
func (c *converter) material(r reference) (int, error) {
	if index, ok := c.materials[r]; ok {
		return index, nil
	}
	m := model.DefaultMaterial()
	if r.given {
		source, err := item(c.doc.Materials, "material", r.index)
		if err != nil {
			return 0, err
		}
		m.Name, m.Key = string(source.Name), source.Name.or("material", r.index)
		if err := c.fillMaterial(&m, source); err != nil {
			return 0, fmt.Errorf("material %d: %w", r.index, err)
		}
	}
	c.materials[r] = len(c.out.Materials)
	c.out.Materials = append(c.out.Materials, m)
	return c.materials[r], nil
}

func (c *converter) fillMaterial(m *model.Material, source *material) error {
	m.Alpha, m.Cutoff = alphaModes[source.AlphaMode], valueOr(source.AlphaCutoff, m.Cutoff)
	m.DoubleSided, m.Unlit = source.DoubleSided, source.Extensions.Unlit != nil
	m.Emission = color(source.EmissiveFactor[:]).Vec3().Mul(max(valueOr(source.Extensions.Emissive.EmissiveStrength, 1), 0))
	if source.NormalTexture != nil {
		m.NormalScale = valueOr(source.NormalTexture.Scale, 1)
	}
	maps := [model.SlotCount]*textureInfo{model.EmissionMap: source.EmissiveTexture, model.NormalMap: source.NormalTexture}

	// A converter writes both kinds, and drops the factor that dims the specular
	// colour. So its second kind is the better guess only where it has a map.
	metal, gloss := &source.PBRMetallicRoughness, source.Extensions.Glossiness
	if c.converted && gloss == nil {
		gloss = source.Extensions.Specular.asGlossiness(metal)
	}
	if gloss != nil && (!c.converted || gloss.SpecularGlossinessTexture != nil) {
		m.Diffuse, m.Specular = color(gloss.DiffuseFactor), color(gloss.SpecularFactor).Vec3()
		m.Shininess = model.ShininessOf(1 - fraction(gloss.GlossinessFactor))
		maps[model.DiffuseMap], maps[model.SpecularMap] = gloss.DiffuseTexture, gloss.SpecularGlossinessTexture
	} else {
		m.Diffuse = color(metal.BaseColorFactor)
		m.SetMetalRough(fraction(metal.MetallicFactor), fraction(metal.RoughnessFactor), metal.MetallicRoughnessTexture != nil)
		maps[model.DiffuseMap], maps[model.SpecularMap] = metal.BaseColorTexture, metal.MetallicRoughnessTexture
	}
	for slot, info := range maps {
		if err := c.fillMap(&m.Maps[slot], info); err != nil {
			return err
		}
	}
	if c.converted {
		repair(m, color(metal.BaseColorFactor).W())
	}
	return nil
}

// asGlossiness returns the material in the form that Assimp 5 gives it.
func (s *specular) asGlossiness(metal *metallicRoughness) *specularGlossiness {
	glossiness := 1 - fraction(metal.RoughnessFactor)
	return &specularGlossiness{
		DiffuseFactor: metal.BaseColorFactor, SpecularFactor: s.SpecularColorFactor, GlossinessFactor: &glossiness,
		DiffuseTexture: metal.BaseColorTexture, SpecularGlossinessTexture: cmp.Or(s.SpecularColorTexture, s.SpecularTexture),
	}
}

// repair undoes what older formats say by accident.
func repair(m *model.Material, opacity float32) {
	if m.Diffuse[3] = opacity; opacity == 0 { // exporters disagree on which way transparency counts
		m.Diffuse[3], m.Alpha = 1, model.Opaque
	}
	// There, a map replaces its colour, which is often left black.
	white := mgl32.Vec3{1, 1, 1}
	if m.Maps[model.DiffuseMap].Image != model.None && m.Diffuse.Vec3() == (mgl32.Vec3{}) {
		m.Diffuse = white.Vec4(m.Diffuse[3])
	}
	if m.Maps[model.EmissionMap].Image != model.None && m.Emission == (mgl32.Vec3{}) {
		m.Emission = white
	}
}

// color clamps the channels that are given to their range. The rest are 1.
func color(channels []float32) mgl32.Vec4 {
	c := mgl32.Vec4{1, 1, 1, 1}
	for i := range min(len(channels), len(c)) {
		c[i] = mgl32.Clamp(channels[i], 0, 1)
	}
	return c
}

// fraction clamps a factor whose default is 1.
func fraction(factor *float32) float32 { return mgl32.Clamp(valueOr(factor, 1), 0, 1) }
