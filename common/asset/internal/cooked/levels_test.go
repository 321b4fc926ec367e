package cooked

import (
	"bytes"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
)

func quad(levels ...model.Level) []*model.Mesh {
	return []*model.Mesh{{Vertices: make([]model.Vertex, 4), Indices: []uint32{0, 1, 2, 2, 1, 3}, Levels: levels}}
}

var fullQuad, halfQuad = model.Level{Indices: []uint32{2, 1, 3, 0, 1, 2}}, model.Level{Indices: []uint32{0, 1, 3}, Error: 0.5}

func TestAnyDamageToLevelsIsFound(t *testing.T) {
	encoded := func(k Key, levels ...model.Level) []byte {
		var data bytes.Buffer
		require.NoError(t, writeLevels(&data, k, quad(levels...)))
		return data.Bytes()
	}
	decoded := func(data []byte) []model.Level {
		meshes := quad()
		err := readLevels(bytes.NewReader(data), int64(len(data)), Key{}, meshes)
		assert.Equal(t, err != nil, meshes[0].Levels == nil)
		return meshes[0].Levels
	}
	data := encoded(Key{}, fullQuad, halfQuad)
	require.Equal(t, []model.Level{fullQuad, halfQuad}, decoded(data))
	for i := range data {
		require.Nil(t, decoded(data[:i]), "cut at %d", i)
		damaged := slices.Clone(data)
		damaged[i] ^= 0x40
		require.Nil(t, decoded(damaged), "flipped at %d", i)
	}
	assert.Nil(t, decoded(append(data, 0)))

	// These have good checksums.
	assert.Nil(t, decoded(encoded(Key{1}, fullQuad)))
	assert.Nil(t, decoded(encoded(Key{})))
	assert.Nil(t, decoded(encoded(Key{}, halfQuad)))
	assert.Nil(t, decoded(encoded(Key{}, fullQuad, model.Level{Indices: []uint32{0, 1, 4}})))
}

func TestLevelsArePrunedByLastUse(t *testing.T) {
	c, favourite := testCache(t), Key{0xff}
	c.StoreLevels(favourite, quad(fullQuad))
	c.maxBytes, c.room = 5*c.sweep()[0].size, 0
	for i := range byte(20) {
		c.StoreLevels(Key{i}, quad(fullQuad))
		for _, file := range c.sweep() { // time passes
			require.NoError(t, os.Chtimes(file.path, time.Time{}, file.used.Add(-time.Minute)))
		}
		require.True(t, c.LoadLevels(favourite, quad()))
	}
	assert.LessOrEqual(t, len(c.sweep()), 5)
}
