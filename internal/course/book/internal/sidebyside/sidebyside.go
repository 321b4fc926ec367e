// Package sidebyside lays a file's diff out in two columns: each changed line
// beside the line that it became, with the words that differ marked.
package sidebyside

import (
	"fmt"
	"strings"
)

// Kind says what a block's lines have in common.
type Kind int

// The kinds of block.
const (
	Context Kind = iota // unchanged, and near a change
	Distant             // unchanged, and outside the unified diff
	Changed
)

// Block is a run of rows of one kind.
type Block struct {
	Kind Kind
	Rows []Row
}

// Row is a line before and after.
type Row struct{ Before, After Cell }

// Cell is one side of a row.
type Cell struct {
	Line  int     // from 1, or 0 if this side has none
	Marks []Range // the words that the other side lacks, if the two are alike
}

// Range is a span of bytes in a line.
type Range struct{ Start, End int }

// Layout returns every line of both texts, given the unified diff between them.
func Layout(unified string, before, after []string) ([]Block, error) {
	l := layout{before: before, after: after}
	_, hunks, _ := strings.Cut(unified, "\n@@")
	for line := range strings.Lines("@@" + hunks) {
		switch line[0] {
		case '@':
			var first int
			if _, err := fmt.Sscanf(line, "@@ -%d", &first); err != nil {
				return nil, fmt.Errorf("cannot read the hunk %q", strings.TrimSpace(line))
			}
			l.keep(Distant, first-1-l.doneBefore-l.deleted)
		case ' ':
			l.keep(Context, 1)
		case '-':
			l.deleted++
		case '+':
			l.added++
		}
		if l.doneBefore+l.deleted > len(before) || l.doneAfter+l.added > len(after) {
			return nil, fmt.Errorf("the diff runs past the end of the file at %q", strings.TrimSpace(line))
		}
	}
	l.keep(Distant, len(before)-l.doneBefore-l.deleted)
	return l.blocks, nil
}

type layout struct {
	before, after         []string
	blocks                []Block
	doneBefore, doneAfter int // lines that are in blocks
	deleted, added        int // lines after those, of a change that is still being read
}

// keep ends the change that was being read, and adds count unchanged lines.
func (l *layout) keep(kind Kind, count int) {
	l.endChange()
	for range count {
		l.add(kind, true, true)
	}
}

// endChange puts lines that are alike in one row, and the rest in the rows between.
func (l *layout) endChange() {
	startBefore, startAfter := l.doneBefore, l.doneAfter
	deleted, added := splitAll(l.before[startBefore:][:l.deleted]), splitAll(l.after[startAfter:][:l.added])
	fillTo := func(before, after int) {
		for l.doneBefore < startBefore+before || l.doneAfter < startAfter+after {
			l.add(Changed, l.doneBefore < startBefore+before, l.doneAfter < startAfter+after)
		}
	}
	for _, p := range align(len(deleted), len(added), func(i, j int) int { return likeness(deleted[i], added[j]) }) {
		fillTo(p.i, p.j)
		row := l.add(Changed, true, true)
		row.Before.Marks, row.After.Marks = marks(deleted[p.i], added[p.j])
	}
	fillTo(l.deleted, l.added)
	l.deleted, l.added = 0, 0
}

// add makes a row of the next line of either side, or of both.
func (l *layout) add(kind Kind, before, after bool) *Row {
	var row Row
	if before {
		l.doneBefore++
		row.Before.Line = l.doneBefore
	}
	if after {
		l.doneAfter++
		row.After.Line = l.doneAfter
	}
	if len(l.blocks) == 0 || l.blocks[len(l.blocks)-1].Kind != kind {
		l.blocks = append(l.blocks, Block{Kind: kind})
	}
	block := &l.blocks[len(l.blocks)-1]
	block.Rows = append(block.Rows, row)
	return &block.Rows[len(block.Rows)-1]
}
