package action

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/notice"
)

// replay is a recording that is being played.
type replay struct {
	*Recording     // It is nil if there is none.
	next       int // the first event that is still to come
	stalled    float32
}

// Record notes every action from now until Stop, in the recording that it returns. Call it before the first fixed step.
func (m *Map) Record() *Recording {
	m.recording = &Recording{}
	return m.recording
}

// Replay plays a recording in place of the devices, which take over at its end. Call it after the game
// has declared its actions, and before the first fixed step. It fails if the recording does not fit the actions.
func (m *Map) Replay(r *Recording) error {
	if m.steps > 0 {
		return fmt.Errorf("%s: a replay must begin with the game, which has already run for %d steps", r.name, m.steps)
	}
	for _, e := range r.events {
		if _, err := m.check(e); err != nil && e.action != loadingWord {
			return fmt.Errorf("%s:%d: %w", r.name, e.line, err)
		}
	}
	if r.end > 0 {
		m.takeOver()
		m.replay = replay{Recording: r}
	}
	return nil
}

// Replaying reports whether a replay has steps left.
func (m *Map) Replaying() bool { return m.replay.Recording != nil && m.steps < m.replay.end }

// Repeatable reports whether the game is being recorded or replayed, so that nothing in it may depend on timing.
func (m *Map) Repeatable() bool { return m.recording != nil || m.Replaying() }

func (m *Map) feedReplay() {
	r := &m.replay
	if r.Recording != nil && !m.Replaying() {
		m.endReplay()
	}
	for ; r.Recording != nil && r.next < len(r.events) && r.events[r.next].step <= m.steps; r.next++ {
		if e := r.events[r.next]; e.action != loadingWord {
			m.find(e.action).apply(e)
		}
	}
	r.stalled = 0
}

func (m *Map) endReplay() {
	m.rest()
	m.replay, m.scripted = replay{}, false
}

// watchReplay ends a replay that would wait for ever, because the game has paused itself and has no player.
func (m *Map) watchReplay(dt float32) {
	const patience = 3 // seconds
	if r, s := &m.replay, m.scene; m.Replaying() && s.Engine.Headless() && (s.Paused() || s.TimeScale() == 0) {
		if r.stalled += dt; r.stalled > patience {
			notice.Warn(fmt.Sprintf("%s: the replay ends at step %d of %d, because the game stays paused", r.name, m.steps, r.end))
			m.endReplay()
		}
	}
}

// NoteLoad records that a level which was asked for at some step has only now arrived, failed or been cancelled. It is for package level.
func (m *Map) NoteLoad(asked int) {
	if r := m.recording; r != nil && m.steps > asked {
		at, _ := slices.BinarySearchFunc(r.events, asked, byStep)
		r.events = slices.Insert(r.events, at, event{step: asked, action: loadingWord, count: 1, value: mgl32.Vec2{float32(m.steps - asked)}})
	}
}

// LoadSteps returns how many steps a load that was asked for at some step lasts in the replay. It is for package level.
func (m *Map) LoadSteps(asked int) int {
	if r := m.replay.Recording; r != nil {
		at, _ := slices.BinarySearchFunc(r.events, asked, byStep)
		for ; at < len(r.events) && r.events[at].step == asked; at++ {
			if e := r.events[at]; e.action == loadingWord {
				return int(e.value[0])
			}
		}
	}
	return 0
}

func byStep(e event, step int) int { return e.step - step }
