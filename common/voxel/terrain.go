package voxel

import (
	"math"
	"strconv"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/voxel/internal/noise"
)

// The numbers here were chosen by eye, and are in blocks. Saved scenes hold only a seed
// and what was changed, so to change any of them is to move the ground under those scenes.
const (
	seaLevel = -8 // a multiple of the largest voxel, so that water is level at every scale
	treeLine = 72
	snowLine = 100
)

// terrain is the landscape before any edit. Everything in it is a function of the
// seed and a place, which is why chunks can be made in any order.
type terrain struct {
	wild bool // it has no clearing and no path

	warpX, warpZ, land, hills, ridges, rivers, dryness, grain noise.Seed
	woods, species, trees                                     noise.Seed
	caves                                                     [2]noise.Seed

	grass                                                                     [6]block.ID
	leaves                                                                    [5]block.ID
	flowers, dirt, gravel, sand, snow, stone, slate, log, needles, water, gem block.ID
}

func newTerrain(seed int, wild bool, blocks *block.Set) *terrain {
	t := &terrain{
		wild:    wild,
		flowers: blocks.ID("flowers"), dirt: blocks.ID("dirt"), gravel: blocks.ID("gravel"), sand: blocks.ID("sand"),
		snow: blocks.ID("snow"), stone: blocks.ID("stone"), slate: blocks.ID("slate"), log: blocks.ID("log"),
		needles: blocks.ID("needles"), water: blocks.ID("water"), gem: blocks.ID("crystal"),
	}
	for i := range t.grass {
		t.grass[i] = blocks.ID("grass_" + strconv.Itoa(i+1))
	}
	for i := range t.leaves {
		t.leaves[i] = blocks.ID("leaves_" + strconv.Itoa(i+1))
	}
	for i, s := range []*noise.Seed{&t.warpX, &t.warpZ, &t.land, &t.hills, &t.ridges, &t.rivers, &t.dryness, &t.grain,
		&t.woods, &t.species, &t.trees, &t.caves[0], &t.caves[1]} {
		*s = noise.Seed(seed).Fork(i + 1)
	}
	return t
}

func length(x, z float64) float64 { return math.Sqrt(x*x + z*z) }

// fromPath returns the distance to the middle of the path that leaves the clearing, roughly.
func (t *terrain) fromPath(x, z float64) float64 {
	const unaffected, start, end = 400, -10, -166 // the path runs along Z from start to end
	if t.wild || max(math.Abs(x), math.Abs(z)) > unaffected {
		return unaffected
	}
	along := min(max(z, end), 0)
	walked := max(start-float32(along), 0)
	return length(x-float64(-0.225*walked+1.3*geom.Sin(walked/13)), z-along)
}

// wildness is 0 on the level ground of the clearing at the origin and of its path, and 1 well away from them.
func (t *terrain) wildness(x, z float64) float64 {
	if t.wild {
		return 1
	}
	return noise.Ramp(0, 60, min(length(x, z)-27, t.fromPath(x, z)-7))
}

// height returns the level of the ground.
func (t *terrain) height(x, z float64) float64 {
	// Bending the plane first makes ridges and rivers wander.
	u, v := x+45*t.warpX.Smooth(x/190, z/190), z+45*t.warpZ.Smooth(x/190, z/190)
	home, land := length(x, z), t.land.Fractal(u/900, v/900, 2)
	height := 10 + 14*land + 26*t.hills.Fractal(u/170, v/170, 5)

	// Folding noise at zero makes a crease: a ridge one way up, and a valley the other.
	river := math.Abs(t.rivers.Fractal(u/800, v/800, 2))
	height = noise.Mix(seaLevel-6, height, noise.Ramp(0, 0.16, river))
	ring := 0.55 * noise.Ramp(1500, 900, home) // so that the courtyard has a skyline, whatever the seed
	if high := noise.Ramp(0, 0.7, land+ring) * noise.Ramp(230, 760, home) * noise.Ramp(0.03, 0.42, river); high > 0 {
		height += high * (12 + 125*t.crags(u/380, v/380))
	}
	const lakeX, lakeZ = -165, -115 // in sight of the start camera
	height = noise.Mix(seaLevel-7, height, noise.Ramp(55, 215, length((x+u)/2-lakeX, (z+v)/2-lakeZ)))
	return min(height+34*knolls((x+u)/2, (z+v)/2)+0.7*t.grain.Smooth(x/7, z/7), top-Size) * t.wildness(x, z)
}

// crags adds up ridges, each finer than the last, and stronger where those before are high.
func (t *terrain) crags(x, z float64) (sum float64) {
	for octave, weight := 0, 1.0; octave < 5; octave++ {
		ridge := max(1-math.Abs((t.ridges+noise.Seed(octave)).Smooth(x, z)), 0)
		sum, weight = sum+weight*ridge*ridge, weight*(0.2+0.3*ridge)
		x, z = 1.7*x-1.3*z+0.4, 1.3*x+1.7*z+0.2
	}
	return sum
}

// knolls is 1 on the tops of the wooded hills that frame the lake and the path, and 0 away from them.
func knolls(x, z float64) (most float64) {
	for _, hill := range [...]struct{ x, z, radius float64 }{{-85, -255, 115}, {55, -125, 95}, {-150, -20, 80}} {
		most = max(most, noise.Ramp(hill.radius, 0, length(x-hill.x, z-hill.z)))
	}
	return most
}

// ground fills one post of a grid, from the bedrock to the surface of the water.
func (t *terrain) ground(p post, x, z int) {
	fx, fz := float64(x), float64(z)
	height := t.height(fx, fz)
	surface, grain := int(math.Floor(height+0.5)), t.grain.Chance(x, z)
	cover, soil := t.cover(fx, fz, height, grain)
	p.fill(bottom, surface-3, t.stone)
	p.fill(surface-3, surface, soil)
	p.fill(surface, seaLevel, t.water)
	p.cap(surface, cover)
	p.note(surface, max(surface, seaLevel))

	// Caves stay away from water, which would not flow into them, and are too small to show in large voxels.
	if room := noise.Ramp(seaLevel+3, seaLevel+9, height) * noise.Ramp(0.5, 1, t.wildness(fx, fz)); room > 0 && p.scale <= 2 {
		for i, seed := range t.caves {
			t.tunnel(p, seed, fx, fz, height-float64(7+9*i), room, grain)
		}
	}
}

// cover chooses the top block and what lies under it. Grain roughens the borders between them.
func (t *terrain) cover(x, z, height, grain float64) (cover, soil block.ID) {
	dryness := t.dryness.Fractal(x/110, z/110, 3)
	switch level := height + 16*dryness + 5*grain; {
	case height < seaLevel+1.2+dryness:
		return t.sand, t.sand
	case level > snowLine+8:
		return t.snow, t.slate
	case level > treeLine+8 && int(height/5)%2 == 0:
		return t.slate, t.slate
	case level > treeLine:
		return t.stone, t.stone
	case z < 0 && t.fromPath(x+0.5, z+0.5) < 1.1+0.5*grain:
		return t.gravel, t.dirt
	case grain > 0.9 && math.Abs(dryness+0.1) < 0.07:
		return t.flowers, t.dirt
	}
	shade := (0.45 + 0.7*dryness + 0.14*(grain-0.5)) * float64(len(t.grass))
	cover = t.grass[min(max(int(shade), 0), len(t.grass)-1)]
	return cover, cover // a steep bank is green too
}

// across goes from -1 to 1 over the width of a cave, which follows the line where some noise is zero.
func across(cave noise.Seed, x, z float64) float64 { return cave.Fractal(x/150, z/150, 2) / 0.06 }

// tunnel carves a cave that rises and falls about a level, and so now and then breaks out into the open.
func (t *terrain) tunnel(p post, seed noise.Seed, x, z, level, room, grain float64) {
	aside := across(seed, x, z)
	if aside*aside >= room {
		return
	}
	middle, half := level+11*(seed+7).Smooth(x/70, z/70), 3.6*math.Sqrt(room-aside*aside)
	floor, roof := int(math.Floor(middle-0.7*half)), int(math.Floor(middle+half))
	if floor == roof {
		return
	}
	p.fill(floor, roof, block.Air)
	p.note(floor, floor)
	if grain < 0.025 && p.scale == 1 && p.cells[floor-1-bottom] == t.stone {
		p.fill(floor, floor+1, t.gem)
	}
}
