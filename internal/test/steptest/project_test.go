package steptest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/course/starter"
)

// Step 04 is the first whose shaders include GLSL from common/.
func TestAProjectReloadsItsShaders(t *testing.T) {
	skipUnlessFull(t)
	d := newDesktop(t)
	step, err := checkout.Step("04")
	require.NoError(t, err)
	p := starter.Project{Dir: filepath.Join(t.TempDir(), "My Game"), Origin: starter.Origin{Course: checkout}, Step: step}
	require.NoError(t, p.Create())
	cmd := exec.Command("go", "build")
	cmd.Dir, cmd.Env = p.Dir, append(os.Environ(), "GOPROXY=off")
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)

	a := d.open(t, filepath.Join(p.Dir, "my-game"), "-validate")
	path := filepath.Join(p.Dir, "shaders", "mesh.frag")
	original, err := os.ReadFile(path)
	require.NoError(t, err)
	edited := strings.TrimSuffix(string(original), "}\n") + "outColor = vec4(1, 0, 1, 1);\n}\n"
	require.NoError(t, os.WriteFile(path, []byte(edited), 0o600))
	a.awaitOutput("reloaded shaders: ")
	a.act("sleep 0")
	a.close()
	shot, _ := a.result()
	assert.Equal(t, []byte{255, 0, 255}, shot.Pix[shot.PixOffset(80, 80):][:3])
}
