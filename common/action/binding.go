package action

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/input"
)

// Binding is the keys of a button, or of one direction of another action. It is one row of a menu of controls.
type Binding struct {
	Name string // such as "jump", "move.up" or "steer.plus"

	owner          *Map
	keys, defaults []input.Key
	labels         [2]string // These are for the keyboard and the gamepad, and are empty until they are asked for.
}

func (m *Map) bind(name string, keys []input.Key) *Binding {
	b := &Binding{Name: name, owner: m, keys: slices.Clone(keys), defaults: slices.Clone(keys)}
	if len(keys) > 0 {
		m.bindings = append(m.bindings, b)
	}
	return b
}

// Bindings returns all that can be rebound, in the order of declaration. The list must not be changed.
func (m *Map) Bindings() []*Binding { return m.bindings }

// UsingPad reports whether the player's latest press was on a gamepad.
func (m *Map) UsingPad() bool { return m.usingPad }

// Keys returns the binding's keys. The list must not be changed.
func (b *Binding) Keys() []input.Key { return b.keys }

// Label names the binding's first key on a gamepad, or else on the keyboard and mouse, as the keyboard's
// layout prints it. It is "None" if there is no such key, and "Press a key" during [Binding.Rebind].
func (b *Binding) Label(pad bool) string {
	label := &b.labels[0]
	if pad {
		label = &b.labels[1]
	}
	switch i, windows := b.firstOn(pad), b.owner.scene.Windows(); {
	case b.owner.capture.binding == b:
		return "Press a key"
	case i < 0:
		return "None"
	case len(windows) == 0:
		return b.keys[i].String()
	case *label == "":
		*label = windows[0].KeyName(b.keys[i])
	}
	return *label
}

func (b *Binding) firstOn(pad bool) int {
	return slices.IndexFunc(b.keys, func(key input.Key) bool { return key.OnPad() == pad })
}

func (b *Binding) has(key input.Key) bool { return slices.Contains(b.keys, key) }

func (b *Binding) setKeys(keys []input.Key) { b.keys, b.labels = keys, [2]string{} }

// value returns how far the binding is pushed, from 0 to 1. It is 0 for nil.
func (b *Binding) value(f *frame) (value float32) {
	if b == nil {
		return 0
	}
	for _, key := range b.keys {
		if key.OnPad() {
			value = max(value, f.Pad.Value(key))
		} else if f.Down(key) || f.Pressed(key) { // A tap within one frame counts for that frame.
			value = 1
		}
	}
	return value
}

// Bind puts a key in the place of the binding's first key on the same device. Any other binding
// that had the key gets the old one in exchange, so no key does two things. Bind returns such a binding, or nil.
func (b *Binding) Bind(key input.Key) (exchanged *Binding) {
	if b.has(key) {
		return nil
	}
	keys := slices.Clone(b.keys)
	var old []input.Key
	if i := b.firstOn(key.OnPad()); i >= 0 {
		old, keys[i] = []input.Key{keys[i]}, key
	} else {
		keys = append(keys, key)
	}
	for _, other := range b.owner.bindings {
		if i := slices.Index(other.keys, key); i >= 0 {
			other.setKeys(slices.Concat(other.keys[:i], old, other.keys[i+1:]))
			exchanged = other
		}
	}
	b.setKeys(keys)
	return exchanged
}

// captureSeconds ends the wait for a key, since a gamepad has no Esc.
const captureSeconds = 6

// capture is the wait for a key to bind.
type capture struct {
	binding *Binding // It is nil if there is no wait.
	done    func()
	seconds float32
}

// Rebind waits for the player to press a key, and binds it. Esc cancels, and so do six seconds without a press.
// Menus and actions see no presses meanwhile. Done, which may be nil, is called if a key was chosen.
func (b *Binding) Rebind(done func()) { b.owner.capture = capture{binding: b, done: done} }

// Rebinding returns the binding that waits for a key, or nil.
func (m *Map) Rebinding() *Binding { return m.capture.binding }

// listenForKey notes which device is in use, and serves Rebind.
func (m *Map) listenForKey(dt float32) {
	in, c := m.scene.Input, m.capture
	for i := 0; i < len(in.Events); i++ {
		e := in.Events[i]
		if e.Kind != input.Press {
			continue
		}
		m.usingPad = e.Key.OnPad()
		if c.binding == nil || !in.Pressed(e.Key) { // A key that GLFW does not know never counts as pressed.
			continue
		}
		in.Consume(e.Key)
		i--
		if m.capture.binding == nil {
			continue
		}
		if m.capture = (capture{}); e.Key != input.KeyEscape {
			c.binding.Bind(e.Key)
			if c.done != nil {
				c.done()
			}
		}
	}
	if m.capture.binding != nil {
		if m.capture.seconds += dt; m.capture.seconds > captureSeconds {
			m.capture = capture{}
		}
	}
}

// Saved is a binding in a form for a settings file.
type Saved struct {
	Name string
	Keys []string // as [input.Key.String] names them
}

// SaveBindings returns the bindings that differ from the defaults. So a new version of a game can change the others.
func (m *Map) SaveBindings() (saved []Saved) {
	for _, b := range m.bindings {
		if !slices.Equal(b.keys, b.defaults) {
			names := make([]string, len(b.keys))
			for i, key := range b.keys {
				names[i] = key.String()
			}
			saved = append(saved, Saved{b.Name, names})
		}
	}
	return saved
}

// LoadBindings puts the defaults back, and applies what [Map.SaveBindings] returned; so nil resets all bindings.
// It skips an action that the game no longer has. A binding with an unknown key keeps its default, and is named in the error.
func (m *Map) LoadBindings(saved []Saved) (err error) {
	for _, b := range m.bindings {
		b.setKeys(b.defaults)
		if i := slices.IndexFunc(saved, func(s Saved) bool { return s.Name == b.Name }); i >= 0 {
			err = errors.Join(err, b.load(saved[i].Keys))
		}
	}
	return err
}

func (b *Binding) load(names []string) (err error) {
	keys := make([]input.Key, len(names))
	for i, name := range names {
		if keys[i], err = input.ParseKey(name); err != nil {
			return fmt.Errorf("the keys of %q: %w", b.Name, err)
		}
	}
	b.setKeys(keys)
	return nil
}
