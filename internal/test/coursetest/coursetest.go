// Package coursetest makes small checkouts for tests of the course's tools.
package coursetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/course"
)

// Files maps slash-separated paths from the root to their content.
type Files map[string]string

// New makes a checkout of these files and a go.mod in a temporary folder.
func New(t *testing.T, files Files) *course.Course {
	t.Helper()
	root := t.TempDir()
	Write(t, root, Files{"go.mod": "module " + course.Module + "\n\ngo 1.26.0\n"})
	Write(t, root, files)
	c, err := course.Find(root)
	require.NoError(t, err)
	return c
}

// Write adds or replaces files under root.
func Write(t *testing.T, root string, files Files) {
	t.Helper()
	for name, content := range files {
		name = filepath.Join(root, filepath.FromSlash(name))
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

// Read returns the content of a file of the checkout.
func Read(t *testing.T, c *course.Course, path string) string {
	t.Helper()
	content, err := os.ReadFile(c.Abs(path))
	require.NoError(t, err)
	return string(content)
}

// Importing returns a Go file that imports these packages of the module, one
// a line from line 2.
func Importing(packageName string, paths ...string) string {
	var file strings.Builder
	file.WriteString("package " + packageName + "\n")
	for _, path := range paths {
		file.WriteString(`import _ "` + course.Module + "/" + path + "\"\n")
	}
	return file.String()
}
