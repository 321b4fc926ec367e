package suballoc

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestSpansNeverOverlapAndAllComeBack(t *testing.T) {
	const size = 4096
	rapid.Check(t, func(t *rapid.T) {
		a, taken := New(size), []Span(nil)
		t.Repeat(map[string]func(*rapid.T){
			"take": func(t *rapid.T) {
				alignment := uint64(1) << rapid.IntRange(0, 8).Draw(t, "shift")
				s, ok := a.Take(rapid.Uint64Range(1, 600).Draw(t, "size"), alignment)
				if !ok {
					return
				}
				require.Zero(t, s.Offset%alignment)
				require.LessOrEqual(t, s.end(), uint64(size))
				require.False(t, slices.ContainsFunc(taken, func(o Span) bool { return s.Offset < o.end() && o.Offset < s.end() }))
				taken = append(taken, s)
			},
			"return": func(t *rapid.T) {
				if len(taken) > 0 {
					i := rapid.IntRange(0, len(taken)-1).Draw(t, "which")
					a.Return(taken[i])
					taken = slices.Delete(taken, i, i+1)
				}
			},
		})
		for _, s := range taken {
			a.Return(s)
		}
		require.Equal(t, New(size), a)
	})
}

func TestAlignmentLeavesNoGapsToSearch(t *testing.T) {
	a := New(1 << 20)
	for range 100 {
		_, ok := a.Take(200, 256)
		require.True(t, ok)
	}
	require.Len(t, a.gaps, 1)
}
