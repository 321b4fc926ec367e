package steptest

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The newest step has all that the earlier ones have, so it stands for them. It is slow
// to start, so unless the full tests are asked for, the first that opens scenes stands for it.
func TestRealModelsRenderSilently(t *testing.T) {
	folder := os.Getenv("CAIRN_MODELS")
	if folder == "" {
		t.Skip("CAIRN_MODELS is not set")
	}
	text, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	require.NoError(t, err)
	var models []struct {
		Path, Expect string
		Triangles    int
	}
	require.NoError(t, json.Unmarshal(text, &models))

	step := stepName(firstEditor)
	if full {
		step = newestStep()
	}
	_, empty := writeScene(t, bareScene)
	run := func(t *testing.T, path string) *process {
		args := bare(step, "-headless", "-validate", "-frames", "1", "-size", "96x54", "-scene", empty, "-model", path)
		if step >= "15" { // Levels are still made, and every triangle is drawn and counted.
			args = append(args, "-off", "lod")
		}
		return start(t, step, nil, args...)
	}
	_, withTriangle := run(t, writeFile(t, "one.obj", triangle)).result()
	for _, m := range models {
		t.Run(m.Path, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath("draco_encoder"); err == nil && strings.Contains(m.Path, "Box-Draco") {
				// The list is for a reader without Draco.
				m.Expect, m.Triangles = "load", 12
			}
			p := run(t, filepath.Join(folder, m.Path))
			if m.Expect == "refuse" {
				assert.Equal(t, 1, p.exitCode())
				assert.Equal(t, 1, strings.Count(p.said(), "\n"), p.said())
				return
			}
			_, stats := p.result()
			assert.Equal(t, m.Triangles, stats.Triangles-withTriangle.Triangles+1)
			for line := range strings.Lines(p.said()) {
				assert.True(t, strings.HasPrefix(line, "warning: "), line)
			}
		})
	}
}
