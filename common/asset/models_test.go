package asset

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset/internal/cooked"
	"github.com/cairn/cairn/internal/base/fingerprint"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// The cache keeps quiet about a model that it refuses, which would only show as slow loading.
func TestThirdPartyModelsAreCached(t *testing.T) {
	dir := os.Getenv("CAIRN_MODELS")
	if dir == "" {
		t.Skip("CAIRN_MODELS is not set")
	}
	t.Setenv("CAIRN_CACHE", t.TempDir())
	library, err := Open(Config{})
	require.NoError(t, err)
	require.NoError(t, filepath.WalkDir(realPath(dir), func(path string, _ os.DirEntry, err error) error {
		if library.kindOf(path) != ModelFile {
			return err
		}
		a := attempt{library: library, job: &job{}, path: path}
		imported, failure := a.importFile(0)
		if failure == nil {
			sides := sidefile.Around(path, "")
			defer sides.Close()
			entry := cooked.UserCache().Load(path, fingerprint.OfFile(os.Open(path)), sides)
			if assert.NotNil(t, entry, path) {
				assert.Equal(t, imported.Hashes, entry.Hashes, path)
				assert.Equal(t, imported.Model.Warnings, entry.Model.Warnings, path)
			}
		}
		return err
	}))
}
