package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
)

// export describes one version of a model file.
type export struct {
	nodes  []node
	lampOn float32 // If this is not zero, the model's own entity gets a lamp by default.
}

type node struct {
	key, parent string
	x           float32
	mesh        string // "" for none, and "knob" for an instance of the studio's second file
}

// studio is a fixture with one model file, which it instantiates as the steps do.
type studio struct {
	*fixture
	models  *Kind[struct{}]
	knobs   *Kind[struct{}]
	levers  *Kind[lever]
	prefabs *Prefabs
	file    *export // nil while it is not loaded
}

type (
	shownModel struct{ shown *export }
	shownKnob  struct{ shown bool }
	lever      struct {
		Door  entity.ID
		Wires []wire
	}
	wire struct{ To entity.ID }
)

var knobFile = &export{nodes: []node{{"Stem", "", 1, "stem"}, {"Ball", "Stem", 2, "ball"}}, lampOn: 7}

func newStudio(t require.TestingT, file *export) *studio {
	s := &studio{fixture: newFixture(t), file: file}
	s.models = RegisterAs(s.Document, "model", struct{}{},
		func(*shownModel) (struct{}, bool) { return struct{}{}, true }, func(struct{}) shownModel { return shownModel{} })
	s.knobs = RegisterAs(s.Document, "knob", struct{}{},
		func(*shownKnob) (struct{}, bool) { return struct{}{}, true }, func(struct{}) shownKnob { return shownKnob{} })
	s.levers = Register(s.Document, "lever", lever{})
	s.prefabs = RegisterPrefabs(s.Document, func(asset.ID) {})
	templates := map[*export]*Template{}
	Nest(s.prefabs, s.models, func(struct{}) asset.ID { return 0 }, func(struct{}) *Template {
		if templates[s.file] == nil && s.file != nil {
			templates[s.file] = s.template(s.file)
		}
		return templates[s.file]
	})
	return s
}

func (s *studio) frame() {
	s.prefabs.Changed(0) // This stands for the model.
	s.fixture.frame()
	for id, m := range entity.TableOf[shownModel](s.world).All() {
		if m.shown != s.file {
			m.shown = s.file
			s.models.Instantiate(id, s.template(s.file))
		}
	}
	s.fixture.frame()
	for id, knob := range entity.TableOf[shownKnob](s.world).All() {
		if !knob.shown {
			knob.shown = true
			s.knobs.Instantiate(id, s.template(knobFile))
		}
	}
	s.fixture.frame()
}

func (s *studio) template(file *export) *Template {
	t := &Template{Name: "desk.glb"}
	for _, n := range file.nodes {
		part := Part{Key: n.key, Parent: n.parent, Name: n.key, Local: at(n.x), Numbered: strings.Contains(n.key, "#")}
		if n.mesh == "knob" {
			part.Components = []Value{s.knobs.New()}
		} else if n.mesh != "" {
			look := s.looks.Initial()
			look.Mesh = asset.Ref{File: s.library.Resolve("builtin:desk.glb"), Key: n.mesh}
			part.Components = []Value{s.looks.With(look)}
		}
		t.Parts = append(t.Parts, part)
	}
	if file.lampOn != 0 {
		t.Defaults = []Value{s.lamps.With(lamp{InnerCone: file.lampOn})}
	}
	return t
}

func (s *studio) place() entity.ID {
	id := s.Create(entity.None, "Desk", at(0), s.models.New())
	s.frame()
	return id
}

func (s *studio) reexport(file *export) {
	s.file = file
	s.frame()
}

func (s *studio) open(text string) *studio {
	s.load(text)
	s.frame()
	return s
}

// reopened returns another editor, which has opened what this one would save.
func (s *studio) reopened(file *export) *studio { return newStudio(s.t, file).open(s.text()) }

func (s *studio) tint(id entity.ID, red float32) {
	if look, ok := s.looks.Get(id); ok {
		look.Tint[0] = red
		s.looks.Set(id, look)
	}
}

// forgetLostTargets does what saving does. Undo can bring back a reference to a part that has gone, which a later export would revive.
func (s *studio) forgetLostTargets() {
	for _, id := range slices.Collect(s.levers.Entities()) {
		s.levers.put(id, keyMap(func(k key) key { return s.keys.peek(s.keys.holder(k)) }).values([]Value{s.levers.capture(id)})[0])
	}
}

// unseen is true for a placeholder that holds nothing.
func (s *studio) unseen(id entity.ID) bool {
	return s.Missing(id) && s.atHome(id) && !s.snapshotOf(id).overridden() &&
		!slices.ContainsFunc(slices.Collect(s.world.Children(id)), func(child entity.ID) bool { return !s.unseen(child) })
}

// pathOf tells an entity from all others by its name and its line among those that can be seen.
func (s *studio) pathOf(id entity.ID) string {
	if line := slices.Index(slices.DeleteFunc(slices.Collect(s.walk(entity.None)), s.unseen), id); line >= 0 {
		return fmt.Sprintf("%s@%d", s.Name(id), line)
	}
	return "nothing"
}

// seen describes the scene as its user sees it, with a line for each entity. A placeholder that holds nothing is left out.
func (s *studio) seen() []string { return s.describe(entity.None, 0) }

func (s *studio) describe(parent entity.ID, depth int) (lines []string) {
	for _, id := range slices.Collect(s.world.Children(parent)) {
		below := s.describe(id, depth+1)
		if s.unseen(id) {
			continue
		}
		line := fmt.Sprintf("%s%s at %g", strings.Repeat("  ", depth), s.Name(id), s.Transform(id).Position[0])
		if scale := s.Transform(id).Scale[0]; scale != 1 {
			line += fmt.Sprintf(", scaled %g", scale)
		}
		if look, ok := s.looks.Get(id); ok {
			line += fmt.Sprintf(", %s tinted %g", look.Mesh.Key, look.Tint[0])
		}
		if lamp, ok := s.lamps.Get(id); ok {
			line += fmt.Sprintf(", lamp %g", lamp.InnerCone)
		}
		if l, ok := s.levers.Get(id); ok {
			line += ", opens " + s.pathOf(l.Door)
			for _, w := range l.Wires {
				line += ", wired to " + s.pathOf(w.To)
			}
		}
		if s.Missing(id) {
			line += ", missing"
		}
		lines = append(append(lines, line), below...)
	}
	return lines
}
