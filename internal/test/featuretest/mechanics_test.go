package featuretest

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/mechanics"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/physics"
)

// level has some of everything, and a heap that magnifies any difference.
func (s *stage) level() {
	s.floor()
	s.spawn(vec{}, engine.With(mechanics.Trigger{Shape: "sphere", Size: vec{3, 3, 3}}))
	s.spawn(vec{-3, 0, 0}, box(vec{2, 0.2, 2}), kinematic(), engine.Named("Lift"))
	link := entity.None
	for i := float32(0); i < 12; i++ {
		s.crate(vec{0.13 * i, 1 + 1.1*i, 0.07 * i})
		link = s.spawn(vec{1 + 0.3*i, 3, 1}, ball(0.25), dynamic(vec{}), engine.With(mechanics.Joint{Type: physics.Ball, Other: link, Anchor: vec{-0.15, 0, 0}}))
	}
}

func TestALevelRunsTheSameAtAnyFrameRateAndAfterAnyOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "level.json")
	maker := newStage(t)
	maker.level()
	require.NoError(t, maker.Document.Save(path))

	var want []vec
	for round, rate := range []float32{60, 1, 30, 240} {
		s := newStage(t)
		person := s.spawn(vec{9, 0, 0}, engine.With(mechanics.NewCharacter()), engine.With(edit.Transient{}))
		s.Follow(person)
		if round > 0 {
			s.level()
			s.run(37 * round)
		}
		require.NoError(t, s.Open(path))
		if !s.Entities.Alive(person) {
			person = s.person(vec{})
		}
		s.Teleport(person, vec{-3, 0.1, 0})
		var got []vec
		step := 0
		s.AddSystem(engine.Fixed, func(float32) {
			if step++; step > 240 {
				return
			}
			s.Steer(person, east.Mul(float32(step/60)), false, step%70 == 0)
			got = append(got, s.Position(person), vec{float32(len(s.Crossings())), float32(len(s.Contacts())), 0}.Mul(float32(min(step/3, 1))))
			for id := range s.Entities.Children(entity.None) {
				if s.Document.Name(id) == "Lift" {
					s.Move(id, s.Position(id).Add(vec{0.01, 0.005, 0}))
				}
				if id != person {
					got = append(got, s.Entities.Matrix(id).Col(3).Vec3())
				}
			}
		})
		for step <= 240 {
			s.Step(1 / rate)
		}
		if want == nil {
			want = got
		}
		for i := range want {
			require.Equal(t, want[i], got[i], "At %g frames a second, step %d differs.", rate, i*240/len(want))
		}
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	s := newStage(t)
	s.level()
	person := s.person(vec{-3, 0.1, 0})
	s.Follow(person)
	s.crate(vec{9, 2, 9}, engine.With(mechanics.Joint{Speed: 90, Force: 100}), engine.With(mechanics.Layer{Name: "mill", Mask: "-character"}))
	s.Debug.View = "colliders"
	s.run(300)
	assert.Zero(t, testing.AllocsPerRun(60, func() {
		s.Steer(person, east.Mul(-1), true, true)
		s.Ray(vec{0, 9, 0}, vec{}, mechanics.Filter{Mask: "default, mill"})
		s.Overlap(vec{}, 3, mechanics.Filter{})
		s.run(1)
	}))
}

func TestBadValuesAreExplainedOnce(t *testing.T) {
	s, nan := newStage(t), float32(math.NaN())
	changed := func(change func(*mechanics.Character)) engine.Component {
		c := mechanics.NewCharacter()
		change(&c)
		return engine.With(c)
	}
	for says, spawn := range map[string]func(){
		`trigger of Zone does not work: its shape is "cone"`: func() { s.spawn(vec{}, engine.Named("Zone"), engine.With(mechanics.Trigger{Shape: "cone"})) },
		"its size is [1 0 1]":                                func() { s.spawn(vec{}, engine.With(mechanics.Trigger{Size: vec{1, 0, 1}})) },
		"must have a rotation":                               func() { s.spawn(vec{nan, 0, 0}, engine.With(mechanics.Trigger{})) },
		"its height is 0":                                    func() { s.spawn(vec{}, engine.With(mechanics.Character{})) },
		"its mass is NaN":                                    func() { s.spawn(vec{}, changed(func(c *mechanics.Character) { c.Mass = nan })) },
		"its speeds":                                         func() { s.spawn(vec{}, changed(func(c *mechanics.Character) { c.RunSpeed = -1 })) },
		"moves itself":                                       func() { s.crate(vec{}, engine.With(mechanics.NewCharacter())) },
		`its type is "rope"`:                                 func() { s.crate(vec{}, engine.With(mechanics.Joint{Type: "rope"})) },
		"must have an axis":                                  func() { s.crate(vec{}, engine.With(mechanics.Joint{Axis: vec{nan, 0, 0}})) },
		"min must be at most":                                func() { s.crate(vec{}, engine.With(mechanics.Joint{Limited: true, Min: 1})) },
		"motor's force":                                      func() { s.crate(vec{}, engine.With(mechanics.Joint{Force: nan})) },
		"must be dynamic":                                    func() { s.spawn(vec{}, box(vec{1, 1, 1}), engine.With(mechanics.Joint{})) },
		"must have a collider":                               func() { s.spawn(vec{}, engine.With(mechanics.Joint{})) },
		"to itself":                                          func() { id := s.crate(vec{}); s.Attach(id, engine.With(mechanics.Joint{Other: id})) },
		"cannot name a layer":                                func() { s.crate(vec{}, engine.With(mechanics.Layer{Name: "a,b"})) },
		"a query finds nothing:":                             func() { s.AddSystem(engine.Fixed, func(float32) { s.Ray(vec{}, east, mechanics.Filter{Mask: "--a"}) }) },
	} {
		heard := notice.Count()
		spawn()
		s.run(70)
		require.Equal(t, heard+1, notice.Count(), says)
		assert.Contains(t, notice.Recent()[len(notice.Recent())-1].Text, says)
	}

	person := s.person(vec{50, 0, 0})
	for _, id := range []entity.ID{entity.None, 12345, person} {
		s.Steer(id, vec{nan, 0, 0}, true, true)
		s.Teleport(id, vec{nan, 0, 0})
		s.SetVelocity(id, vec{nan, 0, 0})
		s.Joint(id).Speed = 1
		s.Follow(id).Turn(nan, 0)
		s.run(2)
		assert.Empty(t, s.Overlap(vec{}, nan, mechanics.Filter{}))
	}
	assert.InDelta(t, 50, s.Position(person).X(), 1e-6)
}

func TestATriggerIsOutlinedUntilPlay(t *testing.T) {
	s := newStage(t)
	engine.Provide[engine.Editor](s.Scene, idleEditor{})
	zone := s.Spawn(entity.None, geom.Identity(), engine.With(mechanics.Trigger{}))
	s.run(1)
	want := s.Lines
	require.NotZero(t, want)
	s.Document.Play()
	s.run(1)
	assert.NotEqual(t, want, s.Lines)
	s.Document.Select(zone)
	s.run(1)
	assert.Equal(t, want, s.Lines)
}
