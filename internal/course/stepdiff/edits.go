package stepdiff

import (
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// anchor is a line that occurs once in each text, by its byte offset in each.
type anchor struct{ before, after, length int }

// edits returns the line edits that turn before into after.
//
// udiff stops searching after about a hundred changed lines and shows the rest
// as one replaced block, and a lesson often changes more. So the texts are
// first cut at lines that plainly correspond, as in Bram Cohen's patience
// diff, and udiff is given the pieces.
func edits(before, after string) []udiff.Edit {
	var all []udiff.Edit
	var doneBefore, doneAfter int
	end := anchor{before: len(before), after: len(after)}
	for _, a := range append(longestInOrder(anchors(before, after)), end) {
		for _, edit := range udiff.Lines(before[doneBefore:a.before], after[doneAfter:a.after]) {
			edit.Start += doneBefore
			edit.End += doneBefore
			all = append(all, edit)
		}
		doneBefore, doneAfter = a.before+a.length, a.after+a.length
	}
	return all
}

// anchors returns the anchors in the order of before.
func anchors(before, after string) []anchor {
	inAfter := uniqueLines(after)
	var found []anchor
	for line, offset := range uniqueLines(before) {
		if other, ok := inAfter[line]; ok && offset != repeated && other != repeated {
			found = append(found, anchor{offset, other, len(line)})
		}
	}
	slices.SortFunc(found, func(a, b anchor) int { return a.before - b.before })
	return found
}

const repeated = -1

// uniqueLines maps each line to its byte offset, or to repeated.
func uniqueLines(text string) map[string]int {
	offsets := map[string]int{}
	offset := 0
	for line := range strings.Lines(text) {
		if _, seen := offsets[line]; seen {
			offsets[line] = repeated
		} else {
			offsets[line] = offset
		}
		offset += len(line)
	}
	return offsets
}

// longestInOrder keeps the most anchors that are in order in the second text
// too, which drops lines that moved: a longest increasing subsequence.
func longestInOrder(all []anchor) []anchor {
	var tails []int // tails[n] ends the best run of n+1 anchors so far
	previous := make([]int, len(all))
	for i, a := range all {
		n := sort.Search(len(tails), func(n int) bool { return all[tails[n]].after > a.after })
		if n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	if len(tails) == 0 {
		return nil
	}
	run := make([]anchor, len(tails))
	for n, i := len(run)-1, tails[len(tails)-1]; n >= 0; n, i = n-1, previous[i] {
		run[n] = all[i]
	}
	return run
}
