package steptest

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
)

const orbitScene = `{"format": "cairn-scene", "version": 1, "entities": [{"name": "Moon", "position": [5, 1, 0], "components": {"orbit": {}}}]}`

// The engine's own tests cover the later steps.
func TestAnOrbitIsSavedTheSameAtAnyMoment(t *testing.T) {
	for _, step := range []string{"07-deferred", "08-culling"} {
		t.Run(step, func(t *testing.T) {
			folder, scene := writeScene(t, orbitScene)
			saveAfter := func(frames string) string {
				path := filepath.Join(folder, frames+".json")
				start(t, step, nil, "-headless", "-ui=false", "-size", "16x9", "-off", "shadows", "-frames", frames, "-scene", scene, "-save", path).result()
				assert.Equal(t, [3]float32{5, 1, 0}, entitiesOf(t, path)[0].Position)
				return textOf(t, path)
			}
			assert.Equal(t, saveAfter("2"), saveAfter("4"))
		})
	}
}
