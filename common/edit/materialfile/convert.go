package materialfile

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/model"
)

// The names in a file, in the order of model.AlphaMode and model.Wrap.
var (
	alphaNames = []string{"opaque", "mask", "blend"}
	wrapNames  = []string{"repeat", "mirror", "clamp"}
)

// largest keeps the products in a shader finite.
const largest = 10000

// Pictures returns the material's pictures. The Image of each map of [Values.Material] is an index into them.
func (v *Values) Pictures() [model.SlotCount + 1]asset.Ref {
	m := &v.Maps
	return [...]asset.Ref{model.DiffuseMap: m.Color, model.SpecularMap: m.MetalRoughness, model.EmissionMap: m.Emission, model.NormalMap: m.Normal, occlusionIndex: m.Occlusion}
}

const occlusionIndex = int(model.SlotCount)

// Material returns what a glTF file with the same values is imported as. Numbers are clamped to their ranges.
func (v *Values) Material(name string) model.Material {
	m := model.DefaultMaterial()
	m.Name, m.Key, m.Diffuse = name, "", clampColor(v.Color, 1).Vec4(fraction(v.Opacity))
	m.Emission = clampColor(v.Emission, largest).Mul(mgl32.Clamp(v.EmissionStrength, 0, largest))
	m.Cutoff, m.DoubleSided, m.Unlit, m.NormalScale = v.Cutoff, v.TwoSided, v.Unlit, mgl32.Clamp(v.Maps.NormalStrength, -largest, largest)
	m.SetMetalRough(fraction(v.Metal), fraction(v.Roughness), v.Maps.MetalRoughness.File != 0)
	if mode := slices.Index(alphaNames, strings.ToLower(v.Alpha)); mode >= 0 {
		m.Alpha = model.AlphaMode(mode)
	} else if v.Opacity < 1 {
		m.Alpha = model.Blend
	}
	for slot := range m.Maps {
		m.Maps[slot] = v.mapOf(slot)
	}

	l := &v.Layers
	m.Extended = model.NewExtended()
	m.Extended.Factors = model.Factors{
		Clearcoat: fraction(l.Clearcoat), ClearcoatRoughness: fraction(l.ClearcoatRoughness), ClearcoatNormalScale: 1,
		SheenColor: clampColor(l.SheenColor, 1), SheenRoughness: fraction(l.SheenRoughness),
		SpecularWeight: fraction(l.Specular), SpecularColor: clampColor(l.SpecularColor, largest),
		Transmission: fraction(l.Transmission), IOR: mgl32.Clamp(l.IOR, 1, largest), Thickness: mgl32.Clamp(l.Thickness, 0, largest),
		AttenuationColor: clampColor(l.AttenuationColor, 1), AttenuationDistance: max(l.AttenuationDistance, 0),
		OcclusionStrength: fraction(v.Maps.OcclusionStrength),
	}
	m.Extended.Maps[model.OcclusionMap] = v.mapOf(occlusionIndex)
	return m
}

// mapOf returns the map for one of the [Values.Pictures].
func (v *Values) mapOf(index int) model.Map {
	wrap := model.Wrap(max(slices.Index(wrapNames, strings.ToLower(v.Maps.Wrap)), 0))
	m := model.Map{
		Image: index, Scale: v.Maps.Tiling, Offset: v.Maps.Offset, Rotation: mgl32.DegToRad(v.Maps.Rotation),
		WrapU: wrap, WrapV: wrap, Nearest: v.Maps.Pixelated,
	}
	if index == occlusionIndex && v.Maps.OcclusionUV2 {
		m = model.Map{Image: index, UVSet: 1, Scale: mgl32.Vec2{1, 1}}
	}
	if v.Pictures()[index].File == 0 {
		m.Image = model.None
	}
	return m
}

func fraction(value float32) float32 { return mgl32.Clamp(value, 0, 1) }

func clampColor(color mgl32.Vec3, most float32) mgl32.Vec3 {
	for i := range color {
		color[i] = mgl32.Clamp(color[i], 0, most)
	}
	return color
}

// From returns the values that come nearest to an imported material, and names the parts that a file cannot hold.
func From(m *model.Material, pictures [model.SlotCount]asset.Ref, occlusion asset.Ref) (v Values, lost []string) {
	v, extended := Default(), m.Extended.Only(model.AllExtensions)
	v.Color, v.Opacity, v.Metal, v.Roughness = m.Diffuse.Vec3(), m.Diffuse.W(), m.Metallic, m.Roughness
	v.EmissionStrength = max(1, slices.Max(m.Emission[:]))
	v.Emission, v.Cutoff, v.TwoSided, v.Unlit = m.Emission.Mul(1/v.EmissionStrength), m.Cutoff, m.DoubleSided, m.Unlit
	if m.Alpha != model.Opaque || v.Opacity < 1 {
		v.Alpha = alphaNames[m.Alpha]
	}
	if !m.MetalRough {
		if pictures[model.SpecularMap].File != 0 {
			lost = append(lost, "the specular map")
		}
		v.Metal, v.Roughness, pictures[model.SpecularMap] = 0, model.RoughnessOf(m.Shininess), asset.Ref{}
	}

	t := &v.Maps
	t.Color, t.MetalRoughness, t.Emission, t.Normal = pictures[model.DiffuseMap], pictures[model.SpecularMap], pictures[model.EmissionMap], pictures[model.NormalMap]
	t.Occlusion, t.OcclusionUV2 = occlusion, extended.Maps[model.OcclusionMap].UVSet == 1
	t.NormalStrength, t.OcclusionStrength = m.NormalScale, extended.OcclusionStrength
	if !v.takePlacement(append(m.Maps[:], extended.Maps[model.OcclusionMap])) {
		lost = append(lost, "a separate placement for each map")
	}

	f := extended.Factors
	v.Layers = Layers{
		f.Clearcoat, f.ClearcoatRoughness, f.SheenColor, f.SheenRoughness, f.SpecularWeight, f.SpecularColor,
		f.Transmission, f.IOR, f.Thickness, f.AttenuationColor, f.AttenuationDistance,
	}
	if slices.ContainsFunc(extended.Maps[model.OcclusionMap+1:], func(m model.Map) bool { return m.Image != model.None }) {
		lost = append(lost, "the maps of the layers")
	}
	return v, lost
}

// takePlacement copies the placement of the first map that has a picture, and reports whether that suits them all.
func (v *Values) takePlacement(maps []model.Map) (suitsAll bool) {
	taken := false
	for i, picture := range v.Pictures() {
		if picture.File == 0 {
			continue
		}
		m, t := maps[i], &v.Maps
		if !taken {
			t.Tiling, t.Offset, t.Rotation, t.Wrap, t.Pixelated = m.Scale, m.Offset, mgl32.RadToDeg(m.Rotation), wrapNames[m.WrapU], m.Nearest
			taken = true
		}
		own := v.mapOf(i)
		if own.UVSet != m.UVSet || own.Scale != m.Scale || own.Offset != m.Offset || own.WrapU != m.WrapU || own.WrapV != m.WrapV ||
			mgl32.Abs(own.Rotation-m.Rotation) > 1e-4 {
			return false
		}
	}
	return true
}
