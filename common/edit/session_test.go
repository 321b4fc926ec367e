package edit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/entity"
)

// randomExport returns some of six nodes, in any hierarchy.
func randomExport(t *rapid.T) *export {
	file, parents := &export{lampOn: float32(rapid.IntRange(0, 2).Draw(t, "lamp"))}, []string{""}
	keys := rapid.Permutation([]string{"a", "b", "c", "d", "e", "f"}).Draw(t, "keys")
	for _, key := range keys[rapid.IntRange(0, 3).Draw(t, "left out"):] {
		file.nodes = append(file.nodes, node{
			key, rapid.SampledFrom(parents).Draw(t, "parent"), float32(rapid.IntRange(0, 2).Draw(t, "x")),
			rapid.SampledFrom([]string{key + "/oak", key + "/pine", "", "knob"}).Draw(t, "mesh"),
		})
		parents = append(parents, key)
	}
	return file
}

// orderlyExport is randomExport with every node under its nearest ancestor in one fixed hierarchy.
// A conflict between two hierarchies becomes an override of its own, which undo does not take back.
func orderlyExport(t *rapid.T) *export {
	file, parents := randomExport(t), map[string]string{"b": "a", "c": "b", "d": "a", "f": "e"}
	slices.SortFunc(file.nodes, func(a, b node) int { return strings.Compare(a.key, b.key) })
	for i, n := range file.nodes {
		parent := parents[n.key]
		for parent != "" && !slices.ContainsFunc(file.nodes, func(other node) bool { return other.key == parent }) {
			parent = parents[parent]
		}
		file.nodes[i].parent = parent
	}
	return file
}

type action struct {
	name string
	do   func()
}

// randomAction does one of the things that a user can do to a scene with models in it.
func randomAction(t *rapid.T, s *studio, nextExport func(*rapid.T) *export, skip func(entity.ID) bool, more ...action) {
	ids := append(slices.DeleteFunc(slices.Collect(s.walk(entity.None)), skip), entity.None)
	pick := func() entity.ID { return rapid.SampledFrom(ids).Draw(t, "entity") }
	number := func() float32 { return float32(rapid.IntRange(100, 999).Draw(t, "number")) }
	actions := []action{
		{"place", func() { s.Create(pick(), "model", at(0), s.models.New()) }},
		{"create", func() { s.Create(pick(), fmt.Sprint("new", number()), at(number())) }},
		{"delete", func() { s.Delete(pick()) }},
		{"duplicate", func() { s.Duplicate(pick()) }},
		{"reparent", func() { _ = s.Reparent(pick(), pick(), pick()) }},
		{"rename", func() { s.Rename(pick(), fmt.Sprint("named", number())) }},
		{"move", func() { s.SetTransform(pick(), at(number())) }},
		{"tint", func() { s.tint(pick(), number()) }},
		{"remove look", func() { s.looks.Remove(pick()) }},
		{"light", func() { s.lamps.Set(pick(), lamp{InnerCone: number()}) }},
		{"remove lamp", func() { s.lamps.Remove(pick()) }},
		{"refer", func() { s.levers.Set(pick(), lever{pick(), []wire{{pick()}}}) }},
		{"refer", func() { s.levers.Set(pick(), lever{Door: pick()}) }},
		{"unlink", func() { s.models.Remove(pick()) }},
		{"discard", func() { s.DiscardUnusedOverrides(pick()) }},
		{"export", func() { s.file = nextExport(t) }},
		{"export", func() { s.file = nextExport(t) }},
		{"undo", s.Undo}, {"undo", s.Undo}, {"redo", s.Redo},
		{"play", s.Play}, {"stop", s.Stop}, {"keep", s.StopAndKeep},
	}
	actions = append(actions, more...)
	action := actions[rapid.IntRange(0, len(actions)-1).Draw(t, "action")]
	t.Log(action.name)
	action.do()
	s.frame()
}

func TestAnySessionReopensAsTheUserSawIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStudio(t, nil)
		s.place()
		if rapid.Bool().Draw(t, "play before the file has loaded") {
			s.Play()
		}
		s.reexport(randomExport(t))
		for range rapid.IntRange(1, 40).Draw(t, "actions") {
			randomAction(t, s, randomExport, func(entity.ID) bool { return false })
			if s.PlayState() != Stopped {
				continue
			}
			reopened := s.reopened(s.file)
			require.Equal(t, s.seen(), reopened.seen(), s.text())
			if rapid.IntRange(0, 15).Draw(t, "go on in the reopened scene") == 15 {
				s = reopened
			}
		}
		s.Stop()
		s.frame()

		// It makes no difference whether the scene is open while the file changes.
		next := randomExport(t)
		s.forgetLostTargets()
		closed := s.reopened(next)
		s.reexport(next)
		require.Equal(t, closed.seen(), s.seen())

		s.New()
		s.frame()
		require.Equal(t, s.acquired, s.released)
		require.Zero(t, s.world.Len())
	})
}

func TestUndoingEverythingLeavesTheNewestFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newStudio(t, orderlyExport(t))
		s.place()
		s = s.reopened(s.file)
		start := s.text()
		for range rapid.IntRange(1, 30).Draw(t, "actions") {
			// Undoing the move of a placeholder gives back the pose that it had, which its part may have left since.
			randomAction(t, s, orderlyExport, s.Missing)
		}
		s.StopAndKeep()
		s.frame()
		for s.UndoLabel() != "" {
			s.Undo()
			s.frame()
		}
		require.Equal(t, newStudio(t, s.file).open(start).seen(), s.seen())
		require.Equal(t, start, s.text())
	})
}
