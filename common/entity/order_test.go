package entity

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/geom"
)

func TestMoveBeforeAgreesWithASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := NewWorld()
		var want []ID
		for range rapid.IntRange(1, 20).Draw(t, "moves") {
			added, _ := w.Spawn(None, geom.Identity())
			want = append(want, added)
			id := rapid.SampledFrom(want).Draw(t, "id")
			want = slices.DeleteFunc(want, func(other ID) bool { return other == id })
			place := rapid.IntRange(0, len(want)).Draw(t, "place")
			before, revision := append(slices.Clone(want), None)[place], w.Revision()
			want = slices.Insert(want, place, id)

			w.MoveBefore(id, before)
			require.Equal(t, want, slices.Collect(w.Children(None)))
			require.Equal(t, want[0], w.FirstChild(None))
			require.Equal(t, before, w.NextSibling(id))
			require.NotEqual(t, revision, w.Revision())
		}
	})
}

func TestRevisionCountsOnlyStructure(t *testing.T) {
	w := NewWorld()
	id, _ := w.Spawn(None, geom.Identity())
	revision := w.Revision()
	require.NotZero(t, revision)
	w.SetLocal(id, geom.Identity())
	TableOf[int](w).Set(id, 1)
	w.Update()
	require.Equal(t, revision, w.Revision())
	w.Destroy(id)
	require.NotEqual(t, revision, w.Revision())
}
