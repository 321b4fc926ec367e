package featuretest

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/common/physics"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/steps/13-physics/bodies"
)

type vec = mgl32.Vec3

// stage is a scene with physics, which draws nothing. It has no editor, so things move at once.
type stage struct {
	*enginetest.Lab
	*mechanics.World
	stepped map[entity.ID]vec // The latest step left the entities at these positions.
}

func newStage(t testing.TB, more ...engine.Feature) *stage {
	lab := enginetest.New(t, 1, 1, append(more, bodies.Feature(), mechanics.Feature())...)
	s := &stage{lab, mechanics.Of(lab.Scene), map[entity.ID]vec{}}
	s.AddSystem(engine.AfterPhysics, func(float32) {
		for root := range s.Entities.Children(entity.None) {
			for id := range s.Entities.Subtree(root) {
				s.stepped[id] = s.Position(id)
			}
		}
	})
	return s
}

// idleEditor stands in for an editor, with which things wait for Play.
type idleEditor struct{ engine.Editor }

func (idleEditor) Hidden() bool { return false }

func (s *stage) run(steps int) {
	for range steps {
		s.Step(engine.FixedStep)
	}
}

func (s *stage) spawn(at vec, components ...engine.Component) entity.ID {
	id := s.Spawn(entity.None, geom.At(at), components...)
	s.ApplyQueues()
	return id
}

func box(size vec) engine.Component {
	return engine.With(bodies.Collider{Shape: "box", Size: size, Friction: 0.8})
}

func ball(diameter float32) engine.Component {
	return engine.With(bodies.Collider{Shape: "sphere", Size: vec{diameter, diameter, diameter}})
}

func dynamic(velocity vec) engine.Component {
	return engine.With(bodies.RigidBody{Motion: physics.Dynamic, Mass: 10, Velocity: velocity})
}

func kinematic() engine.Component {
	return engine.With(bodies.RigidBody{Motion: physics.Kinematic, Mass: 1})
}

// floor has its top at a height of zero.
func (s *stage) floor() entity.ID { return s.spawn(vec{0, -0.5, 0}, box(vec{200, 1, 200})) }

func (s *stage) crate(at vec, more ...engine.Component) entity.ID {
	return s.spawn(at, append(more, box(vec{1, 1, 1}), dynamic(vec{}))...)
}

func (s *stage) person(at vec) entity.ID { return s.spawn(at, engine.With(mechanics.NewCharacter())) }

// drive moves an entity in each fixed step, to a position that depends on the seconds from now.
func (s *stage) drive(id entity.ID, at func(seconds float32) vec) {
	var seconds float32
	s.AddSystem(engine.Fixed, func(dt float32) {
		seconds += dt
		s.Move(id, at(seconds))
	})
}

// exact returns a position as a fixed step sees it.
func (s *stage) exact(id entity.ID) vec { return s.stepped[id] }
