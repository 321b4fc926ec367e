package sidebyside

import (
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func layOut(t require.TestingT, before, after []string) []Block {
	text := func(lines []string) string { return strings.Join(append(lines[:len(lines):len(lines)], ""), "\n") }
	blocks, err := Layout(udiff.Unified("a", "b", text(before), text(after)), before, after)
	require.NoError(t, err)
	return blocks
}

func TestLinesThatAreAlikeShareARow(t *testing.T) {
	before := []string{"a", "b", "c", "d", "draw(frame, list)", "gone", "size  int"}
	after := []string{"a", "b", "c", "d", "// Shadows come first.", "draw(frame, shadow.Set, objects, list)", "size    int"}
	blocks := layOut(t, before, after)
	require.Len(t, blocks, 3)
	assert.Equal(t, Block{Distant, []Row{{Cell{Line: 1}, Cell{Line: 1}}}}, blocks[0])
	assert.Equal(t, Context, blocks[1].Kind)
	assert.Equal(t, Block{Changed, []Row{
		{After: Cell{Line: 5}},
		{Cell{Line: 5}, Cell{6, []Range{{len("draw(frame, "), len("draw(frame, shadow.Set, objects,")}}}},
		{Before: Cell{Line: 6}},
		{Cell{Line: 7}, Cell{Line: 7}},
	}}, blocks[2])
}

func TestEachColumnIsItsFile(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"", "}", "@@ x", "-- y", "f(a, b)", "f(a, c)", "g()"}), 0, 40)
	rapid.Check(t, func(t *rapid.T) {
		start, end := lines.Draw(t, "start"), lines.Draw(t, "end")
		before := append(append(lines.Draw(t, "old"), start...), end...)
		after := append(append(append(lines.Draw(t, "new"), start...), "more"), end...)
		var left, right int
		for _, block := range layOut(t, before, after) {
			for _, row := range block.Rows {
				if row.Before.Line > 0 {
					left++
					require.Equal(t, left, row.Before.Line)
				}
				if row.After.Line > 0 {
					right++
					require.Equal(t, right, row.After.Line)
				}
				if block.Kind != Changed {
					require.Equal(t, before[left-1], after[right-1])
				}
			}
		}
		assert.Equal(t, []int{len(before), len(after)}, []int{left, right})
	})
}

func TestADiffOfOtherTextsIsAnError(t *testing.T) {
	_, err := Layout("--- a\n+++ b\n@@ -1,2 +1 @@\n-x\n-y\n+z\n", []string{"x"}, []string{"z"})
	assert.ErrorContains(t, err, "past the end")
}
