package engine_test

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/test/enginetest"
)

// BenchmarkLoad times the way from files to entities whose assets are on the GPU, with no cache.
// Ten times the count should take at most twelve times as long.
func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		dir := writeManyAssets(b, count)
		benchmarkLoad(b, fmt.Sprint("textures=", count), count, func(l *enginetest.Lab) {
			data := l.Kinds.MeshRenderer.Initial()
			for i := range count {
				data.Material.Maps[model.DiffuseMap].File = l.Assets.Library.Resolve(filepath.Join(dir, fmt.Sprint(i, ".png")))
				l.Spawn(entity.None, geom.Identity(), l.Mesh(data))
			}
		})
		benchmarkLoad(b, fmt.Sprint("parts=", count), count, func(l *enginetest.Lab) {
			l.Spawn(entity.None, geom.Identity(), l.Model(filepath.Join(dir, "parts.obj")))
		})
	}
}

func benchmarkLoad(b *testing.B, name string, count int, spawn func(*enginetest.Lab)) {
	b.Run(name, func(b *testing.B) {
		cache := b.TempDir()
		b.Setenv("CAIRN_CACHE", cache)
		l := enginetest.New(b, 16, 16)
		for b.Loop() {
			spawn(l)
			l.Load()
			l.Step(0)

			b.StopTimer()
			require.Equal(b, count, entity.TableOf[engine.MeshRenderer](l.Entities).Len())
			l.Clear()
			l.Draw(0)
			l.Draw(0) // The GPU's objects are freed two frames later.
			require.NoError(b, os.RemoveAll(cache))
			b.StartTimer()
		}
	})
}

// writeManyAssets makes a folder of different pictures, and parts.obj, which has a mesh and a material for each.
func writeManyAssets(b *testing.B, count int) string {
	dir := b.TempDir()
	obj, mtl := []byte("mtllib parts.mtl\n"), []byte(nil)
	for i := range count {
		var encoded bytes.Buffer
		require.NoError(b, png.Encode(&encoded, picture.Solid(uint8(i), uint8(i>>8), 0)))
		require.NoError(b, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".png")), encoded.Bytes(), 0o600))
		obj = fmt.Appendf(obj, "o %[1]d\nusemtl %[1]d\nv 0 0 %[1]d\nv 1 0 %[1]d\nv 0 1 %[1]d\nf -3 -2 -1\n", i)
		mtl = fmt.Appendf(mtl, "newmtl %[1]d\nmap_Kd %[1]d.png\n", i)
	}
	require.NoError(b, os.WriteFile(filepath.Join(dir, "parts.obj"), obj, 0o600))
	require.NoError(b, os.WriteFile(filepath.Join(dir, "parts.mtl"), mtl, 0o600))
	return dir
}
