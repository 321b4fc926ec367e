package starter

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/zip"

	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/test/coursetest"
)

// published returns the checkout and the files that a commit of it would hold.
func published(t *testing.T) (*course.Course, []string) {
	c, err := course.Find(".")
	require.NoError(t, err)
	list, err := try(c.Root, nil, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		t.Skip("needs git, and a clone")
	}
	var paths []string
	for path := range strings.SplitSeq(strings.TrimSuffix(list, "\x00"), "\x00") {
		// A deleted file is listed until that is committed, and a learner's own repository as a folder.
		if info, err := os.Lstat(c.Abs(path)); err == nil && !info.IsDir() {
			paths = append(paths, path)
		}
	}
	return c, paths
}

type zipFile struct{ path, name string }

func (f zipFile) Path() string                 { return f.path }
func (f zipFile) Lstat() (fs.FileInfo, error)  { return os.Lstat(f.name) }
func (f zipFile) Open() (io.ReadCloser, error) { return os.Open(f.name) }

func TestTheModuleZipIsValidAndWhole(t *testing.T) {
	c, paths := published(t)
	var files []zip.File
	for _, path := range paths {
		files = append(files, zipFile{path, c.Abs(path)})
	}
	checked, err := zip.CheckFiles(files) // names, clashes of letter case, and size
	require.NoError(t, err)

	inZip := map[string]bool{}
	for _, path := range checked.Valid {
		inZip[c.Abs(path)] = true
	}
	embedded := run(t, c.Root, nil, "go", "list", "-find", "-f", "{{range .EmbedFiles}}{{$.Dir}}/{{.}}\n{{end}}", "./...")
	require.Contains(t, embedded, "mesh.frag")
	for name := range strings.Lines(embedded) {
		assert.True(t, inZip[filepath.Clean(strings.TrimSpace(name))], "%s is embedded, but go install would not get it", name)
	}
}

// publish commits the checkout's files to a new repository, and returns the
// environment in which Go fetches Cairn from there. It has a module cache of its
// own, filled from the user's, and neither Go nor git can use the network.
func publish(t *testing.T) (env []string, bin string) {
	c, paths := published(t)
	files := coursetest.Files{}
	for _, path := range paths {
		files[path] = coursetest.Read(t, c, path)
	}
	repository, home := coursetest.NewCommitted(t, files).Root, t.TempDir()
	// go install reads the go.mod of every module, and not only of those that we have built.
	run(t, repository, []string{"GOPROXY=" + os.Getenv("GOPROXY")}, "go", "mod", "graph")
	downloads := filepath.Join(strings.TrimSpace(run(t, c.Root, nil, "go", "env", "GOMODCACHE")), "cache", "download")
	flags := strings.TrimSpace(run(t, c.Root, nil, "go", "env", "GOFLAGS"))
	fileURL := func(name string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(name), "/") }
	coursetest.Write(t, home, coursetest.Files{
		"gitconfig": fmt.Sprintf("[url %q]\n\tinsteadOf = https://%s\n", fileURL(repository), course.Module),
	})
	bin = filepath.Join(home, "bin")
	return []string{
		"GIT_CONFIG_GLOBAL=" + filepath.Join(home, "gitconfig"), "GIT_ALLOW_PROTOCOL=file",
		"GOPRIVATE=" + course.Module, "GONOPROXY=" + course.Module, "GOPROXY=" + fileURL(downloads), "GOSUMDB=off",
		"GOMODCACHE=" + filepath.Join(home, "modules"), "GOBIN=" + bin,
		"GOFLAGS=" + flags + " -modcacherw", // or the cache could not be removed
	}, bin
}

func TestInstallFromAGitURL(t *testing.T) {
	if os.Getenv("CAIRN_FULL") != "1" {
		t.Skip("slow; CAIRN_FULL=1 runs it")
	}
	env, bin := publish(t)
	away, cairn := t.TempDir(), filepath.Join(bin, "cairn")
	draw := func(dir string, command ...string) []byte { // returns the pixels
		shot := filepath.Join(t.TempDir(), "shot.png")
		run(t, dir, env, append(command, "-headless", "-validate", "-frames", "2", "-size", "160x90", "-screenshot", shot)...)
		pixels, err := picture.Open(shot)
		require.NoError(t, err)
		return pixels.Pix
	}

	run(t, away, env, "go", "install", course.Module+"/cmd/cairn@latest")
	run(t, away, env, "go", "install", course.Module+"/steps/01-camera@latest")
	lesson := draw(away, filepath.Join(bin, "01-camera"))

	for _, line := range []string{"book", "diff 1 2"} {
		said, err := try(away, env, append([]string{cairn}, strings.Fields(line)...)...)
		assert.Error(t, err)
		assert.Contains(t, said, "is not inside a Cairn checkout")
	}

	// From here on nothing can be fetched at all.
	online := env
	env = append(env[:len(env):len(env)], "GOPROXY=off", "GIT_ALLOW_PROTOCOL=none")
	assert.Regexp(t, `It uses Cairn v0\.0\.0-\d+-\w+\.`, run(t, away, env, cairn, "new", "my game", "-from", "1"))
	game := filepath.Join(away, "my game")
	assert.NotContains(t, run(t, game, env, "go", "list", "-m", course.Module), "=>")
	assert.Equal(t, lesson, draw(game, "go", "run", "."))

	coursetest.Write(t, game, coursetest.Files{"shaders/mesh.frag": "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1, 0, 1, 1); }\n"})
	assert.Contains(t, run(t, game, env, "go", "tool", "cairn", "shaders"), "2 compiled")
	run(t, game, env, "go", "build")
	run(t, game, append(env, "PATH="+t.TempDir()), "./my-game", "-headless", "-frames", "1", "-size", "160x90", "-screenshot", "edited.png")
	edited, err := picture.Open(filepath.Join(game, "edited.png"))
	require.NoError(t, err)
	assert.Equal(t, []byte{255, 0, 255}, edited.Pix[edited.PixOffset(80, 80):][:3], "the edited shader draws the floor")

	// A project that was made in a checkout can leave it, as its README says.
	c, err := course.Find(".")
	require.NoError(t, err)
	other := filepath.Join(away, "other")
	run(t, c.Root, env, cairn, "new", other, "-from", "01-camera")
	run(t, other, online, "go", "mod", "edit", "-dropreplace", course.Module, "-droprequire", course.Module)
	run(t, other, online, "go", "get", course.Module+"@latest")
	assert.Equal(t, lesson, draw(other, "go", "run", "."))

	said, err := try(away, append(env, "GOMODCACHE="+t.TempDir()), cairn, "new", "third")
	assert.Error(t, err)
	assert.Contains(t, said, "cairn new: cannot get "+course.Module)
	assert.NoDirExists(t, filepath.Join(away, "third"))
}
