package windows

import (
	"cmp"
	"slices"
)

// run is the frame loop. It ends when the last window closes.
func (set *Set) run() error {
	h := set.engine.Host
	var turns, updates uint64
	for {
		// Windows come and go only here, where no frame is being recorded and no system is running.
		set.openRequested()
		if err := set.closeRequested(); err != nil {
			return err
		}
		if len(set.open) == 0 {
			break
		}

		h.BeginTurn()
		if err := set.pacer.waitForAny(); err != nil {
			return err
		}
		if !h.Tick() {
			break
		}
		if err := set.update(h.Delta); err != nil {
			return err
		}
		if err := set.draw(); err != nil {
			return err
		}
		turns, updates = turns+1, updates+uint64(len(set.scenes))
	}

	for _, w := range set.open {
		set.report(w)
	}
	h.ReportCount("turns", turns)
	h.ReportCount("scene_updates", updates)
	return nil
}

// update does each thing once for its owner: the assets for the device, and a step of time for each scene.
// A scene goes on while its windows are minimised, and so every window's input is read in the turn in which it came.
func (set *Set) update(dt float32) error {
	if err := set.engine.UpdateAssets(); err != nil {
		return err
	}
	set.chooseHeard()
	for _, scene := range set.scenes {
		if err := scene.Advance(dt); err != nil {
			return err
		}
	}
	for _, w := range set.open {
		set.readKeys(w.Window)
	}
	return nil
}

// draw gives a frame to each window that can take one now. The others miss this turn.
func (set *Set) draw() error {
	for _, w := range set.open {
		if w.pace.ready {
			if err := w.Draw(w.View.Draw); err != nil {
				return err
			}
		}
	}
	return nil
}

// chooseHeard gives the speaker to the scene that the user was last working in, and mutes the rest.
func (set *Set) chooseHeard() {
	if !slices.Contains(set.scenes, set.heard) {
		set.heard = set.scenes[0]
	}
	for _, w := range set.open {
		if w.Focused() && !w.companion {
			set.heard = w.Scene
		}
	}
	for _, scene := range set.scenes {
		scene.Muted = scene != set.heard
	}
}

// finish closes whatever the loop has left open. After a failure, no scene is saved over its file.
func (set *Set) finish(failure error) error {
	for _, scene := range set.scenes {
		scene.Fail(failure)
	}
	return cmp.Or(failure, set.closeAll())
}
