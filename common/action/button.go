package action

import (
	"slices"

	"github.com/cairn/cairn/common/input"
)

// Button is an action that is down or up. It is down while any of its keys is.
type Button struct {
	binding  *Binding
	owner    *Map
	forMenus bool

	keys []input.Key // These are down, and went down while the button was listening.
	down bool

	// A fixed step takes one change from the queue, so even the briefest tap is held for one step.
	queued        int
	held, changed bool

	// A frame takes one press and one release.
	presses, releases int
	pressed, released bool
}

// Button declares a button with its default keys. One with no keys is for [Button.Tap].
func (m *Map) Button(name string, keys ...input.Key) *Button {
	b := &Button{binding: m.bind(name, keys), owner: m}
	m.add(b)
	return b
}

// MenuButton declares a button that also works in menus and while the game is paused, such as the one
// that pauses it. Read it once a frame. Fixed steps do not see it, and it is not recorded.
func (m *Map) MenuButton(name string, keys ...input.Key) *Button {
	b := m.Button(name, keys...)
	b.forMenus = true
	return b
}

// Pressed reports whether the button has just gone down. It is true in one fixed step, and in one frame, for each press.
func (b *Button) Pressed() bool {
	if b.owner.scene.InStep() {
		return b.changed && b.held
	}
	return b.pressed
}

// Released is [Button.Pressed] for going up.
func (b *Button) Released() bool {
	if b.owner.scene.InStep() {
		return b.changed && !b.held
	}
	return b.released
}

// Held reports whether the button is down. It is true whenever Pressed is.
func (b *Button) Held() bool {
	if b.owner.scene.InStep() {
		return b.held
	}
	return b.down || b.pressed
}

// Tap presses and releases the button, even from a menu. A menu item that taps a button, and
// leaves the work to a fixed step, is recorded and replayed like any other input.
func (b *Button) Tap() {
	wasDown := b.down
	b.set(!wasDown)
	b.set(wasDown)
}

// Label names the button's key on the device that the player used last, for a hint such as "Press E".
func (b *Button) Label() string { return b.binding.Label(b.owner.usingPad) }

func (b *Button) name() string { return b.binding.Name }

func (b *Button) set(down bool) {
	if down == b.down {
		return
	}
	if b.down = down; down {
		b.presses++
	} else {
		b.releases++
	}
	if !b.forMenus {
		b.queued++
	}
}

func (b *Button) read(f *frame) {
	switch {
	case b.forMenus:
		b.follow(f, b.owner.scene.Playing())
	case !f.scripted:
		b.follow(f, f.live)
	}
	b.pressed, b.released = b.presses > 0, b.releases > 0
	b.presses, b.releases = max(b.presses-1, 0), max(b.releases-1, 0)
}

// follow goes through the events in order, since a slow frame may hold several taps. A key that
// went down while the button was not listening does not count until it is pressed again.
func (b *Button) follow(f *frame, listening bool) {
	for _, e := range f.Events {
		switch i := slices.Index(b.keys, e.Key); {
		case e.Kind == input.Press && i < 0 && listening && b.binding.has(e.Key) && (f.mouse || e.Key >= input.KeySpace):
			b.keys = append(b.keys, e.Key)
		case e.Kind == input.Release && i >= 0:
			b.keys = slices.Delete(b.keys, i, i+1)
		}
		b.set(len(b.keys) > 0)
	}
	b.keys = slices.DeleteFunc(b.keys, func(key input.Key) bool { return !f.Down(key) })
	b.set(len(b.keys) > 0)
}

func (b *Button) step() (event, bool) {
	if b.changed = b.queued > 0; b.changed {
		b.queued--
		b.held = !b.held
	}
	return buttonEvent(b.held), b.changed
}

func buttonEvent(down bool) (e event) {
	if down {
		e.value[0] = 1
	}
	return e
}

func (b *Button) apply(e event) { b.set(e.value[0] != 0) }

func (b *Button) atRest() event { return buttonEvent(false) }

func (b *Button) reset() { *b = Button{binding: b.binding, owner: b.owner, forMenus: b.forMenus} }
