package gltf

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
)

// newPainted returns a quad with normals and coordinates, whose material has the given members.
func newPainted(members string) *fixture {
	f, p := newQuad()
	p["material"] = 0
	p["attributes"].(object)["NORMAL"] = f.floats("VEC3", 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 0)
	p["attributes"].(object)["TEXCOORD_0"] = f.floats("VEC2", 0, 1, 1, 1, 1, 0, 0, 0)
	p["attributes"].(object)["COLOR_0"] = 0
	return f.set(`"materials": [{` + members + `}], "images": [{"uri": "data:image/png;base64,VA=="}, {"uri": "data:,W"}],
		"textures": [{"source": 0, "sampler": 0}, {"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}],
		"samplers": [{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}]`)
}

const everything = `"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
	"emissiveTexture": {"index": 1}, "normalTexture": {"index": 0, "scale": 2},
	"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_unlit": {}},
	"pbrMetallicRoughness": {"baseColorFactor": [2, 0.5, 0, 1], "roughnessFactor": 0.5, "metallicRoughnessTexture": {"index": 0},
		"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [1, 2], "scale": [3, 4], "rotation": 5, "texCoord": 1}}}}`

func TestMaterial(t *testing.T) {
	m := load(t, newPainted(everything).glb())
	got := m.Materials[0]
	assert.Equal(t, model.Map{
		UVSet: 1, Offset: mgl32.Vec2{1, 2}, Scale: mgl32.Vec2{3, 4}, Rotation: 5, WrapU: model.Clamp, WrapV: model.Mirror, Nearest: true, NoMipmaps: true,
	}, got.Maps[model.DiffuseMap])
	assert.Equal(t, mgl32.Vec4{1, 0.5, 0, 1}, got.Diffuse)
	assert.Equal(t, mgl32.Vec3{4, 2, 0}, got.Emission)
	assert.Equal(t, []float32{1, 0.5, 2, 0.25}, []float32{got.Metallic, got.Roughness, got.NormalScale, got.Cutoff})
	assert.True(t, got.Alpha == model.Mask && got.DoubleSided && got.Unlit)
	assert.True(t, got.IsData(model.SpecularMap) && !got.IsData(model.DiffuseMap), "one image in both roles")
	require.Len(t, m.Images, 2)
	assert.Equal(t, "W", string(m.Images[got.Maps[model.EmissionMap].Image].Data))
	assert.Equal(t, model.Vertex{
		Position: mgl32.Vec3{0, 1, 0}, Normal: mgl32.Vec3{0, 0, 1}, Color: mgl32.Vec4{0, 1, 0, 1}, Tangent: [4]int16{32767, 0, 0, 32767},
	}, m.Meshes[0].Vertices[3])
}

func TestBlinnPhongApproximation(t *testing.T) {
	of := func(members string) model.Material { return load(t, newPainted(members).glb()).Materials[0] }
	gold := of(`"pbrMetallicRoughness": {"baseColorFactor": [1, 0.8, 0, 1], "roughnessFactor": 0}`)
	paint := of(`"pbrMetallicRoughness": {"baseColorFactor": [1, 0.8, 0, 1], "roughnessFactor": 0.5, "metallicFactor": 0}`)
	old := of(`"extensions": {"KHR_materials_pbrSpecularGlossiness": {"specularFactor": [0, 1, 0], "glossinessFactor": 0.5}}`)
	assertNear(t, mgl32.Vec3{1, 0.8, 0}, gold.Specular)
	assertNear(t, mgl32.Vec3{0.04, 0.04, 0.04}, paint.Specular)
	assertNear(t, mgl32.Vec3{0, 1, 0}, old.Specular)
	assert.Equal(t, []float32{1024, 30, 30}, []float32{gold.Shininess, paint.Shininess, old.Shininess})
	assert.False(t, old.MetalRough)
}

func TestSpecularMapsOfAssimp5And6Agree(t *testing.T) {
	of := func(extension string) model.Material {
		f := newPainted(`"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "roughnessFactor": 0.25}, "extensions": {` + extension + "}")
		return must(ReadConverted("a.fbx", f.glb(), nil, nil)).Materials[0]
	}
	six := of(`"KHR_materials_specular": {"specularColorFactor": [1, 0.5, 0], "specularTexture": {"index": 1}}`)
	assert.Equal(t, 1, six.Maps[model.SpecularMap].Image)
	assert.Equal(t, six, of(`"KHR_materials_pbrSpecularGlossiness": {"specularFactor": [1, 0.5, 0], "glossinessFactor": 0.75,
		"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}`))
}

func TestTwoMaterialsShareOneMesh(t *testing.T) {
	f, p := newQuad()
	f.doc["meshes"] = []object{{"primitives": []object{p, {"attributes": p["attributes"], "indices": p["indices"], "material": 0}}}}
	m := load(t, f.set(`"materials": [{}]`).glb())
	assert.Equal(t, []model.Part{{}, {Material: 1}}, m.Parts)
}

func TestURIs(t *testing.T) {
	files := []string{"a b.png", "space", "a%20b.png", "literal", "100%.png", "percent", "c%20d.png", "raw", "maps/é.png", "accent"}
	for uri, want := range map[string]string{
		"a b.png": "space", "a%20b.png": "space", "a%2520b.png": "literal", "100%.png": "percent", "c%20d.png": "raw",
		`maps\é.png`: "accent", "./maps/%C3%A9.png": "accent", `C:\My Art\a b.png`: "space", "file:///art/a%20b.png": "space",
		"gone\n.png": "", "../gone.png": "", "https://models.invalid/gone.png": "", "data:image/png;base64,!": "",
	} {
		f := newPainted(`"emissiveTexture": {"index": 0}`)
		f.doc["images"] = []object{{"uri": uri}}
		m := load(t, f.glb(), files...)
		assert.Equal(t, want, string(m.Images[0].Data), uri)
		assert.Equal(t, want == "", len(m.Warnings) == 1 && m.Images[0].Data == nil, uri)
	}
	f, _ := newQuad()
	_, err := Read("a", bytes.NewReader(f.text("https://models.invalid/a.bin")), beside())
	assert.ErrorContains(t, err, "nothing is fetched from the network")
}
