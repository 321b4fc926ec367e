package steptest

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHelloNeedsNoCompilerAndNoEditor(t *testing.T) {
	source, err := os.ReadFile(checkout.Abs("examples/hello/main.go"))
	require.NoError(t, err)
	assert.LessOrEqual(t, bytes.Count(source, []byte("\n")), 40)

	require.NoError(t, build(binDir, "./examples/hello"))
	p := start(t, "hello", []string{"PATH="}, "-headless", "-validate", "-size", goldenSize, "-frames", "3")
	_, stats := p.result()
	assert.Empty(t, p.said())
	assert.Equal(t, 1, stats.Lights)
	assert.Positive(t, stats.Triangles)
}

func TestTheEngineWithNoFeaturesDrawsStep08(t *testing.T) {
	require.NoError(t, build(binDir, "./internal/test/steptest/testdata/bare"))
	shot, _ := start(t, "bare", []string{"CAIRN_STRICT=1", "PATH="}, "-headless", "-validate", "-size", goldenSize, "-frames", goldenFrames).result()
	mean, worst := difference(golden(t, "08-culling"), shot)
	assert.Less(t, mean, maxMeanError)
	assert.Less(t, worst, float64(maxWorstError))
}
