package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// widget adds a widget. It returns the node, and what the player is doing to it in this frame.
func (b Box) widget(kind kind, label string) (*node, use) {
	h := b.hud
	if !b.live() {
		return &h.spare, use{}
	}
	h.listen()
	n := b.add(node{kind: kind, text: h.store(label), fontSize: h.Style.TextSize}).node()
	counter := &h.nodes[0].id // The widgets outside menus are counted together.
	if root := &h.nodes[n.root]; root.id.menu != 0 {
		counter = &root.id
	}
	counter.number++
	n.id = *counter
	if b.disabled {
		return n, use{}
	}
	place := stop{id: n.id, adjusts: kind == sliderKind || kind == choiceKind}
	if b.node().kind == rowKind {
		place.row = b.index
	}
	u := h.register(place)
	n.focused, n.held = u.focused, u.held
	return n, u
}

// cue tells the game about something if it has happened, and returns whether it has.
func (h *HUD) cue(happened bool, cue Cue) bool {
	if happened && h.OnCue != nil {
		h.OnCue(cue)
	}
	return happened
}

// Button adds a button, and reports whether it was pressed. Outside a menu, only the mouse can use a widget.
func (b Box) Button(label string) bool {
	_, u := b.widget(buttonKind, label)
	return b.hud.cue(u.pressed, CuePress)
}

// Field adds a button that shows a value beside its label, such as an action and its key. It reports whether it was pressed.
func (b Box) Field(label, value string) bool {
	n, u := b.widget(fieldKind, label)
	n.value = b.hud.store(value)
	return b.hud.cue(u.pressed, CuePress)
}

// Toggle adds a switch, and reports whether the player has changed it.
func (b Box) Toggle(label string, on *bool) bool {
	n, u := b.widget(toggleKind, label)
	if u.pressed {
		*on = !*on
	}
	if *on {
		n.fraction = 1
	}
	return b.hud.cue(u.pressed, CueChange)
}

// Slider adds a slider for a value from 0 to 1, which it shows as a percentage. It reports whether the player has changed the value.
func (b Box) Slider(label string, value *float32) bool {
	n, changed := b.slider(label, value, 0, 1, 0.05)
	n.value = b.hud.format("%.0f%%", 100**value)
	return b.hud.cue(changed, CueChange)
}

// Range adds a slider for a value from low to high, in steps. It reports whether the player has changed the value.
func (b Box) Range(label string, value *float32, low, high, step float32) bool {
	n, changed := b.slider(label, value, low, high, step)
	format := "%.2f"
	if step == round(step) {
		format = "%.0f"
	} else if mgl32.FloatEqualThreshold(10*step, round(10*step), 1e-4) {
		format = "%.1f"
	}
	n.value = b.hud.format(format, *value)
	return b.hud.cue(changed, CueChange)
}

func (b Box) slider(label string, value *float32, low, high, step float32) (n *node, changed bool) {
	n, u := b.widget(sliderKind, label)
	if usable := high > low && step > 0; usable && (u.dragged || u.step != 0) {
		before, offset := *value, unit((*value-low)/(high-low))*(high-low)+float32(u.step)*step
		if u.dragged {
			offset = unit(u.along) * (high - low)
		}
		*value = mgl32.Clamp(low+round(offset/step)*step, low, high)
		changed = math.IsNaN(float64(before)) || mgl32.Abs(*value-before) > step/1000
	}
	n.fraction = unit((*value - low) / (high - low))
	return n, changed
}

// Choice adds a widget that steps through some names, and reports whether the player has changed the index.
func (b Box) Choice(label string, index *int, names ...string) bool {
	n, u := b.widget(choiceKind, label)
	if len(names) == 0 {
		return false
	}
	if u.pressed {
		if u.step = 1; u.dragged && u.along < 0.5 { // The left arrow was clicked.
			u.step = -1
		}
	}
	shown := wrapped(min(max(*index, 0), len(names)-1)+u.step, len(names))
	n.value = b.hud.store(names[shown])
	changed := u.step != 0 && shown != *index
	if changed {
		*index = shown
	}
	return b.hud.cue(changed, CueChange)
}

// Back reports whether the player has asked to leave this menu, with Esc or the gamepad's back button.
func (b Box) Back() bool {
	h := b.hud
	if !b.live() {
		return false
	}
	menu := h.nodes[b.node().root].id.menu
	return menu != 0 && menu == h.active().menu && h.cue(take(&h.intent.back), CueBack)
}

// take returns a flag and clears it, so that one press has one effect.
func take(flag *bool) (was bool) {
	was, *flag = *flag, false
	return was
}

func wrapped(index, count int) int { return (index%count + count) % count }
