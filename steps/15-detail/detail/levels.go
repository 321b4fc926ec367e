package detail

import (
	"math"

	"github.com/cairn/cairn/common/model"
)

const (
	// Each level aims at this fraction of the one before, so all of them add up to 2/3 of the full mesh.
	levelRatio = 0.4
	// A level that keeps more than this fraction of the one before is not worth its memory.
	worstRatio = 0.7
	// With fewer triangles than this, most of the time goes on the instance itself, so a coarser level saves nothing.
	minTriangles = 8
)

// Levels returns the levels of detail that are coarser than m, finest first. They index m's own
// vertices, and their errors never decrease. A mesh as small as a cube gets none.
func Levels(m *model.Mesh) []model.Level {
	var levels []model.Level
	s := newSimplifier(m)
	for previous := float64(len(m.Indices) / 3); len(levels) < model.MaxLevels-1; previous = float64(s.count) {
		target := int(previous * levelRatio)
		if target < minTriangles {
			break
		}
		// Each level carries on from the last, so the quadrics still describe the full mesh.
		s.reduce(target)
		if s.count == 0 || float64(s.count) > previous*worstRatio {
			break
		}
		levels = append(levels, s.level())
	}
	return levels
}

// Simplify returns m with at most the given number of triangles, or as near to that as it can get.
func Simplify(m *model.Mesh, triangles int) model.Level {
	s := newSimplifier(m)
	s.reduce(triangles)
	return s.level()
}

func (s *simplifier) level() model.Level {
	distance := math.Sqrt(s.worst)
	if s.lostArea > 0 {
		// One leaf may vanish when it is a pixel wide, but a tree must not turn bare. So the lost area
		// also counts as a strip across the mesh, or, if that is less, as the distance by which a ball
		// of this size must shrink to lose the same fraction.
		distance = max(distance, min(s.lostArea/s.size, s.lostArea/s.fullArea*s.size/8))
	}
	return model.Level{Indices: s.indices(), Error: float32(distance)}
}
