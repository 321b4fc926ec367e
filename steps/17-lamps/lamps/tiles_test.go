package lamps

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTilesNeverOverlapAndMergeAgain(t *testing.T) {
	const side = 1024
	var atlas tiles
	atlas.give(image.Point{}, side)
	r, taken := rand.New(rand.NewPCG(1, 2)), []image.Rectangle{}
	for range 3000 {
		if i := r.IntN(len(taken) + 1); i < len(taken) && r.IntN(5) < 2 {
			atlas.give(taken[i].Min, taken[i].Dx())
			taken = slices.Delete(taken, i, i+1)
			continue
		}
		size := smallestTile << r.IntN(3)
		corner, ok := atlas.take(size)
		if !ok { // Then no aligned square of that size may be free.
			for i := range side / size * side / size {
				square := image.Rect(0, 0, size, size).Add(image.Pt(i%(side/size), i/(side/size)).Mul(size))
				require.True(t, slices.ContainsFunc(taken, square.Overlaps), "%v is free, and was not handed out.", square)
			}
			continue
		}
		tile := image.Rect(0, 0, size, size).Add(corner)
		require.True(t, tile.In(image.Rect(0, 0, side, side)), "%v is outside the atlas.", tile)
		require.False(t, slices.ContainsFunc(taken, tile.Overlaps), "%v was handed out twice.", tile)
		taken = append(taken, tile)
	}
	for _, tile := range taken {
		atlas.give(tile.Min, tile.Dx())
	}
	_, ok := atlas.take(side)
	require.True(t, ok, "The free tiles should have merged into the whole atlas.")
}
