package voxel

import (
	"math"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/voxel/internal/noise"
)

const (
	plotSize  = 7 // each square of this side has one tree or none
	treeReach = 5 // no leaf is further than this from its trunk
)

type tree struct {
	x, z, foot    int
	trunk, height float64 // where the crown starts and ends, above the foot
	radius        float64
	leaves        block.ID
}

// plant adds every tree that reaches into a grid, whichever chunk its trunk is in. Where two
// overlap the first wins, and every grid meets them in the same order.
func (t *terrain) plant(g *grid) {
	for i := floorDiv(g.x-treeReach, plotSize); i*plotSize < g.x+g.nx*g.scale+treeReach; i++ {
		for j := floorDiv(g.z-treeReach, plotSize); j*plotSize < g.z+g.nz*g.scale+treeReach; j++ {
			if tr, ok := t.treeOn(i, j); ok {
				t.grow(g, tr)
			}
		}
	}
}

func (t *terrain) treeOn(i, j int) (tr tree, ok bool) {
	dice := t.trees.Hash(i, j)
	roll := func() float64 { // from 0 up to 1
		dice >>= 10
		return float64(dice%1024) / 1024
	}
	tr.x, tr.z = i*plotSize+int(roll()*plotSize), j*plotSize+int(roll()*plotSize)
	x, z, luck := float64(tr.x), float64(tr.z), roll()
	wooded := noise.Ramp(0, 0.55, t.woods.Fractal(x/210, z/210, 2)+0.6*knolls(x, z))
	if luck > (0.03+0.7*wooded)*noise.Ramp(0.05, 0.4, t.wildness(x, z)) {
		return tr, false
	}
	height, size, kind := t.height(x, z), roll(), t.species.Smooth(x/160, z/160)+roll()-0.5
	tr.foot = int(math.Floor(height + 0.5))
	if height < seaLevel+3 || height > treeLine-14*size || t.undermined(x, z) {
		return tr, false
	}
	if kind < height/45-0.75 {
		tr.trunk, tr.height, tr.radius, tr.leaves = 2, 10+6*size, 2.8+size, t.needles
		return tr, true
	}
	tr.trunk, tr.height, tr.radius = 2+size, 7+4*size, 2.7+1.7*size
	switch {
	case luck < 0.004:
		tr.leaves = t.leaves[4] // a rare one, in blossom
	case kind > 0.55:
		tr.leaves = t.leaves[2+dice%2] // in autumn colours
	default:
		tr.leaves = t.leaves[dice%2]
	}
	return tr, true
}

// undermined reports whether a tree here might stand over the mouth of a cave.
func (t *terrain) undermined(x, z float64) bool {
	return math.Abs(across(t.caves[0], x, z)) < 1 || math.Abs(across(t.caves[1], x, z)) < 1
}

func (t *terrain) grow(g *grid, tr tree) {
	for i := max(g.postX(tr.x-treeReach), 0); i <= min(g.postX(tr.x+treeReach), g.nx-1); i++ {
		for j := max(g.postZ(tr.z-treeReach), 0); j <= min(g.postZ(tr.z+treeReach), g.nz-1); j++ {
			p, x, z := g.post(i, j)
			out := (length(float64(x-tr.x), float64(z-tr.z)) + 0.7*t.grain.Chance(x, z)) / tr.radius
			if i == g.postX(tr.x) && j == g.postZ(tr.z) { // the trunk's voxel is there at any scale, so that no crown floats
				stem := t.log
				if out = min(out, 0.1); g.scale > 2 {
					stem = tr.leaves
				}
				p.add(tr.foot, tr.foot+int(tr.trunk)+1, stem)
			}
			if out >= 1 {
				continue
			}
			low, high := 0.0, 1-out // a cone
			if tr.leaves != t.needles {
				bulge := math.Sqrt(1 - out*out)
				low, high = 0.4-0.4*bulge, 0.4+0.6*bulge
			}
			p.add(tr.foot+int(noise.Mix(tr.trunk, tr.height, low)+0.5), tr.foot+int(noise.Mix(tr.trunk, tr.height, high)+0.5), tr.leaves)
		}
	}
}
