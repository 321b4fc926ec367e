package asset

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
)

// sheet returns an OBJ object: a square grid in rows, which are too long for the vertex cache.
func sheet(name string, side int) string {
	text, count := fmt.Appendf(nil, "o %s\n", name), (side+1)*(side+1)
	for i := range count {
		text = fmt.Appendf(text, "v %d 0 %d\n", i%(side+1), i/(side+1))
	}
	for i := range side * side {
		a := i + i/side - count
		text = fmt.Appendf(text, "f %d %d %d %d\n", a, a+side+1, a+side+2, a+1)
	}
	return string(text)
}

func firstHalf(mesh *model.Mesh) []uint32 { return mesh.Indices[:len(mesh.Indices)/6*3] }

// halving returns a configuration whose simplifier keeps half of the triangles, and counts its calls.
func halving(name string, calls *atomic.Int32) Config {
	return Config{Levels: true, Simplifier: Simplifier{name, func(mesh *model.Mesh) []model.Level {
		calls.Add(1)
		return []model.Level{{Indices: firstHalf(mesh), Error: 2}}
	}}}
}

// meshesIn imports a model as another program would, which shares the fixture's folder and cache.
func (f fixture) meshesIn(path string, config Config) []model.Mesh {
	other, err := open(config)
	require.NoError(f, err)
	defer other.Close()
	return f.good(fixture{f.TB, other}.imported(path)).Model.Meshes
}

func (f fixture) cachedLevels() []string {
	files, err := filepath.Glob(filepath.Join(os.Getenv("CAIRN_CACHE"), "models", "*", "levels.cooked"))
	require.NoError(f, err)
	return files
}

func assertReordered(t *testing.T, original, reordered []uint32) {
	t.Helper()
	assert.NotEqual(t, original, reordered)
	assert.Equal(t, slices.SortedFunc(slices.Chunk(original, 3), slices.Compare), slices.SortedFunc(slices.Chunk(reordered, 3), slices.Compare))
}

func TestLevelsAreReorderedAndTheMeshIsNot(t *testing.T) {
	f := newFixture(t, Config{}, "a.obj", sheet("a", 20))
	plain := f.meshesIn("a.obj", Config{})[0]
	assert.Nil(t, plain.Levels)

	ordered := f.meshesIn("a.obj", Config{Levels: true})[0]
	require.Len(t, ordered.Levels, 1)
	assertReordered(t, plain.Indices, ordered.Levels[0].Indices)
	assert.Empty(t, f.cachedLevels(), "A small model is quicker to order than to cache.")

	halved := f.meshesIn("a.obj", halving("half", new(atomic.Int32)))[0]
	require.Len(t, halved.Levels, 2)
	assert.Equal(t, ordered.Levels[0], halved.Levels[0])
	assertReordered(t, firstHalf(&plain), halved.Levels[1].Indices)
	assert.EqualValues(t, 2, halved.Levels[1].Error)
	halved.Levels = nil
	assert.Equal(t, plain, halved)
}

func TestABlendedMeshKeepsItsOrder(t *testing.T) {
	f := newFixture(t, halving("half", new(atomic.Int32)), "m.mtl", "newmtl stone\nnewmtl pane\n",
		"a.obj", "mtllib m.mtl\nusemtl stone\n"+sheet("wall", 20)+"usemtl pane\n"+sheet("window", 20))
	opaque := f.good(f.imported("a.obj"))
	require.Equal(t, opaque.hashes[0], opaque.hashes[1])

	f.put("m.mtl", "newmtl stone\nnewmtl pane\nd 0.5\n")
	for range 2 { // The second import comes from the cache.
		c := f.good(f.imported("a.obj"))
		wall, wallHash, _ := c.Mesh("wall/stone")
		window, windowHash, _ := c.Mesh("window/pane")
		assertReordered(t, wall.Indices, wall.Levels[0].Indices)
		assert.Equal(t, []model.Level{{Indices: window.Indices}, {Indices: firstHalf(window), Error: 2}}, window.Levels)
		assert.NotEqual(t, wallHash, windowHash, "The engine would draw both with the indices of one.")
	}
}

func TestEachMeshIsSimplifiedOnce(t *testing.T) {
	text := sheet("a", 3) + sheet("large", 71) + sheet("copy", 3)
	f := newFixture(t, Config{}, "a.obj", text)
	var calls atomic.Int32
	first := f.meshesIn("a.obj", halving("half 1", &calls))
	assert.EqualValues(t, 2, calls.Swap(0))
	assert.Equal(t, first[0].Levels, first[2].Levels)
	require.Len(t, f.cachedLevels(), 1)

	builtin := halving("half 1", &calls)
	builtin.Builtin = fstest.MapFS{"b.obj": {Data: []byte(text)}}
	for range 2 { // Other programs in between neither see those levels nor evict them.
		assert.Nil(t, f.meshesIn("a.obj", Config{})[1].Levels)
		assert.Equal(t, first[1].Levels[:1], f.meshesIn("a.obj", Config{Levels: true})[1].Levels)
		assert.Equal(t, first, f.meshesIn("a.obj", halving("half 1", &calls)))
		assert.Equal(t, first, f.meshesIn("builtin:b.obj", builtin))
	}
	assert.Zero(t, calls.Load())
	assert.Len(t, f.cachedLevels(), 2)

	for _, name := range []string{"half 2", "", ""} {
		f.meshesIn("a.obj", halving(name, &calls))
		assert.EqualValues(t, 2, calls.Swap(0), name)
	}
}

func TestABadCacheOnlyCostsSimplifying(t *testing.T) {
	f := newFixture(t, Config{}, "a.obj", sheet("a", 3))
	var calls atomic.Int32
	config := halving("half", &calls)
	first := f.meshesIn("a.obj", config)
	require.NoError(t, os.Truncate(f.cachedLevels()[0], 50))
	assert.Equal(t, first, f.meshesIn("a.obj", config))
	assert.Equal(t, first, f.meshesIn("a.obj", config))
	assert.EqualValues(t, 2, calls.Load(), "The damaged file is replaced.")

	t.Setenv("CAIRN_CACHE", "a.obj") // A file cannot hold a folder.
	assert.Equal(t, first, f.meshesIn("a.obj", config))
}

func TestAFaultySimplifierFailsTheImport(t *testing.T) {
	for message, levels := range map[string]func() []model.Level{
		`"bang"`: func() []model.Level { panic("bang") },
		"level 1: there is an index of 3, but there are only 3 vertices":   func() []model.Level { return []model.Level{{Indices: []uint32{0, 1, 3}}} },
		"level 1: 2 indices do not make whole triangles":                   func() []model.Level { return []model.Level{{Indices: []uint32{0, 1}}} },
		"there are 17 levels, counting the full mesh, and the limit is 16": func() []model.Level { return make([]model.Level, model.MaxLevels) },
	} {
		simplifier := Simplifier{"mine", func(*model.Mesh) []model.Level { return levels() }}
		f := newFixture(t, Config{Levels: true, Simplifier: simplifier}, "a.obj", "o lid\n"+triangle)
		assert.ErrorContains(t, f.imported("a.obj").Err, `a.obj: the simplifier "mine" failed on the mesh "lid/": `+message)
		assert.Empty(t, f.cachedLevels())
	}
}

func TestMeshesAreSimplifiedSideBySideUntilClose(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var text string
	for side := 1; side <= 5; side++ {
		text += sheet(fmt.Sprint("s", side), side)
	}
	begun, proceed := make(chan string, 5), make(chan struct{})
	f := newFixture(t, Config{Levels: true, Simplifier: Simplifier{"slow", func(mesh *model.Mesh) []model.Level {
		begun <- mesh.Key
		<-proceed
		return nil
	}}}, "a.obj", text)
	f.Import(f.Resolve("a.obj"))
	assert.ElementsMatch(t, []string{"s5/", "s4/"}, []string{<-begun, <-begun}, "The largest meshes go first.")
	before := f.Progress().Fraction
	proceed <- struct{}{}
	assert.Equal(t, "s3/", <-begun)
	assert.Greater(t, f.Progress().Fraction, before)

	f.Close()
	close(proceed)
	assert.ErrorIs(t, f.only(f.results()).Err, context.Canceled)
	assert.Empty(t, begun)
	assert.Empty(t, f.cachedLevels())
}
