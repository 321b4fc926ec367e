package sidebyside

import "regexp"

// A word is a name, a number or one sign. Spaces are not, so that a line that
// gofmt only realigned has nothing marked.
var wordPattern = regexp.MustCompile(`[\pL\pN_]+|\S`)

type word struct {
	Range
	text string
}

func splitAll(lines []string) [][]word {
	all := make([][]word, len(lines))
	for i, line := range lines {
		for _, at := range wordPattern.FindAllStringIndex(line, -1) {
			all[i] = append(all[i], word{Range{at[0], at[1]}, line[at[0]:at[1]]})
		}
	}
	return all
}

// shared returns the words that two lines have in common, favouring long ones.
func shared(a, b []word) []pair {
	return align(len(a), len(b), func(i, j int) int {
		if a[i].text != b[j].text {
			return 0
		}
		return len(a[i].text)
	})
}

// likeness is the percentage of two lines' letters that is in shared words, or 0
// if it is so low that marks would be mere noise.
func likeness(a, b []word) int {
	const leastPercent = 50
	var total, same int
	for _, line := range [][]word{a, b} {
		for _, w := range line {
			total += len(w.text)
		}
	}
	for _, p := range shared(a, b) {
		same += 2 * len(a[p.i].text)
	}
	if total == 0 || 100*same < leastPercent*total {
		return 0
	}
	return 100 * same / total
}

// marks returns the runs of words that each line has and the other lacks.
func marks(a, b []word) (inA, inB []Range) {
	var next pair
	for _, p := range append(shared(a, b), pair{len(a), len(b)}) {
		if p.i > next.i {
			inA = append(inA, Range{a[next.i].Start, a[p.i-1].End})
		}
		if p.j > next.j {
			inB = append(inB, Range{b[next.j].Start, b[p.j-1].End})
		}
		next = pair{p.i + 1, p.j + 1}
	}
	return inA, inB
}
