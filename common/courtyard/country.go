package courtyard

import "github.com/cairn/cairn/common/geom"

// PathEnd is the Z at which the path from the gateway ends, just past the last standing stones.
const PathEnd = -courtEdge - 156

// PathAt returns the X of the middle of that path, at some Z.
func PathAt(z float32) float32 {
	distance := max(-courtEdge-z, 0)
	return -0.225*distance + 1.3*geom.Sin(distance/13)
}

// addStandingStones sets pairs of stones along the path, ever further apart. The
// path bends so as to stay within the arch, as the start camera sees it. The
// ground is level all the way, and its track is drawn between the pairs.
func (l *layout) addStandingStones() {
	for i, distance := range []float32{7, 15, 24, 35, 48, 63, 81, 101, 124, 150} {
		middle := PathAt(-courtEdge - distance)
		for side := range 2 {
			index, sign := 2*i+side, float32(2*side-1)
			at := spot{middle + sign*(2.3+distance/60), 0, -courtEdge - distance, 40*scatter(index) - 20 + 180*float32(i%2)}
			size := 0.85 + distance/170
			l.addCopy("standing_stone.obj", Scenery, at).
				scale(size, size*(0.85+0.35*scatter(index+7)), size).lean(10*scatter(index+3)-5).fade(index, 0.2)
		}
	}
}

func (l *layout) addLandscape() {
	l.add("Land", "land.obj", Landscape, spot{})
	for i, tree := range []struct{ x, z, height float32 }{
		{5.2, -13, 1.05}, {7.3, -14.5, 1.3}, {12.8, -10.5, 0.95}, {13, -1, 1}, {13.5, 6, 1.15},
		{-20, -12.2, 1.3}, {-23, -18.5, 0.95}, {-24, 3, 1},
		{-8, 17, 1}, {7, 15, 1.1},
	} {
		at := spot{tree.x, 0, tree.z, 360 * scatter(i)}
		l.addCopy("cypress.obj", Landscape, at).scale(1, tree.height, 1).fade(i, 0.3)
	}
}
