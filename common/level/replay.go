package level

import (
	"github.com/cairn/cairn/common/action"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/host"
)

// replayFiles holds the values of -replay and -record-input.
type replayFiles struct{ replay, record string }

func (r *replayFiles) addFlags(f engine.Flags) {
	f.StringVar(&r.replay, "replay", "", "play the actions in this `file`; a headless run ends with it, unless -frames is given")
	f.StringVar(&r.record, "record-input", "", "write the actions to this `file` on exit, for -replay")
}

// start obeys the flags, and reports whether either was given.
func (r *replayFiles) start(s *engine.Scene) bool {
	if !s.Primary {
		return false
	}
	actions := action.Of(s)
	if r.replay != "" {
		recording, err := action.Open(r.replay)
		if err == nil {
			err = actions.Replay(recording)
		}
		s.Fail(err)
		if s.Engine.Host.LiftFrameLimit() {
			s.AddSystem(engine.BeforeDraw, func(float32) {
				if !actions.Replaying() {
					s.Engine.Host.Quit()
				}
			})
		}
	}
	if r.record != "" {
		s.Fail(host.CheckOutput(r.record))
		recording := actions.Record()
		s.OnClose(func() {
			if !recording.Empty() { // A game that failed to start must not overwrite a good recording.
				s.Fail(recording.Save(r.record))
			}
		})
	}
	return r.replay != "" || r.record != ""
}
