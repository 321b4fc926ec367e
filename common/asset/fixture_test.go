package asset

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/picture"
)

const (
	triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
	textured = "mtllib m.mtl\no thing\nusemtl wood\n" + triangle
	woodMTL  = "newmtl wood\nmap_Kd wood.png\n"
)

func solid(red uint8) string {
	var data bytes.Buffer
	_ = png.Encode(&data, picture.Solid(red, 0, 0))
	return data.String()
}

// fixture is a library in a fresh working folder. The test drives its watcher, and so never sleeps.
type fixture struct {
	testing.TB
	*watcher
}

// newFixture writes pairs of name and text, and opens "assets".
func newFixture(t testing.TB, config Config, files ...string) fixture {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	t.Chdir(realPath(t.TempDir()))
	require.NoError(t, os.Mkdir("assets", 0o700))
	f := fixture{TB: t}
	f.put(files...)
	config.Folder = "assets"
	var err error
	f.watcher, err = open(config)
	require.NoError(t, err)
	t.Cleanup(func() { f.Close(); f.Wait() })
	return f
}

func (f fixture) put(files ...string) {
	for i := 0; i < len(files); i += 2 {
		require.NoError(f, os.MkdirAll(filepath.Dir(files[i]), 0o700))
		require.NoError(f, os.WriteFile(files[i]+".tmp", []byte(files[i+1]), 0o600))
		f.move(files[i]+".tmp", files[i])
	}
}

func (f fixture) move(from, to string) { require.NoError(f, os.Rename(from, to)) }

func (f fixture) results() (results []Result) {
	f.Wait()
	for result, ok := f.Next(); ok; result, ok = f.Next() {
		results = append(results, result)
	}
	return results
}

// news returns all that the watcher makes of the disk as it is.
func (f fixture) news() []Result {
	for range 2 * looksToVanish {
		f.look()
		f.Wait()
	}
	return f.results()
}

func (f fixture) only(results []Result) Result {
	f.Helper()
	require.Len(f, results, 1)
	return results[0]
}

func (f fixture) imported(path string) Result {
	f.Import(f.Resolve(path))
	return f.only(f.results())
}

func (f fixture) good(result Result) *Content {
	f.Helper()
	require.NoError(f, result.Err)
	return result.Content
}

// red returns the colour of a picture file, or of a model's first image.
func (f fixture) red(result Result) uint8 {
	f.Helper()
	content, key := f.good(result), ""
	if content.Model != nil {
		key = content.Model.Images[0].Key
	}
	p, err := content.Picture(key)
	require.NoError(f, err)
	return p.Pixels().Pix[0]
}

func (f fixture) names() (names []string) {
	for _, id := range f.Files() {
		names = append(names, f.watcher.Name(id))
	}
	return names
}
