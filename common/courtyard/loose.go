package courtyard

import (
	"fmt"
	"math"
)

// Stacks returns crates and stones at rest, for a program that can knock them over. They are not among the [Placements].
func Stacks() []Placement {
	const small, rows = 0.45, 4
	const side = small * crateSize
	var l layout
	for row := range rows {
		for i := range rows - row {
			along := 1.1 * side * (float32(i) - float32(rows-row-1)/2)
			l.addLoose("Stacked crate", "crate.obj", spot{5 + along, side * float32(row), -3.7, 0}, small)
		}
	}
	for i := range 3 { // between the dais and the pilgrim's way
		l.addLoose("Stacked crate", "crate.obj", spot{3.45, side * float32(i), 1.95, 25 * float32(i)}, small)
	}
	for i, at := range [][2]float32{{3, 2.65}, {2.6, 3}, {3.8, 1.2}} {
		l.addLoose("Stone", "capstone.obj", spot{at[0], 0.03, at[1], 360 * scatter(i)}, 0.5)
	}
	return l.placements
}

// Shower returns crates and stones in the air above the dais, none touching another.
func Shower(count int) []Placement {
	const lowest, gap, jitter = 4.4, 1, 0.2 // metres
	const narrowest, widest = 4, 16         // in things along a side
	side := min(max(int(math.Cbrt(float64(count))), narrowest), widest)
	var l layout
	for i := range count {
		across := func(place, salt int) float32 {
			return gap*(float32(place)-float32(side-1)/2) + jitter*scatter(i%1000+salt)
		}
		at := spot{across(i%side, 0), lowest + gap*float32(i/side/side), across(i/side%side, 9), 360 * scatter(i%1000)}
		if i%3 == 0 {
			l.addLoose("Falling stone", "capstone.obj", at, 0.7).lean(at.turn / 8)
		} else {
			l.addLoose("Falling crate", "crate.obj", at, 0.45).lean(at.turn / 8)
		}
	}
	return l.placements
}

func (l *layout) addLoose(noun, model string, at spot, size float32) *Placement {
	index := len(l.placements)
	return l.add(fmt.Sprintf("%s %d", noun, index+1), model, Loose, at).scale(size, size, size).fade(index%1000, 0.25)
}
