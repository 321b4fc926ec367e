package gltf

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
)

const everyExtension = `"emissiveTexture": {"index": 0},
	"occlusionTexture": {"index": 1, "texCoord": 1, "strength": 0.5, "extensions": {"KHR_texture_transform": {"offset": [1, 2]}}},
	"extensions": {
		"KHR_materials_transmission": {"transmissionFactor": 7, "transmissionTexture": {"index": 0}},
		"KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 3, "attenuationColor": [1, 0.5, 0], "thicknessTexture": {"index": 0}},
		"KHR_materials_ior": {"ior": 1.25},
		"KHR_materials_clearcoat": {"clearcoatFactor": 0.75, "clearcoatRoughnessFactor": 0.25, "clearcoatTexture": {"index": 0},
			"clearcoatRoughnessTexture": {"index": 0}, "clearcoatNormalTexture": {"index": 0, "scale": 4}},
		"KHR_materials_specular": {"specularFactor": 0.125, "specularColorFactor": [5, -1, 1], "specularTexture": {"index": 0}, "specularColorTexture": {"index": 0}},
		"KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 0.375, "sheenColorTexture": {"index": 0}, "sheenRoughnessTexture": {"index": 0}}}`

func TestExtensions(t *testing.T) {
	m := load(t, newPainted(everyExtension).glb())
	got := m.Materials[0].Extended
	require.NotNil(t, got)
	assert.Equal(t, model.Factors{
		Transmission: 1, Thickness: 2, AttenuationDistance: 3, AttenuationColor: mgl32.Vec3{1, 0.5, 0}, IOR: 1.25,
		Clearcoat: 0.75, ClearcoatRoughness: 0.25, ClearcoatNormalScale: 4, SpecularWeight: 0.125, SpecularColor: mgl32.Vec3{5, 0, 1},
		SheenColor: mgl32.Vec3{0, 1, 0}, SheenRoughness: 0.375, OcclusionStrength: 0.5,
	}, got.Factors)
	assert.Equal(t, model.Map{Image: 1, UVSet: 1, Offset: mgl32.Vec2{1, 2}, Scale: mgl32.Vec2{1, 1}}, got.Maps[model.OcclusionMap])
	for slot := model.TransmissionMap; slot < model.ExtendedSlotCount; slot++ {
		assert.Equal(t, m.Materials[0].Maps[model.EmissionMap], got.Maps[slot], "slot %d", slot)
	}
	assert.Equal(t, got, got.Only(model.AllExtensions))
	assert.Equal(t, model.NewExtended(), got.Only(0))
	assert.Equal(t, []bool{false, true}, m.ImagesUnusedBy(model.Sheen))
	assert.Equal(t, []bool{false, false}, m.ImagesUnusedBy(model.Occlusion))
}

func TestExtensionsWithNoEffectAreLeftOut(t *testing.T) {
	m := load(t, newPainted(`"extensions": {"KHR_materials_ior": {}, "KHR_materials_specular": {}, "KHR_materials_sheen": {}}`).glb())
	assert.Nil(t, m.Materials[0].Extended)
}

func TestAFaultyExtendedMapIsOnlyAWarning(t *testing.T) {
	m := load(t, newPainted(`"extensions": {"KHR_materials_sheen": {"sheenRoughnessFactor": 1, "sheenColorTexture": {"index": 9}}}`).glb())
	assert.Equal(t, model.None, m.Materials[0].Extended.Maps[model.SheenColorMap].Image)
	require.Len(t, m.Warnings, 1)
	assert.Contains(t, m.Warnings[0], "texture 9")
}

func TestOnlyExtensionsThatAreNotShadedWarn(t *testing.T) {
	f := newPainted(everyExtension).set(`"extensionsUsed": ["KHR_materials_sheen"], "extensionsRequired": ["KHR_materials_ior", "KHR_materials_iridescence"]`)
	m := load(t, f.glb())
	assert.Len(t, m.WarningsFor(0), 4)
	assert.Len(t, m.WarningsFor(model.Occlusion|model.IOR), 2)
	assert.Equal(t, []string{`a.gltf: the extension "KHR_materials_iridescence" is ignored`}, m.WarningsFor(model.AllExtensions))
}
