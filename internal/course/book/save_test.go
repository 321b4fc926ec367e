package book

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/test/coursetest"
)

// saved returns the files under dir, but for the manifest.
func saved(t *testing.T, dir string) coursetest.Files {
	files := coursetest.Files{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == manifestName {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return err
	}))
	return files
}

func TestSaveRemovesOnlyItsOwn(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my book")
	first := Site{"index.html": []byte("1"), "old/deep/a b.html": []byte("a"), "kept/page.html": []byte("b"), "edited.html": []byte("c")}
	require.NoError(t, first.Save(dir))
	coursetest.Write(t, dir, coursetest.Files{"kept/notes.txt": "mine", "edited.html": "mine now"})

	require.NoError(t, Site{"index.html": []byte("2")}.Save(dir))
	assert.Equal(t, coursetest.Files{"index.html": "2", "kept/notes.txt": "mine", "edited.html": "mine now"}, saved(t, dir))
	assert.NoDirExists(t, filepath.Join(dir, "old"))
}

func TestSaveReplacesOnlyItsOwn(t *testing.T) {
	site := Site{"a.html": []byte("a"), "z/index.html": []byte("z")}
	for name, want := range map[string]string{
		"z/index.html": "index.html is in the way",
		"z":            "cannot write",
		manifestName:   "is not a list that this version",
	} {
		dir := t.TempDir()
		coursetest.Write(t, dir, coursetest.Files{name: "z"})
		before := saved(t, dir)
		assert.ErrorContains(t, site.Save(dir), want)
		assert.Equal(t, before, saved(t, dir))
	}
}

func TestManifestVersion1(t *testing.T) {
	const hashOfA = "ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb"
	root := t.TempDir()
	coursetest.Write(t, root, coursetest.Files{
		"book/.cairn-book": "cairn book 1\n" + hashOfA + " ../outside.txt\n" + hashOfA + " index.html\n" + hashOfA + " old.html\n",
		"book/index.html":  "a", "book/old.html": "a", "outside.txt": "a",
	})
	require.NoError(t, Site{"index.html": []byte("b")}.Save(filepath.Join(root, "book")))
	assert.Equal(t, coursetest.Files{"index.html": "b"}, saved(t, filepath.Join(root, "book")))
	assert.FileExists(t, filepath.Join(root, "outside.txt"))
}
