package voxel

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/suballoc"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/vk"
)

// tops is a mesher with a word for each voxel that has air above it or towards +X.
func tops(cells *Cells, _ *block.Set, near bool, out *Geometry) {
	layer := Points
	if near {
		layer = Faces
	}
	for i := range Size * Size * Size {
		if at := Cell(i/64, i%8, i/8%8); cells[at] != block.Air && (cells[at+Stride[1]] == block.Air || cells[at+Stride[0]] == block.Air) {
			out[layer] = append(out[layer], uint32(cells[at])<<16|uint32(at))
		}
	}
}

// streamed is a world, with a slice standing in for the GPU's buffer.
type streamed struct {
	*World
	Settings
	memory []uint32
}

func stream(t testing.TB, config Config, reach Range) *streamed {
	config.Mesher, config.PoolBytes = tops, cmp.Or(config.PoolBytes, 8e6)
	world, err := Open(config)
	require.NoError(t, err)
	t.Cleanup(world.Close)
	world.Range = reach
	return &streamed{world, Settings{Enabled: true, Seed: 1}, make([]uint32, config.PoolBytes/wordBytes)}
}

var small = Range{Near: 16, Fine: 32, Far: 150}

func (s *streamed) frame(eye mgl32.Vec3, wait bool) {
	s.Update(&s.Settings, eye, wait)
	words, copies := s.tree.pool.drain()
	applyCopies(s.memory, words, copies)
}

func applyCopies(memory, words []uint32, copies []vk.BufferCopy) {
	for _, c := range copies {
		copy(memory[c.DstOffset/wordBytes:], words[c.SrcOffset/wordBytes:][:c.Size/wordBytes])
	}
}

// contents is all that would be drawn, in order, wherever in the pool it lies.
func (s *streamed) contents() (all []uint32) {
	for _, c := range s.Chunks() {
		all = append(all, uint32(int32(c.Origin[0])), uint32(int32(c.Origin[1])), uint32(int32(c.Origin[2])), uint32(c.Scale), c.Counts[Faces])
		all = append(all, s.memory[c.First:][:c.Counts[Faces]+c.Counts[Points]]...)
	}
	return all
}

func newSource(t testing.TB, seed int) *source {
	blocks, err := block.Load("")
	require.NoError(t, err)
	return &source{blocks: blocks, terrain: newTerrain(seed, false, blocks)}
}

// Saved scenes hold only a seed and edits, so the terrain is a file format.
func TestTheTerrainIsFrozen(t *testing.T) {
	s, sum, counts := newSource(t, 1), fnv.New64a(), map[string]int{}
	var g grid
	for i := range 400 {
		s.fill(&g, i%20*61-600, i/20*61-600, 6, 6, 1)
		for j, id := range g.cells {
			name := s.blocks.Types[id].Name
			_, _ = sum.Write([]byte(name))
			if counts[name]++; j > 0 && g.cells[j-1] == block.Air && name == "stone" && j%(top-bottom) > 0 {
				counts["cave roof"]++
			}
		}
	}
	for _, name := range []string{"water", "sand", "log", "leaves_1", "needles", "snow", "crystal", "cave roof"} {
		assert.Positive(t, counts[name], name)
	}
	assert.Zero(t, counts["unknown"])
	assert.Equal(t, uint64(0x53ee45010061bfd6), sum.Sum64())
}

func TestTheCourtyardStandsOnLevelGround(t *testing.T) {
	var g grid
	for seed := range 5 {
		s := newSource(t, seed)
		s.fill(&g, -18, -18, 36, 36, 1)
		for i := range 36 * 36 {
			p, _, _ := g.post(i/36, i%36)
			require.Equal(t, -bottom, slices.Index(p.cells, block.Air))
			require.Equal(t, block.Air, slices.Max(p.cells[-bottom:]))
		}
	}
}

// Trees and caves cross the borders of chunks, which must agree about them.
func TestABlockDoesNotDependOnWhoAsks(t *testing.T) {
	var wide, single grid
	blocks := newSource(t, 0).blocks
	rapid.Check(t, func(t *rapid.T) {
		s := &source{blocks: blocks, terrain: newTerrain(rapid.Int().Draw(t, "seed"), false, blocks)}
		scale := 1 << rapid.IntRange(0, topLevel).Draw(t, "level")
		x, z := scale*rapid.IntRange(-300, 300).Draw(t, "x"), scale*rapid.IntRange(-300, 300).Draw(t, "z")
		s.fill(&wide, x, z, padded, padded, scale)
		for i := range padded * padded {
			s.fill(&single, x+i/padded*scale, z+i%padded*scale, 1, 1, scale)
			p, _, _ := wide.post(i/padded, i%padded)
			require.True(t, slices.Equal(p.cells, single.cells))
			require.False(t, slices.ContainsFunc(p.cells[:wide.low], func(id block.ID) bool { return !blocks.Opaque(id) }), "no surface is skipped below")
			require.False(t, slices.ContainsFunc(p.cells[wide.high:], func(id block.ID) bool { return id != block.Air }), "or above")
		}
	})
}

// covered returns how many times each tile is drawn.
func covered(chunks []Chunk) map[tile]int {
	columns, tiles := map[[3]int]bool{}, map[tile]int{}
	for _, c := range chunks {
		x, z, scale := int(c.Origin[0])/Size, int(c.Origin[2])/Size, int(c.Scale)
		for i := 0; i < scale*scale && !columns[[3]int{x, z, scale}]; i++ {
			tiles[tile{x + i/scale, z + i%scale}]++
		}
		columns[[3]int{x, z, scale}] = true
	}
	return tiles
}

func TestAnyRouteLeadsToTheSameWorld(t *testing.T) {
	direct, roundabout, end := stream(t, Config{}, small), stream(t, Config{}, small), mgl32.Vec3{-40, 10, 30}
	edits := []Edit{{Position{-41, 30, 31}, "lamp"}, {Position{-40, -9, 32}, "air"}, {Position{61, 41, 1}, "bricks"}}
	direct.Edits = edits
	direct.frame(end, true)

	random := rand.New(rand.NewPCG(1, 2))
	roundabout.frame(end, true)
	for i := range 60 {
		roundabout.Edits = edits[:i%(len(edits)+1)]
		roundabout.frame(end.Add(mgl32.Vec3{random.Float32() - 0.5, 0, random.Float32() - 0.5}.Mul(60)), false)
		time.Sleep(time.Duration(i%3) * time.Millisecond)
		tiles := covered(roundabout.Chunks())
		for _, c := range roundabout.Chunks() {
			require.NotZero(t, roundabout.memory[c.First], "a chunk is not listed before its words are sent")
		}
		for j := range 64 {
			require.Equal(t, 1, tiles[tile{-9 + j/8, j % 8}], "while detail changes, ground is drawn just once")
		}
	}
	roundabout.frame(end.Add(mgl32.Vec3{9, 0, 0}), false)
	for roundabout.frame(end, false); roundabout.Stats().Waiting > 0 || roundabout.tree.turnsOwed > 0; time.Sleep(time.Millisecond) {
		roundabout.frame(end, false) // as in a window
	}
	assert.True(t, slices.Equal(direct.contents(), roundabout.contents()))
	assert.Equal(t, direct.Stats(), roundabout.Stats())
	assert.Zero(t, testing.AllocsPerRun(10, func() { direct.frame(end, true) }))

	direct.Seed++
	direct.frame(end, true)
	assert.False(t, slices.Equal(direct.contents(), roundabout.contents()))
	direct.Enabled = false
	direct.frame(end, true)
	assert.Equal(t, Stats{}, direct.Stats())
}

func TestTheNearestComeFirst(t *testing.T) {
	s := stream(t, Config{}, Range{Near: 64, Fine: 128, Far: 400})
	s.frame(mgl32.Vec3{}, false)
	require.Equal(t, maxJobs, s.workers.busy())
	var distances []int
	for i := range s.workers.ring {
		distances = append(distances, s.tree.distance(s.workers.ring[i].column))
	}
	assert.True(t, slices.IsSorted(distances))
	assert.Less(t, slices.Max(distances), 75*75, "256 tiles fill a circle of 72 blocks")
}

func TestALongFlightLeavesMemoryFlat(t *testing.T) {
	s := stream(t, Config{}, Range{Near: 16, Fine: 16, Far: 100})
	fly := func(from, to int) (heap uint64, nodes int) {
		for x := from; x < to; x += 40 {
			s.frame(mgl32.Vec3{float32(x), 50, float32(x) / 3}, true)
			require.EqualValues(t, wordBytes*(s.Stats().Words[Faces]+s.Stats().Words[Points]), s.Stats().PoolUsed, "the pool holds only what is drawn")
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return memory.HeapAlloc, len(s.tree.roots) + len(s.tree.spare)
	}
	length := 800
	if os.Getenv("CAIRN_FULL") != "" {
		length = 30_000
	}
	early, _ := fly(0, length)
	late, nodes := fly(length, 3*length)
	assert.Less(t, late, early+1<<20)
	assert.Less(t, nodes, 300)
}

func TestAFullPoolShortensTheView(t *testing.T) {
	s, before := stream(t, Config{PoolBytes: 60_000}, Range{Near: 32, Fine: 64, Far: 500}), notice.Count()
	s.frame(mgl32.Vec3{}, true)
	require.Equal(t, before+1, notice.Count())
	assert.Contains(t, notice.Recent()[len(notice.Recent())-1].Text, "pool of 0.06 MB is full")
	assert.Less(t, s.Range.Far, 200)
	assert.Greater(t, s.Stats().PoolUsed, uint64(30_000), "and no more than it must")

	roomy := stream(t, Config{}, s.Range)
	roomy.frame(mgl32.Vec3{}, true)
	assert.True(t, slices.Equal(roomy.contents(), s.contents()), "within the new distance nothing is missing")
}

func TestThePoolKeepsWhatItIsGiven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const size = 64 // words
		p, memory, held, next := pool{spans: suballoc.New(size * wordBytes)}, make([]uint32, size), map[piece][]uint32{}, uint32(0)
		var order []piece
		t.Repeat(map[string]func(*rapid.T){
			"put": func(t *rapid.T) {
				next++
				words := slices.Repeat([]uint32{next}, rapid.IntRange(1, 20).Draw(t, "words"))
				if room, ok := p.put(words); ok {
					held[room], order = words, append(order, room)
					return
				}
				taken := slices.Repeat([]byte{'.'}, size)
				for room := range held {
					copy(taken[room.Offset/wordBytes:], slices.Repeat([]byte{'x'}, int(room.Size/wordBytes)))
				}
				require.NotContains(t, string(taken), string(slices.Repeat([]byte{'.'}, len(words))), "it refused, but there was room")
			},
			"free": func(t *rapid.T) {
				if len(order) > 0 {
					i := rapid.IntRange(0, len(order)-1).Draw(t, "which")
					p.free(order[i])
					delete(held, order[i])
					order = slices.Delete(order, i, i+1)
				}
			},
			"send": func(t *rapid.T) {
				words, copies := p.drain()
				slices.Reverse(copies) // a GPU may do them in any order
				applyCopies(memory, words, copies)
				used := 0
				for room, want := range held {
					require.Equal(t, want, memory[room.Offset/wordBytes:][:len(want)])
					used += len(want) * wordBytes
				}
				require.EqualValues(t, used, p.spans.Used())
			},
		})
	})
}

func TestEditsSwapInAndOut(t *testing.T) {
	s, at := stream(t, Config{}, Range{Near: 16, Fine: 16, Far: 16}), Position{3, -1, -1}
	name := func() string {
		s.frame(mgl32.Vec3{}, true)
		return s.Blocks().Types[s.Block(at)].Name
	}
	original, untouched := name(), s.contents()
	dig := s.Swap(Edit{at, "air"})
	dig()
	assert.Equal(t, "air", name())
	assert.NotEqual(t, untouched, s.contents())
	build, before := s.Swap(Edit{at, "marble"}), notice.Count()
	build()
	assert.Equal(t, "unknown", name())
	assert.Equal(t, []Edit{{at, "marble"}}, s.Edits)
	assert.Equal(t, before+1, notice.Count())
	build()
	assert.Equal(t, "air", name())
	dig()
	assert.Equal(t, original, name())
	assert.Equal(t, untouched, s.contents())

	s.Edits = []Edit{{Position{0, 1 << 50, 0}, "stone"}, {Position{-1 << 62, 0, 1 << 62}, "stone"}, {Position{1<<63 - 9, 0, 0}, "air"}, {Position{0, bottom, 0}, "air"}}
	name()
	assert.Equal(t, untouched, s.contents(), "edits outside the world change nothing")
	s.frame(mgl32.Vec3{1e30, -1e30, 1e30}, true)
	assert.Empty(t, s.Chunks())
}

func TestTraceFindsTheNearestBlock(t *testing.T) {
	s := stream(t, Config{}, Range{Near: 16, Fine: 16, Far: 16})
	random := rand.New(rand.NewPCG(3, 4))
	for range 150 {
		s.Edits = append(s.Edits, Edit{Position{random.IntN(12) - 6, 20 + random.IntN(12), random.IntN(12) - 6}, "stone"})
	}
	s.frame(mgl32.Vec3{}, true)
	hits := 0
	for range 200 {
		ray := geom.Ray{Origin: mgl32.Vec3{0.3, 33.5, -0.2}, Direction: mgl32.Vec3{random.Float32() - 0.5, -1, random.Float32() - 0.5}.Normalize().Mul(15)}
		want, nearest := Position{}, float32(1)
		for _, edit := range s.Edits {
			if at, ok := ray.HitBox(geom.Box{Min: edit.At.Corner(), Max: edit.At.Corner().Add(mgl32.Vec3{1, 1, 1})}); ok && at < nearest {
				want, nearest = edit.At, at
			}
		}
		hit, ok := s.Trace(ray, 15)
		if require.Equal(t, want, hit.Block); ok {
			hits++
			assert.Equal(t, blockAt(ray.At(nearest-0.00001)), hit.Before)
		}
	}
	assert.Greater(t, hits, 50)
	hit, _ := s.Trace(geom.Ray{Origin: mgl32.Vec3{9.5, 5, 9.5}, Direction: mgl32.Vec3{0, -2, 0}}, 10)
	assert.Equal(t, Hit{Position{9, -1, 9}, Position{9, 0, 9}, mgl32.Vec3{9.5, -sink, 9.5}}, hit)
}

func TestBlocksReloadOnSave(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "blocks"), 0o700))
	save := func(text string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "blocks", "mine.lua"), []byte(text), 0o600))
	}
	save("broken(")
	_, err := Open(Config{Assets: folder})
	require.ErrorContains(t, err, "mine.lua:1")

	s, at := stream(t, Config{Assets: folder, Watch: true}, Range{Near: 16, Fine: 16, Far: 16}), Position{0, 3, 0}
	s.Edits = []Edit{{at, "marble"}}
	saveAndWait := func(text string) string {
		s.frame(mgl32.Vec3{}, true)
		save(text)
		for before, start := notice.Count(), time.Now(); notice.Count() == before; time.Sleep(10 * time.Millisecond) {
			require.Less(t, time.Since(start), time.Minute)
			s.frame(mgl32.Vec3{}, true)
		}
		return s.Blocks().Types[s.Block(at)].Name
	}
	assert.Equal(t, "marble", saveAndWait(`version(1) block {name = "marble", texture = "builtin:rock.png"}`))
	assert.Equal(t, "marble", saveAndWait("version(1)\nblock {}"), "a mistake keeps the old blocks")
	assert.Contains(t, notice.Recent()[len(notice.Recent())-1].Text, "mine.lua:2")
}

func TestOnlyWildTerrainLacksTheCourtyardsClearingAndPath(t *testing.T) {
	blocks, err := block.Load("")
	require.NoError(t, err)
	tame, wild := newTerrain(1, false, blocks), newTerrain(1, true, blocks)
	for z := float32(0); z >= courtyard.PathEnd; z -= 2 {
		x, z := float64(courtyard.PathAt(z)), float64(z)
		require.Zero(t, tame.fromPath(x, z), "The courtyard's standing stones line the path.")
		require.Zero(t, tame.height(x, z))
		require.NotZero(t, wild.height(x, z))
	}
	assert.Equal(t, tame.height(900, 900), wild.height(900, 900))
}
