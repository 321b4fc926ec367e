package engine

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/choice"
)

func TestAFolderNamedAssetsIsTheDefault(t *testing.T) {
	t.Chdir(t.TempDir())
	folder := func(own string, arguments ...string) string {
		f := Flags{Set: choice.Set{FlagSet: new(flag.FlagSet)}, Config: &Config{AssetFolder: own}, checks: new([]func() error)}
		f.defineAll()
		require.NoError(t, f.Parse(arguments))
		return f.Config.AssetFolder
	}
	assert.Empty(t, folder(""))
	require.NoError(t, os.Mkdir("assets", 0o700))
	assert.Equal(t, []string{"assets", "own", ""}, []string{folder(""), folder("own"), folder("", "-assets=")})
}
