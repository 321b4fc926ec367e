package edit

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/entity"
)

// plainExport is orderlyExport with no instances inside the model.
func plainExport(t *rapid.T) *export {
	file := orderlyExport(t)
	for i := range file.nodes {
		if file.nodes[i].mesh == "knob" {
			file.nodes[i].mesh = ""
		}
	}
	return file
}

// prefabActions are what a user can do with the three prefabs of a folder. Each that should leave the scene looking the same checks that.
func prefabActions(t *rapid.T, s *studio, folder string) []action {
	ids := append(slices.Collect(s.walk(entity.None)), entity.None)
	pick := func() entity.ID { return rapid.SampledFrom(ids).Draw(t, "entity") }
	instance := func() entity.ID {
		return rapid.SampledFrom(append(slices.DeleteFunc(slices.Clone(ids), func(id entity.ID) bool { return !s.prefabs.IsInstance(id) }), pick())).Draw(t, "instance")
	}
	path := func() string {
		return filepath.Join(folder, fmt.Sprintf("%d.prefab", rapid.IntRange(0, 2).Draw(t, "file")))
	}
	keepsLooks := func(id entity.ID, edit func(entity.ID) error) {
		before, revision := s.contentOf(id), s.revision
		if edit(id) == nil && id != entity.None && !slices.ContainsFunc(ids, s.Missing) {
			if s.frame(); s.revision != revision {
				require.Equal(t, before, s.contentOf(s.Selected()))
			}
		}
	}
	saveAs := action{"save as prefab", func() { keepsLooks(pick(), func(id entity.ID) error { return s.prefabs.SaveAs(id, path()) }) }}
	place := action{"place prefab", func() { s.Create(pick(), "prefab", at(0), s.prefabs.With(Prefab{s.library.Resolve(path())})) }}
	apply := action{"apply", func() { keepsLooks(instance(), s.prefabs.Apply) }}
	return []action{
		saveAs, saveAs, saveAs, place, place, apply, apply, apply,
		{"revert", func() { s.prefabs.Revert(instance()) }},
		{"unlink prefab", func() { keepsLooks(instance(), func(id entity.ID) error { s.prefabs.Unlink(id); return nil }) }},
		{"revert one", func() {
			if overrides := s.Overrides(pick()); len(overrides) > 0 {
				rapid.SampledFrom(overrides).Draw(t, "override").Revert()
			}
		}},
		{"scale", func() {
			id, local := instance(), at(1)
			local.Scale[0] = float32(rapid.IntRange(1, 3).Draw(t, "scale"))
			s.SetTransform(id, local)
		}},
		{"paste", func() {
			cut := []entity.ID{pick(), pick()}
			if text, err := s.Copy(cut); err == nil {
				if rapid.Bool().Draw(t, "cut") {
					s.DeleteAll(cut)
				}
				require.NoError(t, s.Paste(text))
			}
		}},
		{"enter and leave", func() {
			if before := s.seen(); s.prefabs.Enter(path()) == nil {
				s.frame()
				s.prefabs.Leave()
				s.frame()
				require.Equal(t, before, s.seen())
			}
		}},
	}
}

// contentOf describes a subtree without regard to the order of siblings, which a prefab may change.
func (s *studio) contentOf(top entity.ID) (lines []string) {
	for id := range s.walk(top) {
		look, _ := s.looks.Get(id)
		lamp, _ := s.lamps.Get(id)
		lever, _ := s.levers.Get(id)
		if !s.world.Alive(lever.Door) {
			lever.Door = entity.None
		}
		lines = append(lines, fmt.Sprint(s.Name(s.world.Parent(id)), "/", s.Name(id), s.Transform(id), look, lamp, s.Name(lever.Door)))
	}
	slices.Sort(lines)
	return lines
}

func TestAnySessionWithPrefabsReopensAsTheUserSawIt(t *testing.T) {
	newFolder := t.TempDir
	rapid.Check(t, func(t *rapid.T) {
		folder := newFolder()
		s := newStudio(t, plainExport(t))
		s.place()
		for range rapid.IntRange(1, 40).Draw(t, "actions") {
			if s.world.Len() > 150 {
				break
			}
			randomAction(t, s, plainExport, func(entity.ID) bool { return false }, prefabActions(t, s, folder)...)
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

		unaware := newFixture(t)
		unaware.load(s.text())
		require.Equal(t, s.seen(), newStudio(t, s.file).open(unaware.text()).seen(), "saved by a program that has no prefabs")
		s.New()
		s.frame()
		require.Equal(t, s.acquired, s.released)
		require.Zero(t, s.world.Len())
	})
}

func TestUndoingEverythingRestoresTheSceneAndItsPrefabs(t *testing.T) {
	newFolder := t.TempDir
	rapid.Check(t, func(t *rapid.T) {
		folder := newFolder()
		s := newGate(t)
		require.NoError(t, s.Reparent(s.place(), s.named("Door"), entity.None))
		require.NoError(t, s.prefabs.SaveAs(s.named("Door"), filepath.Join(folder, "0.prefab")))
		require.NoError(t, s.prefabs.SaveAs(s.named("Gate"), filepath.Join(folder, "1.prefab")))
		s.Duplicate(s.named("Gate"))
		s = s.reopened(s.file)
		files := func() string {
			return readText(t, filepath.Join(folder, "0.prefab")) + readText(t, filepath.Join(folder, "1.prefab"))
		}
		start, seen := files(), s.seen()
		for range rapid.IntRange(1, 20).Draw(t, "actions") {
			// Undo leaves the file that "Save as prefab" writes.
			undoable := slices.DeleteFunc(prefabActions(t, s, folder), func(a action) bool { return a.name == "save as prefab" })
			randomAction(t, s, func(*rapid.T) *export { return s.file }, s.Missing, undoable...)
		}
		s.StopAndKeep()
		s.frame()
		for s.UndoLabel() != "" {
			s.Undo()
			s.frame()
		}
		require.Equal(t, seen, s.seen())
		require.Equal(t, start, files())
	})
}
