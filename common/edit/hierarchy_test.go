package edit

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/entity"
)

// newWideModel returns a scene with a model that has some parts directly under it.
func newWideModel(t require.TestingT, count int) (s *studio, model entity.ID, parts []entity.ID) {
	file := &export{}
	for i := range count {
		file.nodes = append(file.nodes, node{key: fmt.Sprint("p", i)})
	}
	s = newStudio(t, file)
	model = s.place()
	return s, model, slices.Collect(s.world.Children(model))
}

func TestPartsThatAreDraggedHomeTakeTheirPlaces(t *testing.T) {
	s, model, p := newWideModel(t, 4)
	a, b, c := s.Create(entity.None, "a", at(0)), s.Create(model, "b", at(0)), s.Create(model, "c", at(0))
	s.ReparentAll([]entity.ID{p[1], p[3]}, a, entity.None)
	s.frame()
	require.NoError(t, s.Reparent(model, entity.None, entity.None))
	before := s.seen()
	s.ReparentAll([]entity.ID{p[1], p[3], p[0], c}, model, p[2])
	s.frame()
	assert.Equal(t, append(p, c, b), slices.Collect(s.world.Children(model)))
	after := s.seen()
	s.Undo()
	s.frame()
	assert.Equal(t, before, s.seen())
	s.Redo()
	s.frame()
	assert.Equal(t, after, s.seen())
}

func TestGroupingATurnedEntityKeepsItsScaleExactly(t *testing.T) {
	s, local := newStudio(t, nil), at(3)
	local.Rotation, local.Scale = mgl32.QuatRotate(mgl32.DegToRad(90), mgl32.Vec3{0, 1, 0}), mgl32.Vec3{4, 2, 0.25}
	wall, group := s.Create(entity.None, "Wall", local), s.Create(entity.None, "Group", at(3))
	s.ReparentAll([]entity.ID{wall}, group, entity.None)
	s.frame()
	local.Position = mgl32.Vec3{}
	assert.Equal(t, local, s.Transform(wall), "On a prefab's instance, any other scale would be an override.")
}

func BenchmarkDraggingPartsOutAndHome(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s, model, parts := newWideModel(b, count)
			for b.Loop() {
				s.ReparentAll(parts, entity.None, entity.None)
				s.ReparentAll(parts, model, entity.None)
				s.fixture.frame()
			}
		})
	}
}
