package voxels

import (
	"maps"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/voxel"
)

type face struct {
	at   [3]int
	side int
	id   block.ID
}

// naiveFaces tries every side of every voxel, with no strides or bits. It returns the occlusion of each face's corners.
func naiveFaces(cells *voxel.Cells, blocks *block.Set) map[face][4]uint32 {
	get := func(p [3]int) block.ID { return cells[voxel.Cell(p[0], p[1], p[2])] }
	solid := func(p [3]int) bool { return !blocks.Types[get(p)].Transparent }
	faces := map[face][4]uint32{}
	for i := range 8 * 8 * 8 * 6 {
		at, side := [3]int{i % 8, i / 8 % 8, i / 64 % 8}, i/512
		front := at
		front[side/2] += []int{-1, 1}[side%2]
		if get(at) == block.Air || solid(front) || get(front) == get(at) {
			continue
		}
		var occluded [4]uint32
		for corner, way := range [4][2]int{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			for _, step := range [3][2]int{{1, 0}, {0, 1}, {1, 1}} {
				other := front
				other[(side/2+1)%3] += way[0] * step[0]
				other[(side/2+2)%3] += way[1] * step[1]
				if solid(other) {
					occluded[corner]++
				}
			}
		}
		faces[face{at, side, get(at)}] = occluded
	}
	return faces
}

func unpack(word uint32) (f face, detail uint32) {
	return face{at: [3]int{int(word & 7), int(word >> 3 & 7), int(word >> 6 & 7)}, id: block.ID(word >> 20)}, word >> 9 & 2047
}

func TestTheMesherKeepsJustTheExposedFaces(t *testing.T) {
	blocks, err := block.Load("")
	require.NoError(t, err)
	kinds := []block.ID{blocks.ID("stone"), blocks.ID("lamp"), blocks.ID("water"), blocks.ID("glass")}
	rapid.Check(t, func(t *rapid.T) {
		var cells voxel.Cells
		random, percent := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.IntRange(0, 100).Draw(t, "filled")
		palette, near := rapid.SliceOfN(rapid.SampledFrom(kinds), 1, 4).Draw(t, "blocks"), rapid.Bool().Draw(t, "near")
		for i := range cells {
			if random.IntN(100) < percent {
				cells[i] = palette[random.IntN(len(palette))]
			}
		}
		var out voxel.Geometry
		meshChunk(&cells, blocks, near, &out)

		want, got, count := naiveFaces(&cells, blocks), map[face][4]uint32{}, 0
		for layer, words := range out {
			for _, word := range words {
				f, detail := unpack(word)
				if blocks.Opaque(f.id) == (layer == voxel.Blended) || layer == voxel.Faces && !near || layer == voxel.Points && (near || detail == 0) {
					t.Fatalf("%v does not belong in layer %d", f, layer)
				}
				for f.side = range sides {
					if layer == voxel.Points && detail>>f.side&1 != 0 {
						got[f], count = want[f], count+1
					} else if layer != voxel.Points && int(detail&7) == f.side {
						got[f], count = [4]uint32{detail >> 3 & 3, detail >> 5 & 3, detail >> 7 & 3, detail >> 9}, count+1
					}
				}
			}
		}
		require.Equal(t, len(want), count, "The mesher must keep each face that can be seen, once, and no other.")
		require.True(t, maps.Equal(want, got), "The faces, or the occlusion of their corners, are wrong.")
	})
}

// BenchmarkChunks streams fresh land with the workers and the frame sharing one core.
func BenchmarkChunks(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for name, reach := range map[string]voxel.Range{"near": {Near: 256, Fine: 512, Far: 256}, "default": voxel.RangeOf(1024, 0)} {
		b.Run(name, func(b *testing.B) {
			world, err := voxel.Open(voxel.Config{Mesher: meshChunk, PoolBytes: 400e6})
			require.NoError(b, err)
			defer world.Close()
			settings, chunks := voxel.Settings{Enabled: true}, 0
			for world.Range = reach; b.Loop(); chunks += len(world.Chunks()) {
				settings.Seed++
				world.Update(&settings, mgl32.Vec3{}, true)
			}
			b.ReportMetric(float64(chunks)/b.Elapsed().Seconds(), "chunks/s")
		})
	}
}
