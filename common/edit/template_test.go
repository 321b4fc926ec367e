package edit

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/entity"
)

var (
	oakDesk = &export{nodes: []node{{"Top", "", 1, "top/oak"}, {"Drawer", "Top", 2, "drawer/oak"}, {"Knob", "Drawer", 3, "knob/oak"}, {"Leg", "", 4, "leg/oak"}}}

	// Every mesh has another key, every node has moved, the knob has another parent, and there is a new shelf.
	pineDesk = &export{nodes: []node{
		{"Shelf", "", 10, "shelf/pine"}, {"Top", "", 11, "top/pine"}, {"Drawer", "Top", 12, "drawer/pine"}, {"Knob", "Top", 13, "knob/pine"}, {"Leg", "", 14, "leg/pine"},
	}}

	// The drawer and its knob are gone, and the leg has no mesh.
	bareDesk = &export{nodes: []node{{"Top", "", 1, "top/oak"}, {"Leg", "", 4, ""}}}
)

func TestOverridesEqualTheSameEditsOnTheNewFile(t *testing.T) {
	for name, change := range map[string]func(s *studio){
		"nothing":           func(*studio) {},
		"move":              func(s *studio) { s.SetTransform(s.named("Drawer"), at(7)) },
		"tint":              func(s *studio) { s.tint(s.named("Knob"), 0.5) },
		"rename":            func(s *studio) { s.Rename(s.named("Leg"), "Post") },
		"delete":            func(s *studio) { s.Delete(s.named("Drawer")) },
		"add a child":       func(s *studio) { s.Create(s.named("Knob"), "Key", at(8)) },
		"add a component":   func(s *studio) { s.lamps.Add(s.named("Top")) },
		"remove a look":     func(s *studio) { s.looks.Remove(s.named("Top")) },
		"duplicate a part":  func(s *studio) { s.Duplicate(s.named("Top")) },
		"duplicate a model": func(s *studio) { s.tint(s.named("Knob"), 0.5); s.Delete(s.named("Leg")); s.Duplicate(s.named("Desk")) },
		"move a part out": func(s *studio) {
			require.NoError(t, s.Reparent(s.named("Top"), entity.None, entity.None))
			s.SetTransform(s.named("Top"), at(9))
		},
	} {
		t.Run(name, func(t *testing.T) {
			want := newStudio(t, pineDesk)
			want.place()
			untouched := want.seen()
			change(want)
			want.frame()

			s := newStudio(t, oakDesk)
			s.place()
			change(s)
			s.frame()
			assert.Equal(t, want.seen(), s.reopened(pineDesk).seen(), "opened after the export")
			s.reexport(pineDesk)
			assert.Equal(t, want.seen(), s.seen(), "open during the export")

			steps := len(s.history.done) - 1
			for range steps {
				s.Undo()
			}
			s.frame()
			assert.Equal(t, untouched, s.seen(), "undone")
			for range steps {
				s.Redo()
			}
			s.frame()
			assert.Equal(t, want.seen(), s.seen(), "redone")
		})
	}
}

func TestAnUneditedModelIsOneEntityInTheFile(t *testing.T) {
	s := newStudio(t, &export{nodes: oakDesk.nodes, lampOn: 20})
	s.place()
	text := s.text()
	assert.Equal(t, 1, strings.Count(text, `"id"`))
	assert.NotContains(t, text, "override")
	assert.NotContains(t, text, "lamp")
}

func TestAnExportIsNoEditAndKeepsItsEntities(t *testing.T) {
	s := newStudio(t, oakDesk)
	s.place()
	s = s.reopened(oakDesk)
	knob := s.named("Knob")
	s.reexport(pineDesk)
	assert.Equal(t, knob, s.named("Knob"))
	assert.False(t, s.Dirty())
	assert.Empty(t, s.UndoLabel())
}

func TestAnOverrideOutlivesItsTarget(t *testing.T) {
	s := newStudio(t, oakDesk)
	desk := s.place()
	s.tint(s.named("Drawer"), 0.5)
	s.tint(s.named("Leg"), 0.25)
	s.Create(s.named("Drawer"), "Pen", at(6))
	s.Delete(s.named("Knob"))
	s.frame()
	before := s.seen()

	assert.Equal(t, []string{`desk.glb no longer has "Drawer", "Knob" (deleted here), the look of "Leg"; the edits that "Desk" has there are kept, in case it comes back`},
		noticesOf(func() { s.reexport(bareDesk) }))
	assert.Equal(t, []string{"Desk at 0", "  Top at 1, top/oak tinted 1", "    Drawer at 2, missing", "      Pen at 6", "  Leg at 4"}, s.seen())
	assert.Equal(t, before, s.reopened(bareDesk).reopened(nil).reopened(oakDesk).seen())

	s.DiscardUnusedOverrides(desk)
	s.frame()
	assert.Empty(t, s.UnusedOverrides(desk))
	assert.Equal(t, []string{"Desk at 0", "  Top at 1, top/oak tinted 1", "  Leg at 4", "  Pen at 9"}, s.seen())
	assert.NotContains(t, s.text(), "override")
	s.Undo()
	s.reexport(oakDesk)
	assert.Equal(t, before, s.seen())
}

func TestUndoBringsBackAPlaceholderToHoldAChild(t *testing.T) {
	s := newStudio(t, oakDesk)
	s.place()
	s.Create(s.named("Knob"), "Key", at(8))
	s.reexport(bareDesk)
	before := s.seen()
	s.Delete(s.named("Key"))
	s.reexport(&export{nodes: bareDesk.nodes})
	require.Equal(t, entity.None, s.named("Drawer"))
	s.Undo()
	s.frame()
	assert.Equal(t, before, s.seen())
}

func TestAnEditedPartThatMovesUnderADeletedOneStays(t *testing.T) {
	s := newStudio(t, oakDesk)
	s.place()
	s.Delete(s.named("Leg"))
	s.tint(s.named("Top"), 0.5)
	assert.Equal(t, []string{`desk.glb now has "Top" under a part that is deleted or moved in "Desk", so it stays under its old parent`},
		noticesOf(func() { s.reexport(&export{nodes: []node{{"Leg", "", 4, "leg"}, {"Top", "Leg", 1, "top"}}}) }))
	assert.Equal(t, []string{"Desk at 0", "  Top at 1, top tinted 0.5"}, s.seen())
}

func TestAnOverrideOutlivesAnExportThatAgreesWithIt(t *testing.T) {
	legAt := func(x float32) *export { return &export{nodes: []node{{"Leg", "", x, ""}}} }
	s := newStudio(t, legAt(4)).open(deskHeader + `{"position": [0, 0, 0], "override": {"of": 1, "part": "Leg"}}]}`)
	assert.Equal(t, []string{"Desk at 0", "  Leg at 0"}, s.seen())
	assert.Equal(t, s.seen(), s.reopened(legAt(0)).reopened(legAt(3)).seen())
}

func TestDoubtfulChangesAreReported(t *testing.T) {
	s := newStudio(t, &export{nodes: []node{{"Leg#1", "", 1, "leg"}, {"Leg#2", "", 2, "leg"}}})
	desk := s.place()
	s.tint(s.named("Leg#1"), 0.5)
	assert.Equal(t, []string{`desk.glb has moved "Leg#1", which has no name of its own; check that the edits in "Desk" are still on the right part`},
		noticesOf(func() { s.reexport(&export{nodes: []node{{"Leg#1", "", 2, "leg"}, {"Leg#2", "", 1, "leg"}}}) }))

	require.NoError(t, s.Reparent(s.named("Leg#2"), entity.None, entity.None))
	s.Delete(desk)
	assert.Equal(t, []string{`"Desk" is deleted, so the parts that were moved out of it no longer follow its file`}, noticesOf(s.frame))

	t.Chdir(t.TempDir())
	assert.Contains(t, s.openText(t, deskHeader+`{"id": 2}, {"override": {"of": 2, "part": "Leg"}}]}`)[0], "entity 2 has no model")
}

func TestDraggingTheModelsOwnFieldIsOneStep(t *testing.T) {
	s := newStudio(t, oakDesk)
	desk := s.place()
	s.Begin("Drag")
	for x := range 5 {
		s.lamps.Set(desk, lamp{InnerCone: float32(x)})
		s.lamps.Instantiate(desk, s.template(s.file))
		s.fixture.frame()
	}
	assert.Len(t, s.history.done, 2)
}

func TestAPartCanBeAnInstanceToo(t *testing.T) {
	with, without := &export{nodes: []node{{"Knob", "", 3, "knob"}}}, &export{}
	s := newStudio(t, with)
	s.place()
	untouched := []string{"Desk at 0", "  Knob at 3, lamp 7", "    Stem at 1, stem tinted 1", "      Ball at 2, ball tinted 1"}
	assert.Equal(t, untouched, s.seen())
	assert.NotContains(t, s.text(), "override")
	assert.Empty(t, noticesOf(func() { s.reexport(without) }))
	assert.Equal(t, []string{"Desk at 0"}, s.seen())

	s.reexport(with)
	s.tint(s.named("Ball"), 0.5)
	tinted := s.seen()
	assert.Empty(t, noticesOf(func() { assert.Equal(t, tinted, s.reopened(with).seen()) }))
	assert.Len(t, noticesOf(func() { s.reexport(without) }), 1)
	assert.Equal(t, tinted, s.reopened(with).seen())
	s.Undo()
	s.reexport(&export{})
	assert.Equal(t, []string{"Desk at 0"}, s.seen())
	s.Redo()
	s.reexport(with)
	assert.Equal(t, tinted, s.seen())
}

func TestDefaultsFollowTheFileUntilTheyAreEdited(t *testing.T) {
	dim, bright := &export{lampOn: 10}, &export{lampOn: 20}
	s := newStudio(t, dim)
	desk := s.place()
	assert.Equal(t, []string{"Desk at 0, lamp 20"}, s.reopened(bright).seen())
	s.lamps.Set(desk, lamp{InnerCone: 5})
	assert.Equal(t, []string{"Desk at 0, lamp 5"}, s.reopened(bright).seen())
	s.lamps.Remove(desk)
	assert.Equal(t, []string{"Desk at 0"}, s.reopened(&export{}).reopened(bright).seen())
}

func TestRemovingTheModelUnlinksItsParts(t *testing.T) {
	s := newStudio(t, oakDesk)
	desk := s.place()
	oak := s.seen()
	s.models.Remove(desk)
	s.reexport(pineDesk)
	assert.Equal(t, oak, s.seen())
	assert.Equal(t, oak, s.reopened(pineDesk).seen())
	s.Undo()
	s.frame()
	assert.Contains(t, s.seen(), "  Shelf at 10, shelf/pine tinted 1")
}

func TestStopKeepsAnExportMadeDuringPlay(t *testing.T) {
	want := newStudio(t, pineDesk)
	want.place()
	want.tint(want.named("Knob"), 0.5)

	s := newStudio(t, oakDesk)
	s.place()
	saved := s.text()
	s.Play()
	s.tint(s.named("Knob"), 0.5)
	s.reexport(pineDesk)
	s.world.Destroy(s.named("Leg"))
	assert.Equal(t, saved, s.text())
	s.StopAndKeep()
	s.frame()
	assert.Equal(t, want.seen(), s.seen())
}

func TestAnEditOfAPartThatWentAndCameBackInPlayIsKept(t *testing.T) {
	s := newStudio(t, oakDesk)
	s.place()
	s.Play()
	s.reexport(bareDesk)
	s.reexport(pineDesk)
	s.tint(s.named("Knob"), 0.5)
	s.StopAndKeep()
	s.frame()
	assert.Contains(t, s.seen(), "    Knob at 13, knob/pine tinted 0.5")
}

func TestAModelThatLoadsDuringPlayOutlastsStop(t *testing.T) {
	s := newStudio(t, nil)
	s.place()
	s.Play()
	s.reexport(oakDesk)
	s.tint(s.named("Knob"), 0.5)
	played := s.seen()
	s.StopAndKeep()
	s.frame()
	assert.Len(t, played, 5)
	assert.Equal(t, played, s.seen())
}

// The file must never be edited to make this test pass.
func TestFrozenSampleOfOverrides(t *testing.T) {
	frozen := readText(t, filepath.Join("testdata", "version2.json"))
	s := newStudio(t, &export{nodes: oakDesk.nodes, lampOn: 20}).open(frozen)
	assert.Equal(t, []string{
		"Desk at 0", "  Top at 1", "    Drawer at 7, drawer/oak tinted 0.5", "      Pen at 6", "  Post at 4, leg/oak tinted 1, lamp 0", "  Post at 4, leg/oak tinted 1, lamp 0",
	}, s.seen())
	assert.Equal(t, frozen, s.text())
	assert.Equal(t, frozen, s.reopened(nil).text(), "saved while the model cannot be loaded")
}

const deskHeader = `{"format": "cairn-scene", "version": 2, "entities": [{"id": 1, "name": "Desk", "components": {"model": {}}},` + "\n"

func TestOverridesCanBeWrittenByHand(t *testing.T) {
	s := newStudio(t, oakDesk).open(deskHeader + `
		{"position": [7, 0, 0], "override": {"of": 1, "part": "Knob", "changes": {"look": {"tint": [0.5, 1, 1, 1]}}}}]}`)
	assert.Contains(t, s.seen(), "      Knob at 7, knob/oak tinted 0.5")

	s.open(strings.Replace(s.text(), `"name": "Drawer",`, `"name": "Tray", "scale": [2, 2, 2],`, 1))
	s.reexport(pineDesk)
	assert.Contains(t, s.seen(), "    Tray at 12, scaled 2, drawer/pine tinted 1")
	assert.Equal(t, float32(2), s.Transform(s.named("Tray")).Scale[0])

	said := noticesOf(func() { s.open(deskHeader + `{"name": "Handle", "override": {"of": 1, "part": "Nob"}}]}`) })
	require.Len(t, said, 1)
	assert.Contains(t, said[0], `no longer has "Nob" (it has "Knob")`)
}

func TestChangesThatAProgramDoesNotKnowAreKept(t *testing.T) {
	s := newStudio(t, oakDesk).open(deskHeader + `
		{"override": {"of": 1, "part": "Leg", "later": 1.50, "changes": {"look": {"casts_shadow": false}, "node": null}}},
		{"override": {"of": 1, "part": "Top"}, "components": {"look": {"gloss": 3}}}]}`)
	s.reexport(pineDesk)
	for _, kept := range []string{`"later": 1.50`, `"casts_shadow": false`, `"node": null`, `"gloss": 3`} {
		assert.Contains(t, s.text(), kept)
	}
}

func TestBadOverridesAreRefusedByName(t *testing.T) {
	for entities, want := range map[string]string{
		`{"override": {"part": "Leg"}}`:                                                  `an override needs "of"`,
		`{"override": {"of": 5, "part": "Leg"}}`:                                         `an override needs "of"`,
		`{"id": 2, "override": {"of": 2, "part": "Leg"}}`:                                `an override needs "of"`,
		`{"override": {"of": 1}}`:                                                        "expected the key of a part",
		`{"override": {"deleted": ["Leg"]}}`:                                             "expected the key of a part",
		`{"override": {"of": 1, "part": "Leg"}}, {"override": {"of": 1, "part": "Leg"}}`: `also overrides the part "Leg"`,
		`{"override": {"of": 1, "part": "Leg", "base": {"scale": [1]}}}`:                 "expected 3 values",
		`{"id": 2, "override": {"of": 3, "part": "a"}}, {"id": 3, "parent": 2}`:          "its own ancestor",
		`{"override": 3}`: "expected an object",
		`{"id": 2, "override": {"of": 3, "part": "a"}}, {"id": 3, "override": {"of": 2, "part": "a"}}`: "entity 2 is a part of this one",
	} {
		_, err := newStudio(t, oakDesk).read([]byte(deskHeader+entities+"]}"), anywhere)
		assert.ErrorContains(t, err, want, entities)
	}
}

func TestVersionOneKeepsItsOwnFieldCalledOverride(t *testing.T) {
	f := newFixture(t)
	f.load(header + `"entities": [{"override": {"of": "mine"}}]}`)
	f.load(f.text())
	assert.Contains(t, f.text(), `"override_v1": {`)
}
