package edit

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

func (f *fixture) namesOf(ids []entity.ID) (names []string) {
	for _, id := range ids {
		names = append(names, f.Name(id))
	}
	return names
}

func TestTheSelectionIsAnOrderedSet(t *testing.T) {
	f := newFixture(t)
	a := f.Create(entity.None, "a", at(0))
	b, c := f.Create(a, "b", at(0)), f.Create(entity.None, "c", at(0))
	f.frame()
	f.SetSelection(c, b, entity.None, c, a)
	assert.Equal(t, []entity.ID{c, b, a}, f.Selection())
	assert.Equal(t, []entity.ID{a, c}, f.TopmostSelected())
	f.AddToSelection(c)
	f.Deselect(a)
	assert.Equal(t, []entity.ID{b, c}, f.Selection())
	assert.Equal(t, []entity.ID{b, c}, f.TopmostSelected())

	f.world.Destroy(c)
	heir, _ := f.world.Spawn(entity.None, at(0))
	require.Equal(t, c.Index(), heir.Index())
	assert.Equal(t, b, f.Selected())
	assert.False(t, f.IsSelected(heir))
	f.AddToSelection(heir, c)
	assert.Equal(t, []entity.ID{b, heir}, f.Selection())
	assert.True(t, f.IsSelected(heir))
}

func TestNewNamesTakeTheNextFreeNumber(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"Crate", "Crate 2", "Crate 4", "Wall 09", "Room 101", "7"} {
		f.Create(entity.None, name, at(0))
	}
	f.frame()
	for _, pair := range [][2]string{
		{"Crate 4", "Crate 5"}, {"Crate", "Crate 3"}, {"Crate 2", "Crate 6"}, {"Wall 09", "Wall 10"}, {"Room 101", "Room 102"},
		{"7", "7 2"}, {"Door", "Door"}, {"Door", "Door 2"}, {"", ""},
	} {
		assert.Equal(t, pair[1], f.UniqueName(pair[0]))
	}
	f.Rename(f.named("7"), "Lamp")
	assert.Equal(t, "Lamp 2", f.UniqueName("Lamp"))
}

func TestAnEditOfSeveralIsOneStepThatRestoresTheSelection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, ids := newFixture(t), []entity.ID{entity.None}
		for i := range 8 {
			ids = append(ids, f.Create(rapid.SampledFrom(ids).Draw(t, "parent"), fmt.Sprint("e ", i), at(float32(i)), f.lamps.New()))
		}
		target := f.Create(entity.None, "target", at(9))
		f.frame()
		chosen := rapid.SliceOfNDistinct(rapid.SampledFrom(ids[1:]), 1, 8, rapid.ID).Draw(t, "selection")
		f.SetSelection(chosen...)
		before, selectedBefore, tops := f.text(), f.namesOf(chosen), slices.Clone(f.TopmostSelected())
		held := 0
		for _, top := range tops {
			held += len(slices.Collect(f.world.Subtree(top)))
		}
		want, edit := 9, rapid.IntRange(0, 6).Draw(t, "edit")
		switch edit {
		case 0:
			f.DeleteAll(chosen)
			want -= held
		case 1:
			f.DuplicateAll(chosen)
			want += held
		case 2:
			f.ReparentAll(chosen, target, entity.None)
		case 3:
			f.SetTransforms(chosen, slices.Repeat([]geom.Transform{at(-1)}, len(chosen)))
		case 4:
			f.looks.AddAll(chosen)
		case 5:
			f.lamps.RemoveAll(chosen)
		case 6:
			f.Begin("Drag")
			for range 3 {
				f.lamps.EditAll(chosen, func(value reflect.Value) bool {
					value.Addr().Interface().(*lamp).InnerCone++
					return true
				})
			}
			f.End()
		}
		f.frame()
		require.Equal(t, want, f.world.Len())
		if edit == 2 {
			require.Equal(t, tops, slices.Collect(f.world.Children(target)))
		}
		after, selectedAfter := f.text(), f.namesOf(f.Selection())
		require.NotEqual(t, before, after)

		f.Select(target)
		f.Undo()
		f.frame()
		require.Equal(t, before, f.text())
		require.Equal(t, selectedBefore, f.namesOf(f.Selection()))
		f.Redo()
		f.frame()
		require.Equal(t, after, f.text())
		require.Equal(t, selectedAfter, f.namesOf(f.Selection()))
	})
}

// BenchmarkDuplicateAll copies every entity of a scene and undoes that. Ten times as many should take ten times as long.
func BenchmarkDuplicateAll(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			f := newFixture(b)
			for range count {
				f.Create(entity.None, f.UniqueName("Crate"), at(0), f.lamps.New())
			}
			f.frame()
			for b.Loop() {
				f.SelectAll()
				f.DuplicateAll(f.Selection())
				f.DeleteAll(f.Selection())
				f.Undo()
				f.Undo()
				f.frame()
			}
		})
	}
}
