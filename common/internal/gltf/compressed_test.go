package gltf

import (
	"bytes"
	"encoding/base64"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMeshoptViewReadsAsItsPlainTwin(t *testing.T) {
	for _, extension := range []string{"EXT_meshopt_compression", "KHR_meshopt_compression"} {
		f, _ := newQuad()
		want := load(t, f.glb())

		// These are the quad's indices as differences. The view itself names a buffer that is not there.
		packed := f.views[f.view([]byte{0xd1, 0, 4, 4, 6, 8, 4, 0, 0, 0, 0})]
		packed["mode"], packed["count"], packed["byteStride"] = "INDICES", 6, 2
		f.views[1] = object{"buffer": 1, "byteLength": 12, "extensions": object{extension: packed}}
		f.accessors[1]["componentType"] = unsignedShort
		f.doc["extensionsRequired"] = []string{extension}
		assert.Equal(t, want, load(t, f.glb()))

		packed["count"] = 4_000_000_000
		_, err := Read("a", bytes.NewReader(f.glb()), nil)
		assert.ErrorContains(t, err, "the limit for files of its size")
	}
}

// dracoRig is the mesh of newRig as Draco 1.5 compresses it: positions, joints, and weights as bytes.
const dracoRig = "RFJBQ08CAgEAAAACBAEAAQIAAgMBAwAJAwAABAIEAAEEAgQAAgIBAQABAQADAwEwARADADSCiAQAAAAA/z8AAAABAQADAwEwARADAByCGAAAAAAAAGMAAAAA" +
	"AQEACQMBMBcBEAMAKIIBepcAAAAAAAAA/wAAAAAAAAAAAAAAAAAAAAAAgD8O"

// addDraco gives the primitive of newRig its compressed form, and returns the primitive.
func addDraco(f *fixture) object {
	p := f.doc["meshes"].([]object)[0]["primitives"].([]object)[0]
	p["extensions"] = object{"KHR_draco_mesh_compression": object{
		"bufferView": f.view(must(base64.StdEncoding.DecodeString(dracoRig))),
		"attributes": object{"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2},
	}}
	return p
}

func TestDracoKeepsSkinAndMorphTargets(t *testing.T) {
	if _, err := exec.LookPath("draco_encoder"); err != nil {
		t.Skip("draco_encoder is not installed")
	}
	f := newRig()
	want := load(t, f.glb())
	p := addDraco(f)
	p["indices"] = f.add("SCALAR", unsignedShort, 6, nil)
	p["attributes"] = object{
		"POSITION": f.add("VEC3", float, 4, nil), "JOINTS_0": f.add("VEC4", unsignedByte, 4, nil), "WEIGHTS_0": f.add("VEC4", unsignedByte, 4, nil),
	}
	got := load(t, f.set(`"extensionsRequired": ["KHR_draco_mesh_compression"]`).glb())
	assert.Empty(t, got.Warnings)
	assert.Equal(t, drawn(want), drawn(got))
	assert.Equal(t, want.Meshes[0].Targets, got.Meshes[0].Targets)
	require.Len(t, got.Meshes[0].Influences, len(want.Meshes[0].Influences))
	for i, influence := range want.Meshes[0].Influences {
		assert.Equal(t, influence.Joints, got.Meshes[0].Influences[i].Joints)
		assert.InDeltaSlice(t, influence.Weights[:], got.Meshes[0].Influences[i].Weights[:], 1e-6)
	}
}

func TestDracoWithAFallbackNeedsNoProgram(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	f := newRig()
	addDraco(f)
	assert.Equal(t, load(t, newRig().glb()), load(t, f.glb()))
}

func TestWhatAMaterialLosesIsAWarning(t *testing.T) {
	for want, f := range map[string]*fixture{
		`the extension "KHR_materials_clearcoat" is ignored`: newPainted("").set(`"extensionsRequired": ["KHR_materials_clearcoat"]`),
		"occlusion maps are skipped":                         newPainted(`"occlusionTexture": {"index": 0}`),
		"textures are skipped; " + ktx2Advice: newPainted(`"emissiveTexture": {"index": 0}`).
			set(`"textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}]`),
	} {
		assert.Equal(t, []string{"a.gltf: " + want}, load(t, f.glb()).Warnings)
	}
}
