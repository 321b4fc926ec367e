package edit

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/entity"
)

// newGate returns a scene whose lever opens the door beside it, and is wired to a bell outside their group.
func newGate(t require.TestingT) *studio {
	s := newStudio(t, oakDesk)
	gate, bell := s.Create(entity.None, "Gate", at(1)), s.Create(entity.None, "Bell", at(2))
	s.Create(gate, "Lever", at(3), s.levers.With(lever{s.Create(gate, "Door", at(4)), []wire{{bell}}}))
	s.frame()
	return s
}

var gateSeen = []string{"Gate at 1", "  Door at 4", "  Lever at 3, opens Door@1, wired to Bell@3", "Bell at 2"}

func TestAReferenceOutlivesItsTargetsID(t *testing.T) {
	s := newGate(t)
	assert.Equal(t, gateSeen, s.reopened(nil).seen())

	s.Delete(s.named("Door"))
	s.Create(entity.None, "Stranger", at(0))
	s.frame()
	assert.Contains(t, s.seen(), "  Lever at 3, opens nothing, wired to Bell@2")
	assert.Contains(t, s.text(), `"door": null`)
	s.Undo()
	s.Undo()
	s.frame()
	assert.Equal(t, gateSeen, s.seen())

	level := s.text()
	s.Play()
	s.frame()
	s.world.Destroy(s.named("Bell"))
	s.load(level)
	assert.Equal(t, gateSeen, s.seen(), "as another level")
	s.Stop()
	s.frame()
	assert.Equal(t, gateSeen, s.seen())
}

func TestAReferenceThatCodeSetsSurvivesUndo(t *testing.T) {
	s := newGate(t)
	hinge, _ := s.world.Spawn(s.named("Door"), at(0))
	s.setName(hinge, "Hinge")
	entity.TableOf[lever](s.world).Get(s.named("Lever")).Door = hinge
	s.Delete(s.named("Door"))
	s.Undo()
	s.frame()
	assert.Contains(t, s.seen(), "  Lever at 3, opens Hinge@2, wired to Bell@4")
}

func TestADuplicateRefersToItsOwnEntities(t *testing.T) {
	s := newGate(t)
	unaware := newFixture(t)
	unaware.load(s.text())
	unaware.Duplicate(unaware.named("Gate"))
	s.Duplicate(s.named("Gate"))
	s.frame()
	assert.Contains(t, s.seen(), "  Lever at 3, opens Door@1, wired to Bell@6")
	assert.Contains(t, s.seen(), "  Lever at 3, opens Door@4, wired to Bell@6")
	assert.Equal(t, s.seen(), newStudio(t, nil).open(unaware.text()).seen(), "in a program that does not know the component")
}

func TestAReferenceToAPartFollowsTheFile(t *testing.T) {
	s := newStudio(t, oakDesk)
	desk := s.place()
	s.levers.Set(desk, lever{Door: s.named("Knob")})
	assert.Equal(t, "Desk at 0, opens Knob@4", s.reopened(nil).reopened(pineDesk).seen()[0])
	s.reexport(bareDesk)
	assert.True(t, s.Missing(s.named("Knob")))
	assert.Equal(t, "Desk at 0, opens Knob@4", s.reopened(bareDesk).reopened(pineDesk).seen()[0])
	s.reexport(pineDesk)
	assert.Equal(t, "Desk at 0, opens Knob@4", s.seen()[0])
}

func TestADanglingReferenceIsReported(t *testing.T) {
	t.Chdir(t.TempDir())
	s := newStudio(t, nil)
	said := s.openText(t, deskHeader+`{"name": "Lever", "components": {"lever": {"door": {"$entity": 2}}}}]}`)
	require.Len(t, said, 1)
	assert.Contains(t, said[0], `:2:52: "door": no entity has the id 2, so this refers to nothing (in the lever of "Lever")`)
	s.frame()
	assert.Contains(t, s.reopened(nil).seen(), "Lever at 0, opens nothing", "although an entity has the id 2 now")

	_, err := s.read([]byte(deskHeader+`{"components": {"lever": {"door": 1}}}]}`), anywhere)
	assert.ErrorContains(t, err, `as in {"$entity": 7}`)
}
