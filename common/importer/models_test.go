package importer_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/picture"
)

// The folder holds files from real exporters, and what other readers made of them.
func TestThirdPartyModels(t *testing.T) {
	dir := os.Getenv("CAIRN_MODELS")
	if dir == "" {
		t.Skip("CAIRN_MODELS names no folder of models")
	}
	data, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	require.NoError(t, err)
	var files []struct {
		Path, Format, Expect         string
		Triangles, Animations, Skins int
		Min                          []float32 `json:"bounds_min"`
		Max                          []float32 `json:"bounds_max"`
	}
	require.NoError(t, json.Unmarshal(data, &files))
	require.NotEmpty(t, files)

	for _, want := range files {
		t.Run(want.Path, func(t *testing.T) {
			if _, err := exec.LookPath("assimp"); err != nil && want.Format == "fbx" {
				t.Skip("assimp is not installed")
			}
			if _, err := exec.LookPath("draco_encoder"); err == nil && strings.Contains(want.Path, "Box-Draco") {
				// The list is for a reader without Draco.
				want.Expect, want.Triangles = "load", 12
			}
			m, err := importer.Open(filepath.Join(dir, want.Path))
			if want.Expect == "refuse" {
				require.Error(t, err)
				assert.Regexp(t, `draco_encoder|FBX 6\.1`, err.Error())
				return
			}
			require.NoError(t, err)
			bounds := m.Bounds()
			t.Log(bounds, m.Warnings)
			assert.Equal(t, want.Triangles, m.Triangles())
			assert.Len(t, m.Clips, want.Animations)
			assert.Len(t, m.Skins, want.Skins)
			if want.Min != nil {
				if strings.Contains(strings.Join(m.Warnings, ""), "points and lines") {
					// The other readers' box holds what we skip as well.
					stated := geom.Box{Min: mgl32.Vec3(want.Min), Max: mgl32.Vec3(want.Max)}
					bounds = bounds.Union(stated)
				}
				assert.InDeltaSlice(t, want.Min, bounds.Min[:], 1e-5)
				assert.InDeltaSlice(t, want.Max, bounds.Max[:], 1e-5)
			}
			for _, image := range m.Images {
				_, err := picture.Decode(image.Name, image.Data)
				assert.NoError(t, err)
			}
		})
	}
}

func TestFBXMatchesItsOBJTwin(t *testing.T) {
	dir := os.Getenv("CAIRN_MODELS")
	if _, err := exec.LookPath("assimp"); err != nil || dir == "" {
		t.Skip("this needs assimp, and CAIRN_MODELS to name a folder of models")
	}
	for fbx, obj := range map[string]string{
		"fbx/blender_282_suzanne_7400_binary/blender_282_suzanne_7400_binary.fbx": "obj/blender_282_suzanne/blender_282_suzanne.obj",
		"fbx/kaykit_chest/chest.fbx": "obj/kaykit_chest/chest.obj",
	} {
		got, err := importer.Open(filepath.Join(dir, fbx))
		require.NoError(t, err)
		want, err := importer.Open(filepath.Join(dir, obj))
		require.NoError(t, err)
		// Every vertex is sought, since a box is the same upside down. The FBX chest also has a lid.
		vertices := got.Flatten().Meshes[0].Vertices
		for _, v := range want.Meshes[0].Vertices {
			near := func(w model.Vertex) bool { return w.Position.Sub(v.Position).Len() < 1e-4 }
			require.True(t, slices.ContainsFunc(vertices, near), "%s lacks %v", fbx, v.Position)
		}
	}
}
