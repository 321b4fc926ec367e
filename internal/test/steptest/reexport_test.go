package steptest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// twoTriangles returns a glTF file with some nodes. Its first mesh is red and its second green, under the names given.
func twoTriangles(nodes, firstMesh, secondMesh, firstMaterial string) string {
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": [%s],
		"meshes": [{"name": %q, "primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
			{"name": %q, "primitives": [{"attributes": {"POSITION": 0}, "material": 1}]}],
		"materials": [{"name": %q, "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}},
			{"name": "Green", "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0}}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}],
		"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}`,
		nodes, firstMesh, secondMesh, firstMaterial)
}

func TestASavedModelFollowsItsFile(t *testing.T) {
	const scene = `{"format": "cairn-scene", "version": 2, "settings": {"view": {"position": [0, 0.5, 3], "yaw": 0, "pitch": 0}}, "entities": [
		{"components": {"directional_light": {}}},
		{"id": 9, "name": "M", "components": {"model": {"file": {"path": "m.gltf"}, "stand": true}}},
		{"scale": [1, 2, 1], "override": {"of": 9, "part": "Table", "changes": {"look": {"glow": [0, 0, 0.5]}}}}]}`
	const table = `{"name": "Table", "mesh": 0}`
	exports := []string{
		twoTriangles(table+`, {"mesh": 1, "translation": [1, 0, 0]}`, "Square", "", "Red"),
		twoTriangles(`{"name": "Table", "mesh": 1}`, "Square", "Square.001", "Red"),
		twoTriangles(`{"mesh": 1, "translation": [-1, 1, 0]}, {"name": "Lamp", "mesh": 0, "translation": [2, 0, 0]}, `+table, "", "", "Crimson"),
	}
	firstAndNewest(t, firstEditor, func(t *testing.T, step string) {
		folder, fresh := writeScene(t, scene)
		saved := filepath.Join(folder, "saved.json")
		run := func(args ...string) *process {
			return start(t, step, nil, append(args, "-headless", "-ui=false", "-frames", "2", "-size", "64x36")...)
		}
		for i, export := range exports {
			require.NoError(t, os.WriteFile(filepath.Join(folder, "m.gltf"), []byte(export), 0o600))
			if i == 0 {
				run("-scene", fresh, "-save", saved).result()
				continue
			}
			want, _ := run("-scene", fresh).result()
			reopened := run("-scene", saved, "-save", saved)
			got, stats := reopened.result()
			assert.Empty(t, reopened.said())
			assert.Equal(t, strings.Count(export, `"mesh":`), stats.VisibleInstances)
			assert.Equal(t, want.Pix, got.Pix)
		}

		require.NoError(t, os.WriteFile(filepath.Join(folder, "m.gltf"), []byte(strings.Replace(exports[0], "Table", "Tables", 1)), 0o600))
		renamed := run("-scene", saved, "-save", saved)
		renamed.result()
		assert.Contains(t, renamed.said(), `m.gltf no longer has "Table" (it has "Tables")`)
		assert.Contains(t, textOf(t, saved), `"glow": [0, 0, 0.5]`)
	})
}
