package asset

import (
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/importer"
)

// terrain returns an OBJ of 1,000,000 triangles with normals and texture coordinates.
func terrain() string {
	const columns, rows = 1000, 500
	var text []byte
	for i := range (columns + 1) * (rows + 1) {
		x, z := float64(i%(columns+1))/columns, float64(i/(columns+1))/rows
		sin, cos := math.Sincos(20 * (x + z))
		text = fmt.Appendf(text, "v %f %f %f\nvt %f %f\nvn %.4f %.4f 0.5\n", x, sin/20, z, x, z, sin, cos)
	}
	for i := range columns * rows {
		a := i + i/columns + 1
		b := a + columns + 1
		const face = "f %[1]d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d\n"
		text = fmt.Appendf(fmt.Appendf(text, face, a, b, a+1), face, a+1, b, b+1)
	}
	return string(text)
}

func BenchmarkMillionTriangles(b *testing.B) {
	f := newFixture(b, Config{}, "terrain.obj", terrain())
	require.Equal(b, 1_000_000, f.good(f.imported("terrain.obj")).Model.Triangles())
	run := func(name string, prepare, load func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				prepare()
				debug.FreeOSMemory() // as at the start of a program, which pays for each fresh page
				b.StartTimer()
				load()
			}
		})
	}
	load := func() { f.good(f.imported("terrain.obj")) }
	run("parse", func() {}, func() {
		_, err := importer.Open("terrain.obj")
		require.NoError(b, err)
	})
	run("import", func() { require.NoError(b, os.RemoveAll(os.Getenv("CAIRN_CACHE"))) }, load)
	run("cooked", func() {}, load)
	f.levels = true
	run("ordered", func() {
		for _, file := range f.cachedLevels() {
			require.NoError(b, os.Remove(file))
		}
	}, load)
	run("levels-cached", func() {}, load)
}

func BenchmarkLookAtThousandFiles(b *testing.B) {
	var files []string
	for i := range 1000 {
		files = append(files, fmt.Sprintf("assets/%d/%d.png", i%20, i), solid(uint8(i)))
	}
	f := newFixture(b, Config{}, files...)
	for _, id := range f.Files() {
		f.Import(id)
	}
	require.Len(b, f.results(), 1000)
	for b.Loop() {
		f.look()
	}
}

func BenchmarkSaveToResult(b *testing.B) {
	f := newFixture(b, Config{Watch: true}, "assets/a.png", solid(0))
	f.imported("assets/a.png")
	for red := uint8(1); b.Loop(); red++ {
		f.put("assets/a.png", solid(red))
		for _, ok := f.Next(); !ok; _, ok = f.Next() {
			time.Sleep(time.Millisecond)
		}
	}
}
