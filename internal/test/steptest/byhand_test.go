package steptest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// openByHand opens a scene of some entities beside some files, given as pairs of name and text.
// It returns what the step said, what it saved, and how many instances it had.
func openByHand(t *testing.T, step, entities string, files ...string) (said, saved string, instances int) {
	folder, path := writeScene(t, `{"format": "cairn-scene", "version": 1, "entities": [`+entities+`]}`)
	for i := 0; i < len(files); i += 2 {
		require.NoError(t, os.WriteFile(filepath.Join(folder, files[i]), []byte(files[i+1]), 0o600))
	}
	p := start(t, step, nil, "-headless", "-ui=false", "-frames", "2", "-size", "32x18", "-scene", path, "-save", path)
	_, stats := p.result()
	return p.said(), textOf(t, path), stats.Instances
}

func TestOnlyNamesThatNoStepKnowsAreReported(t *testing.T) {
	_, newest, _ := openByHand(t, newestStep(), `{"name": "A", "postion": [1, 0, 0], "components": {
		"look": {}, "model": {"file": {"path": "gone.obj"}}, "directional_light": {}, "point_light": {}, "spot_light": {},
		"camera": {}, "rock": {}, "spin": {}, "orbit": {}}}`)
	firstAndNewest(t, firstEditor, func(t *testing.T, step string) {
		_, path := writeScene(t, newest)
		p := start(t, step, nil, "-headless", "-ui=false", "-frames", "1", "-size", "32x18", "-scene", path)
		p.result()
		assert.Equal(t, 1, strings.Count(p.said(), "unknown"), p.said())
		assert.Contains(t, p.said(), `did you mean "position"?`)
	})
}

func TestAPathIsEnoughForAMesh(t *testing.T) {
	firstAndNewest(t, firstEditor, func(t *testing.T, step string) {
		said, _, instances := openByHand(t, step, `{"components": {"look": {"mesh": {"path": "Quad.OBJ"}}}},
			{"components": {"look": {"mesh": {"path": "builtin:Cube.obj"}}}},
			{"components": {"look": {"mesh": {"path": "quad.obj", "key": "W\ufffdrfel/"}}}}`,
			"quad.obj", "o W\xfcrfel\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
		assert.Empty(t, said)
		assert.Equal(t, 3, instances)
	})
}

func TestBadLightsAreReportedByEntity(t *testing.T) {
	firstAndNewest(t, firstEditor, func(t *testing.T, step string) {
		said, saved, _ := openByHand(t, step, `
			{"name": "White", "components": {"point_light": {"constant": 0, "linear": 0, "quadratic": 0}}},
			{"name": "Black", "components": {"directional_light": {"intensity": -50}}},
			{"name": "Cone", "components": {"spot_light": {"inner_cone": 50}}},
			{"name": "Imported", "components": {"spot_light": {"range": 1e5, "constant": 0, "inner_cone": 90, "outer_cone": 90},
				"camera": {"field_of_view": 175, "near": 0.0001, "far": 1e7}}}`)
		assert.Contains(t, said, `one of constant, linear and quadratic (in the point_light of "White")`)
		assert.Contains(t, said, `"intensity": -50 is below the minimum, 0 (in the directional_light of "Black")`)
		assert.Contains(t, said, `wider than outer_cone (in the spot_light of "Cone")`)
		assert.NotContains(t, said, "Imported")
		assert.Contains(t, saved, `"intensity": -50`)
	})
}
