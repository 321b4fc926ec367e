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

	"github.com/cairn/cairn/internal/base/fingerprint"
	"github.com/cairn/cairn/internal/course/starter"
	"github.com/cairn/cairn/internal/test/coursetest"
)

// newProject makes a project from a step, or the starter game for "", and returns its folder.
func newProject(t *testing.T, from string) string {
	p := starter.Project{Dir: filepath.Join(t.TempDir(), "My Game"), Origin: starter.Origin{Course: checkout}}
	if from != "" {
		var err error
		p.Step, err = checkout.Step(from)
		require.NoError(t, err)
	}
	require.NoError(t, p.Create())
	return p.Dir
}

// buildProject returns the path of the project's program.
func buildProject(t *testing.T, dir string, flags ...string) string {
	cmd := exec.Command("go", append([]string{"build", "-ldflags=-s"}, flags...)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOPROXY=off")
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return filepath.Join(dir, "my-game")
}

// startWithoutCompiler draws one frame on a machine that has no glslc.
func startWithoutCompiler(t *testing.T, program string, args ...string) *process {
	return start(t, program, []string{"PATH=" + t.TempDir()}, append([]string{"-headless", "-frames", "1", "-size", "160x90"}, args...)...)
}

func TestAProjectOutlivesAChangeToCairnsShaders(t *testing.T) {
	dir := newProject(t, "04")

	// An overlay stands for the later Cairn, in which the step's shader differs and its old SPIR-V is gone.
	scratch := t.TempDir()
	changed := map[string]string{checkout.Abs("steps/04-assets/shaders/mesh.frag"): filepath.Join(scratch, "mesh.frag")}
	compiled, err := os.ReadDir(filepath.Join(dir, "shaders", "spirv"))
	require.NoError(t, err)
	for _, file := range compiled {
		changed[checkout.Abs("common/shader/spirv/"+file.Name())] = ""
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{changed})
	require.NoError(t, err)
	coursetest.Write(t, scratch, coursetest.Files{"overlay.json": string(overlay), "mesh.frag": "#version 450\nvoid main() {}\n"})
	later := "-overlay=" + filepath.Join(scratch, "overlay.json")
	startWithoutCompiler(t, buildProject(t, dir, later)).result()

	require.NoError(t, os.RemoveAll(filepath.Join(dir, "shaders", "spirv")))
	p := startWithoutCompiler(t, buildProject(t, dir, later))
	assert.Equal(t, 1, p.exitCode(), "it was the project's own SPIR-V that let it start")
	assert.Contains(t, p.said(), "needs the compiler glslc")
}

// The hook is part of the engine's shaders, which the project has no copy of.
func TestAnEditedHookNeedsNoCompilerOnceItIsCompiled(t *testing.T) {
	skipUnlessFull(t)
	dir := newProject(t, "10")
	path := filepath.Join(dir, "fog", "shaders", "fog_hook.glsl")
	original, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, append(original, "// This line changes the key.\n"...), 0o600))
	assert.Equal(t, 1, startWithoutCompiler(t, buildProject(t, dir), "-ui=false").exitCode())

	_, err = starter.CompileShaders(dir)
	require.NoError(t, err)
	startWithoutCompiler(t, buildProject(t, dir), "-ui=false").result()
}

func TestTheStarterGame(t *testing.T) {
	dir := newProject(t, "")
	program, assets := buildProject(t, dir), filepath.Join(dir, "assets")
	contents := func() map[string]string {
		files := map[string]string{}
		names, err := filepath.Glob(filepath.Join(assets, "*", "*"))
		require.NoError(t, err)
		for _, name := range names {
			files[name] = fingerprint.Of([]byte(textOf(t, name))).String()
		}
		return files
	}
	made := contents()

	// It runs in another folder than its own, and finds every file with no warning.
	saved := filepath.Join(t.TempDir(), "saved.json")
	p := startWithoutCompiler(t, program, "-validate", "-save", saved)
	p.result()
	assert.Empty(t, p.said())
	assert.Equal(t, made, contents(), "the engine finds the .meta files complete and true")
	assert.Contains(t, textOf(t, saved), "gem.prefab")

	test := exec.Command("go", "test", "-ldflags=-s", "-vet=off", "-v", ".")
	test.Dir, test.Env = dir, append(os.Environ(), "GOPROXY=off")
	output, err := test.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Contains(t, string(output), "--- PASS: TestTheLevelCanBeFinished")

	t.Run("Enter plays, and the first gem lies straight ahead", func(t *testing.T) {
		skipUnlessFull(t)
		t.Setenv("CAIRN_SAVES", t.TempDir())
		a := newDesktop(t).open(t, program, "-off", cheaply)
		a.act("key Return")
		a.act("keydown w")
		for range 12 {
			a.act("sleep 0.2")
		}
		a.act("keyup w")
		a.close()
		_, stats := a.result()
		assert.Positive(t, stats.Counters["gem_score"])
	})
}

// Step 04 is the first whose shaders include GLSL from common/.
func TestAProjectReloadsItsShaders(t *testing.T) {
	skipUnlessFull(t)
	d := newDesktop(t)
	dir := newProject(t, "04")
	a := d.open(t, buildProject(t, dir), "-validate")
	path := filepath.Join(dir, "shaders", "mesh.frag")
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
