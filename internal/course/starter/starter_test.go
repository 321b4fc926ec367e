package starter

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/module"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/test/coursetest"
)

// try runs a command with the module proxy off, unless env says otherwise.
func try(dir string, env []string, command ...string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(append(cmd.Environ(), "GOPROXY=off", "GOWORK=off"), env...)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func run(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	output, err := try(dir, env, command...)
	require.NoError(t, err, "%v:\n%s", command, output)
	return output
}

func filesIn(t *testing.T, dir string) (names []string) {
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func smallProject(t *testing.T, dir string) Project {
	const step = "steps/14-effects/"
	c := coursetest.New(t, coursetest.Files{
		"LICENSE": "MIT", "go.sum": "",
		"common/sky/sky.go": "package sky\nfunc init() { println(\"sky\") }\n",
		step + "main.go":    "// This is a step.\n// It has a lesson.\n" + coursetest.Importing("main", "common/sky", step+"game") + "func main() {}\n",
		step + "game/a.go":  "package game\nfunc init() { println(\"game\") }\n",

		step + "shaders/a.frag": "", step + "blocks/stone.png": "",
		step + "README.md": "", step + "screenshot.png": "", step + "a_test.go": "", step + "testdata/a.json": "",
		step + "14-effects": "", step + ".main.go.swp": "",
	})
	moved := filepath.Join(filepath.Dir(c.Root), "my checkout")
	require.NoError(t, os.Rename(c.Root, moved))
	c, err := course.Find(moved)
	require.NoError(t, err)
	return Project{Dir: dir, Origin: Origin{Course: c}, Step: c.Steps[0]}
}

func TestAProjectRunsAndOutlivesAMove(t *testing.T) {
	p := smallProject(t, filepath.Join(t.TempDir(), "new", "My Game (2)"))
	require.NoError(t, p.Create())
	assert.Equal(t, "example.com/my-game-2", p.Module)
	assert.Equal(t, []string{".gitignore", "LICENSE.cairn", "README.md", "blocks/stone.png", "game/a.go", "go.mod", "go.sum", "main.go", "shaders/a.frag"}, filesIn(t, p.Dir))
	assert.Equal(t, "Command my-game-2 began as step 14-effects of the Cairn course.\n", run(t, p.Dir, nil, "go", "list", "-f", "{{.Doc}}"))

	moved := p.Origin.Root + " again"
	assert.Equal(t, "game\nsky\n", run(t, p.Dir, nil, "go", "run", "."))
	require.NoError(t, os.Rename(p.Origin.Root, moved))
	complaint, _ := try(p.Dir, nil, "go", "list", "-deps")
	assert.Contains(t, complaint, "my checkout does not exist")
	run(t, p.Dir, nil, "go", "mod", "edit", "-replace", course.Module+"="+moved)
	run(t, p.Dir, nil, "go", "list", "-deps")
}

func TestTheFolderMustBeEmpty(t *testing.T) {
	p := smallProject(t, ".")
	t.Chdir(t.TempDir())
	require.NoError(t, p.Create())
	made := filesIn(t, ".")
	assert.Contains(t, made, "main.go")
	assert.NoDirExists(t, ".cairn-new")

	coursetest.Write(t, ".", coursetest.Files{"main.go": "mine"})
	for dir, want := range map[string]string{".": "is not empty", "main.go": "cannot make a project in main.go", "main.go/a": "cannot make"} {
		p.Dir = dir
		assert.ErrorContains(t, p.Create(), want)
	}
	assert.Equal(t, made, filesIn(t, "."))
	content, err := os.ReadFile("main.go")
	require.NoError(t, err)
	assert.Equal(t, "mine", string(content))
}

func TestABrokenStepLeavesNothing(t *testing.T) {
	p := smallProject(t, filepath.Join(t.TempDir(), "game"))
	coursetest.Write(t, p.Step.Dir, coursetest.Files{"z.go": "package main\nfunc {"})
	assert.ErrorContains(t, p.Create(), "reading steps/14-effects: z.go:2")
	assert.NoDirExists(t, p.Dir)
}

func TestAnyFolderNameGivesAModulePath(t *testing.T) {
	for folder, want := range map[string]string{
		"log": "log", "Café au lait!": "caf-au-lait", "игра": "game", "/": "game", ".hidden": "hidden",
		"v2": "v2-game", "v1": "v1-game", "CON": "con-game", "shaders": "shaders-game",
	} {
		assert.Equal(t, placeholder+want, modulePath(folder))
	}
	rapid.Check(t, func(t *rapid.T) {
		require.NoError(t, module.CheckPath(modulePath(rapid.String().Draw(t, "folder"))))
	})
}

// A project that builds its dependencies just as the checkout does shares its
// build cache, and so never waits for ImGui again.
func TestEachStepMakesAModuleWithTheCheckoutsPackages(t *testing.T) {
	c, err := course.Find(".")
	require.NoError(t, err)
	list := []string{"go", "list", "-deps", "-f", "{{if .DepOnly}}{{.Dir}}\n{{end}}"}
	for i, step := range c.Steps {
		if i > 0 && i < len(c.Steps)-1 && step.Number != 10 && os.Getenv("CAIRN_FULL") != "1" {
			continue
		}
		p := Project{Dir: t.TempDir(), Origin: Origin{Course: c}, Step: step}
		require.NoError(t, p.Create())
		inProject := run(t, p.Dir, nil, list...)
		made := filesIn(t, p.Dir)
		_, err := CompileShaders(p.Dir)
		require.NoError(t, err)
		assert.Equal(t, made, filesIn(t, p.Dir), "%s is made with all its SPIR-V", step.Name)
		for dir := range strings.Lines(run(t, step.Dir, nil, list...)) {
			if !strings.HasPrefix(dir, step.Dir) {
				assert.Contains(t, inProject, dir, step.Name)
			}
		}
	}
}

func newGame(t *testing.T) Project {
	c, err := course.Find(".")
	require.NoError(t, err)
	p := Project{Dir: t.TempDir(), Module: "example.com/game", Origin: Origin{Course: c}}
	require.NoError(t, p.Create())
	return p
}

func read(t *testing.T, dir, name string) string {
	content, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(content)
}

func TestTheGameIsSmallAndHasItsOwnAssets(t *testing.T) {
	p := newGame(t)
	lines := 0
	for _, name := range filesIn(t, p.Dir) {
		content := read(t, p.Dir, name)
		assert.NotContains(t, content, "builtin:", name)
		if filepath.Ext(name) == ".go" {
			lines += strings.Count(content, "\n")
		}
	}
	assert.LessOrEqual(t, lines, 700)
	assert.NotRegexp(t, "common/(playground|courtyard|islands)|19-game", run(t, p.Dir, nil, "go", "list", "-deps"))
	assert.NotContains(t, read(t, p.Dir, "assets/levels/morning.json"), `{"path"`, "every reference has a UUID")
	assert.True(t, p.UsesEditor && p.UsesBullet && p.UsesSound)
}

func TestCompileShaders(t *testing.T) {
	p := newGame(t)
	const hook, own = "haze/shaders/fog_hook.glsl", "haze/shaders/haze.comp"
	coursetest.Write(t, p.Dir, coursetest.Files{
		"haze/haze.go":             coursetest.Importing("haze", "common/shader"),
		"noise/lib.go":             coursetest.Importing("noise", "common/shader"),
		"noise/shaders/noise.glsl": "float noise() { return 0.5; }\n",
		hook:                       read(t, p.Origin.Root, "common/render/shaders/fog_hook.glsl") + "#include \"noise.glsl\"\n",
		// It compiles only with its own package's hook.
		own: "#version 450\n#pragma variant THICK\n#include \"fog_hook.glsl\"\nvoid main() { noise(); }\n",

		"haze/shaders/spirv/stale.spv": "", "haze/shaders/spirv/notes.txt": "",
	})
	compiled, err := CompileShaders(filepath.Join(p.Dir, "noise"))
	require.NoError(t, err)
	require.Len(t, compiled, 2)
	assert.Greater(t, compiled[0].Files, 2, "the engine's shaders are compiled with the hook")
	assert.Zero(t, compiled[1].Files)
	assert.NoFileExists(t, filepath.Join(p.Dir, "haze/shaders/spirv/stale.spv"))
	assert.FileExists(t, filepath.Join(p.Dir, "haze/shaders/spirv/notes.txt"))

	coursetest.Write(t, p.Dir, coursetest.Files{"noise/shaders/noise.glsl": "\nfloat noise() { return x; }\n"})
	_, err = CompileShaders(p.Dir)
	assert.ErrorContains(t, err, "noise.glsl:2: error: 'x'")
}
