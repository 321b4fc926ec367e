package modelfile

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAModelInMapCoordinatesGetsAWarning(t *testing.T) {
	if _, err := exec.LookPath("assimp"); err != nil {
		t.Skip(err)
	}
	const ply = "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\nproperty double y\nproperty double z\n" +
		"element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 %[1]d.1\n1 0 %[1]d.2\n0 1 %[1]d.3\n3 0 1 2\n"
	for distance, far := range map[int]bool{500: false, 5_000_000: true} {
		m, err := Decode("a.ply", strings.NewReader(fmt.Sprintf(ply, distance)), nil)
		require.NoError(t, err)
		assert.Equal(t, far, strings.Contains(fmt.Sprint(m.Warnings), "a.ply: the model is too far from the origin"), distance)
	}
}
