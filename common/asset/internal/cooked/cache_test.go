package cooked

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/internal/modelfile"
	"github.com/cairn/cairn/internal/base/fingerprint"
	"github.com/cairn/cairn/internal/base/sidefile"
)

const (
	triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	textured = "mtllib m.mtl\no thing\nusemtl wood\n" + triangle
	library  = "newmtl wood\nmap_Kd wood.png\n"
)

func testCache(t *testing.T) *Cache {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	return UserCache()
}

// folder writes pairs of name and text, and returns the path of the first.
func folder(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		require.NoError(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600))
	}
	return filepath.Join(dir, files[0])
}

func cook(t *testing.T, c *Cache, path string) {
	sides := sidefile.Around(path, "")
	defer sides.Close()
	data, err := os.ReadFile(path)
	assert.NoError(t, err)
	log := sides.Record()
	if m, err := modelfile.Decode(path, strings.NewReader(string(data)), sides); assert.NoError(t, err) {
		c.Store(NewEntry(path, m, log.Lookups()), fingerprint.Of(data))
	}
}

// hits reports whether the cache has a model, and checks that against an import.
func hits(t *testing.T, c *Cache, path string) bool {
	sides := sidefile.Around(path, "")
	defer sides.Close()
	e := c.Load(path, fingerprint.OfFile(os.Open(path)), sides)
	if e != nil {
		m, err := importer.Open(path)
		assert.NoError(t, err)
		assert.Equal(t, encode(t, &Entry{Model: m}), encode(t, &Entry{Model: e.Model}))
	}
	return e != nil
}

func TestKeyedByContent(t *testing.T) {
	c := testCache(t)
	path := folder(t, "first.obj", textured, "m.mtl", library, "wood.png", "1")
	assert.False(t, hits(t, c, path))
	cook(t, c, path)
	assert.True(t, hits(t, c, path))
	assert.True(t, hits(t, c, folder(t, "copy.obj", textured, "m.mtl", library, "wood.png", "1")))
	assert.False(t, hits(t, c, folder(t, "first.obj", textured+"\n", "m.mtl", library, "wood.png", "1")))
	assert.False(t, hits(t, c, folder(t, "first.obj", textured, "m.mtl", library)))
	other := folder(t, "first.obj", textured, "m.mtl", library, "wood.png", "2")
	assert.False(t, hits(t, c, other))
	cook(t, c, other)
	assert.True(t, hits(t, c, other) && hits(t, c, path), "both variants are kept")
	c.version++
	assert.False(t, hits(t, c, path))
}

func TestMissingSideFileIsPartOfTheKey(t *testing.T) {
	c := testCache(t)
	cook(t, c, folder(t, "first.obj", textured, "m.mtl", library))
	assert.True(t, hits(t, c, folder(t, "first.obj", textured, "m.mtl", library)), "with a warning that names the copy")
	assert.False(t, hits(t, c, folder(t, "first.obj", textured, "m.mtl", library, "WOOD.png", "1")))
}

func TestWhatIsNamedAfterItsFileIsCookedForEachName(t *testing.T) {
	c := testCache(t)
	cook(t, c, folder(t, "first.obj", triangle))
	assert.False(t, hits(t, c, folder(t, "copy.obj", triangle)))
	cook(t, c, folder(t, "first.obj", textured))
	assert.False(t, hits(t, c, folder(t, "copy.obj", textured, "copy.mtl", library)))
}

func TestDamagedEntryIsReplaced(t *testing.T) {
	c, path := testCache(t), folder(t, "a.obj", triangle)
	cook(t, c, path)
	require.NoError(t, os.Truncate(c.sweep()[0].path, 200))
	assert.False(t, hits(t, c, path))
	cook(t, c, path)
	assert.True(t, hits(t, c, path))
	assert.Len(t, c.sweep(), 1)
}

func TestUnwritableCacheOnlyMisses(t *testing.T) {
	path := folder(t, "a.obj", triangle)
	t.Setenv("CAIRN_CACHE", path)
	cook(t, UserCache(), path)
	assert.False(t, hits(t, UserCache(), path))
}

func TestCacheCanBeShared(t *testing.T) {
	testCache(t)
	path := folder(t, "a.obj", triangle)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			c := UserCache()
			for range 10 {
				cook(t, c, path)
				assert.True(t, hits(t, c, path))
			}
		})
	}
	group.Wait()
}

func TestSizeIsBounded(t *testing.T) {
	c, favourite := testCache(t), folder(t, "a.obj", triangle)
	cook(t, c, favourite)
	first := c.sweep()[0]
	c.maxBytes, c.room = 5*first.size, 0
	foreign, abandoned := first.path+".txt", first.path+unfinished
	for _, path := range []string{foreign, abandoned} {
		require.NoError(t, os.WriteFile(path, nil, 0o600))
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Unix(1, 0)))
	}
	for i := range 20 {
		cook(t, c, folder(t, "a.obj", fmt.Sprintln(triangle, "#", i)))
		for _, file := range c.sweep() { // time passes
			require.NoError(t, os.Chtimes(file.path, time.Time{}, file.used.Add(-time.Minute)))
		}
		require.True(t, hits(t, c, favourite))
	}
	assert.LessOrEqual(t, len(c.sweep()), 5)
	assert.FileExists(t, foreign)
	assert.NoFileExists(t, abandoned)
}
