package patch

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// slack is how many lines a line of context may have moved, and still count.
const slack = 4

// locate returns the line, from first on, where the change begins. The lines
// that it removes must be there; of those around them, it is enough that some are.
func (c *change) locate(lines []string, first int) (int, error) {
	removed := (*c.hunk)[c.start:c.end]
	best, bestScore, tied := -1, 0, false
	for at := first; at+len(removed) <= len(lines); at++ {
		if !slices.EqualFunc(removed, lines[at:at+len(removed)], alike) {
			continue
		}
		switch score := c.score(lines, at); {
		case score > bestScore:
			best, bestScore, tied = at, score, false
		case score == bestScore && at > best+slack: // nearer ones are the two sides of a new line
			tied = true
		}
	}
	if best < 0 {
		return 0, errors.New("no longer has these lines")
	} else if tied {
		return 0, errors.New("has these lines in more than one place")
	}
	return best, nil
}

// score says how well the context fits if the change is at a line. A line in its
// place counts for more the closer it is to the change, and one that is only near
// its place counts for little. A brace or a blank line is found anywhere, so the
// score is 0 unless a line with words fits too.
func (c *change) score(lines []string, at int) int {
	const adjacentPoints = 16
	score, wordsWanted, wordsFound := 1, false, false
	anchored := c.end > c.start || len(*c.hunk) == 0 // an insertion needs a neighbour
	for i, context := range *c.hunk {
		place, low, high, distance := at+i-c.start, 0, at, c.start-1-i
		if i >= c.end {
			low, high, distance = at+c.end-c.start, len(lines), i-c.end
		} else if i >= c.start {
			continue
		}
		points := 0
		for near := max(place-slack, low); near < min(place+slack+1, high); near++ {
			if fits := alike(context, lines[near]); fits && near == place {
				points, anchored = max(adjacentPoints>>distance, 2), anchored || distance == 0
			} else if fits {
				points = max(points, 1)
			}
		}
		words := strings.ContainsFunc(context, unicode.IsLetter)
		score, wordsWanted, wordsFound = score+points, wordsWanted || words, wordsFound || words && points > 0
	}
	if !anchored || wordsWanted && !wordsFound {
		return 0
	}
	return score
}

// alike ignores spacing, which gofmt changes when a neighbour grows.
func alike(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }
