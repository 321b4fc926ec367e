package importer_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/importer"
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
		Path, Format, Expect string
		Triangles            int
		Min                  []float32 `json:"bounds_min"`
		Max                  []float32 `json:"bounds_max"`
	}
	require.NoError(t, json.Unmarshal(data, &files))

	tried := 0
	for _, want := range files {
		if want.Format != "obj" {
			continue
		}
		tried++
		t.Run(want.Path, func(t *testing.T) {
			m, err := importer.Open(filepath.Join(dir, want.Path))
			if want.Expect == "refuse" {
				require.Error(t, err)
				return
			}
			require.NoError(t, err)
			t.Log(m.Warnings)
			bounds := m.Bounds()
			assert.Equal(t, want.Triangles, m.Triangles())
			assert.InDeltaSlice(t, want.Min, bounds.Min[:], 1e-5)
			assert.InDeltaSlice(t, want.Max, bounds.Max[:], 1e-5)
			for _, image := range m.Images {
				_, err := picture.Decode(image.Name, image.Data)
				assert.NoError(t, err)
			}
		})
	}
	assert.Positive(t, tried)
}
