package input

import (
	"fmt"
	"strconv"
	"strings"
)

// keyNames are stored in settings files, so they never change.
var keyNames = func() (names [keyCount]string) {
	for key := range keyCount {
		names[key] = "Key " + strconv.Itoa(int(key))
		if key > KeySpace && key <= '`' && key != '_' {
			names[key] = string(rune(key))
		}
	}
	for first, list := range map[Key]string{
		MouseLeft:    "Left mouse,Right mouse,Middle mouse,Mouse 4,Mouse 5,Mouse 6,Mouse 7,Mouse 8",
		KeySpace:     "Space",
		KeyEscape:    "Esc,Enter,Tab,Backspace,Insert,Delete,Right,Left,Down,Up,Page Up,Page Down,Home,End",
		280:          "Caps Lock,Scroll Lock,Num Lock,Print Screen,Pause",
		KeyF1:        "F1,F2,F3,F4,F5,F6,F7,F8,F9,F10,F11,F12",
		320:          "Num 0,Num 1,Num 2,Num 3,Num 4,Num 5,Num 6,Num 7,Num 8,Num 9,Num .,Num /,Num *,Num -,Num +,Num Enter,Num =",
		KeyLeftShift: "Left Shift,Left Ctrl,Left Alt,Left Super,Right Shift,Right Ctrl,Right Alt,Right Super,Menu",
		PadA: "Pad A,Pad B,Pad X,Pad Y,Left bumper,Right bumper,Pad Back,Pad Start,Pad Guide,Left stick click,Right stick click," +
			"D-pad up,D-pad right,D-pad down,D-pad left,Left trigger,Right trigger," +
			"Left stick up,Left stick right,Left stick down,Left stick left,Right stick up,Right stick right,Right stick down,Right stick left",
	} {
		copy(names[first:], strings.Split(list, ","))
	}
	return names
}()

// String returns the key's name on a US keyboard, such as "W", "Space", "Left mouse" or "Pad A".
func (k Key) String() string {
	if !k.valid() {
		return "Unknown key"
	}
	return keyNames[k]
}

// ParseKey is the reverse of [Key.String]. It ignores letter case.
func ParseKey(name string) (Key, error) {
	for key, known := range keyNames {
		if strings.EqualFold(strings.TrimSpace(name), known) {
			return Key(key), nil
		}
	}
	return 0, fmt.Errorf("no key is named %q", name)
}
