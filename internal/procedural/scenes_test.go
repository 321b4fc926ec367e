package procedural

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/importer"
)

func TestScenesHaveTheirCountsAndNameOnlyWhatTheirModelsHold(t *testing.T) {
	for name, want := range map[string]struct{ meshes, materials, objects, triangles int }{
		"variety":    {20 + 1, 2, 100 + 1, 100*320 + 12}, // The floor is one more mesh and object.
		"variety400": {2 + 1, 2, 100 + 1, 100*320 + 12},
		"dense":      {1 + 1, 1, 20 + 1, 20*81_920 + 12},
		"indoor":     {105, 25, 105, 262_000},
	} {
		folder := t.TempDir()
		require.NoError(t, WriteScene(folder, name, 200))
		m, err := importer.Open(filepath.Join(folder, name+"-placed.glb"))
		require.NoError(t, err)
		assert.Empty(t, m.Warnings, name)
		assert.Equal(t, []int{want.meshes, want.materials, want.objects}, []int{len(m.Meshes), len(m.Materials), len(m.Parts)}, name)

		type ref struct{ Key string }
		var file struct {
			Entities []struct {
				Components struct {
					Look struct {
						Mesh     ref
						Material struct{ Base ref }
					}
				}
			}
		}
		text, err := os.ReadFile(filepath.Join(folder, name+".json"))
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(text, &file))
		require.Len(t, file.Entities, 1+want.objects, "The sun comes first.")
		triangles := 0
		for i, part := range m.Parts {
			look := file.Entities[1+i].Components.Look
			assert.Equal(t, m.Meshes[part.Mesh].Key, look.Mesh.Key)
			assert.Equal(t, m.Materials[part.Material].Key, look.Material.Base.Key)
			triangles += len(m.Meshes[part.Mesh].Indices) / 3
		}
		assert.InEpsilon(t, want.triangles, triangles, 0.002, name)
	}
	assert.Error(t, WriteScene(t.TempDir(), "outdoor", 1))
}

// By Euler's formula, a closed surface of F triangles with no seam has F/2 + 2 vertices.
func TestABoulderIsClosedAndFacesOutwards(t *testing.T) {
	var s scene
	m := wavyBoulder(2, 7)
	for _, f := range m {
		assert.Positive(t, f.areaNormal().Dot(f.center()))
	}
	s.addMesh("boulder", m, sceneMaterial{})
	assert.Equal(t, 320/2+2, s.accessors[len(s.accessors)-1]["count"])
}
