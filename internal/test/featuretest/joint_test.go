package featuretest

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/common/physics"
	"github.com/cairn/cairn/steps/13-physics/bodies"
)

func TestAPendulumHasItsPeriod(t *testing.T) {
	const length = 2
	for _, kind := range []physics.JointType{physics.Hinge, physics.Ball} {
		s := newStage(t)
		bob := s.spawn(vec{}, box(vec{0.1, 0.1, 0.1}), dynamic(vec{0.5, 0, 0}), engine.With(mechanics.Joint{Type: kind, Anchor: vec{0, length, 0}, Axis: vec{0, 0, 1}}))
		steps := 0
		for swings, last := 0, float32(0); swings < 3 && steps < 1000; steps++ {
			s.run(1)
			x := s.exact(bob).X()
			if last < 0 && x >= 0 {
				swings++
			}
			last = x
		}
		assert.InEpsilon(t, 2*math.Pi*math.Sqrt(length/physics.Gravity), float64(steps)*engine.FixedStep/3, 0.01, kind)
	}
}

func TestMotorsKeepTheirSpeedAndStopAtTheLimits(t *testing.T) {
	s := newStage(t)
	door := s.crate(vec{}, engine.With(mechanics.Joint{Type: physics.Hinge, Anchor: vec{-1, 0, 0}, Limited: true, Min: -20, Max: 90, Speed: 30, Force: 1000}))
	lift := s.crate(vec{9, 0, 0}, engine.With(mechanics.Joint{Type: physics.Slider, Limited: true, Min: -1, Max: 2, Speed: 0.5, Force: 1000}))
	slow := s.crate(vec{19, 0, 0}, engine.With(mechanics.Joint{Type: physics.Hinge, Speed: 3, Force: 1000}))
	weak := s.crate(vec{29, 0, 0}, engine.With(mechanics.Joint{Type: physics.Slider, Speed: 1, Force: 10 * physics.Gravity / 2}))
	s.run(60)
	assert.InDelta(t, 30, s.JointPosition(door), 0.5)
	assert.InDelta(t, 0.5, s.exact(lift).Y(), 0.01)
	assert.InDelta(t, -physics.Gravity/2, s.Velocity(weak).Y(), 0.05, "A motor with half the force of the weight should halve the fall.")
	s.run(300)
	assert.Less(t, s.exact(door).Sub(vec{-1, 0, -1}).Len(), float32(0.01), "A quarter turn about Y takes X to -Z.")
	assert.InDelta(t, 2, s.JointPosition(lift), 0.01)
	assert.InDelta(t, 18, s.JointPosition(slow), 0.1)

	entity.TableOf[bodies.RigidBody](s.Entities).Get(door).Mass = 20 // The new body must keep the old zero.
	s.Joint(door).Speed, s.Joint(lift).Force = -90, 0
	s.run(120)
	assert.InDelta(t, -20, s.JointPosition(door), 0.5)
	assert.InDelta(t, math.Sin(20*math.Pi/180), s.exact(door).Z(), 0.01)
	assert.InDelta(t, -1, s.exact(lift).Y(), 0.01)
}

func TestABallJointStaysInItsCone(t *testing.T) {
	s := newStage(t)
	arm := s.crate(vec{}, engine.With(mechanics.Joint{Type: physics.Ball, Anchor: vec{-2, 0, 0}, Axis: vec{1, 0, 0}, Limited: true, Max: 30}))
	s.run(240)
	assert.InDelta(t, -2*math.Sin(math.Pi/6), s.exact(arm).Y(), 0.03)
}

func TestAJointOutlastsUndoAndStop(t *testing.T) {
	s := newStage(t)
	engine.Provide[engine.Editor](s.Scene, idleEditor{})
	post := s.spawn(vec{}, box(vec{1, 1, 1}), kinematic())
	sign := s.crate(vec{0.8, 0, 0}, engine.With(mechanics.Joint{Type: physics.Fixed, Other: post}))
	s.run(1)
	for range 2 {
		s.Document.Play()
		s.run(200)
		post = s.Joint(sign).Other
		s.Move(post, vec{0, 0.2, 0})
		s.run(30)
		require.Less(t, s.exact(sign).Sub(vec{0.8, 0.2, 0}).Len(), float32(0.01), "A sleeping body should follow what it is fixed to.")
		s.Document.Delete(post)
		s.run(30)
		require.Less(t, s.exact(sign).Y(), float32(-0.5))
		s.Document.Undo()
		s.run(30)
		require.Less(t, s.Velocity(sign).Len(), float32(0.01))
		s.Document.Stop()
		s.run(2)
		require.Equal(t, vec{0.8, 0, 0}, s.Position(sign))
	}
}
