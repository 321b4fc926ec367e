// Package spelling deals with names that are not quite right: in an old encoding, or mistyped.
package spelling

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// ToUTF8 reads each byte that is not part of a UTF-8 character as Windows-1252, which is
// what most old exporters write. Valid text is returned as it is.
func ToUTF8(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	var text strings.Builder
	for i, r := range name {
		if r == utf8.RuneError && !strings.HasPrefix(name[i:], "\ufffd") {
			if r = charmap.Windows1252.DecodeByte(name[i]); r == utf8.RuneError {
				r = rune(name[i]) // Five bytes have no character, and must still differ from one another.
			}
		}
		text.WriteRune(r)
	}
	return text.String()
}

// Restore returns the one name that damaged can stand for, if each U+FFFD in it has replaced a
// character outside ASCII. If there is no such name, or more than one, it returns damaged.
func Restore(damaged string, names []string) string {
	if !strings.Contains(damaged, "\ufffd") {
		return damaged
	}
	fits := func(have, want rune) bool { return have == want || have == utf8.RuneError && want >= utf8.RuneSelf }
	matches := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.EqualFunc([]rune(damaged), []rune(name), fits)
	})
	if len(matches) != 1 {
		return damaged
	}
	return matches[0]
}

// Nearest returns the name that a mistyped one is most like, or "" if none is much like it.
// Letter case costs nothing.
func Nearest(mistyped string, names []string) (nearest string) {
	typed := []rune(strings.ToLower(mistyped))
	least := 2 + len(typed)/4 // the number of edits that is too many
	for _, name := range names {
		if edits := distance(typed, []rune(strings.ToLower(name))); edits < least {
			nearest, least = name, edits
		}
	}
	return nearest
}

// distance is the Levenshtein distance, in which swapping two neighbours is also one edit.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			row[j+1] = 1 + min(row[j], previous[j], previous[j+1])
			if a[i] == b[j] {
				row[j+1] = previous[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], 1+older[j-1])
			}
		}
	}
	return row[len(b)]
}
