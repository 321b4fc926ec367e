// Package notice tells the user of things that do not stop the program. Each
// goes to standard error, and the latest are kept for a log panel.
//
// It is for the frame goroutine only.
package notice

import (
	"fmt"
	"os"
	"slices"
)

// Level says how much a notice matters.
type Level int

// The levels.
const (
	LevelInfo Level = iota
	LevelWarning
	LevelError
)

// Entry is one notice.
type Entry struct {
	Level Level
	Text  string
}

const maxKept = 500

var (
	kept  []Entry
	total int
)

// Info reports something that went as it should.
func Info(text string) { add(Entry{LevelInfo, text}, "") }

// Warn reports something that was skipped or replaced.
func Warn(text string) { add(Entry{LevelWarning, text}, "warning: ") }

// Error reports something that failed.
func Error(err error) { add(Entry{LevelError, err.Error()}, "") }

func add(entry Entry, prefix string) {
	fmt.Fprintln(os.Stderr, prefix+entry.Text)
	if len(kept) == maxKept {
		kept = slices.Delete(kept, 0, 1)
	}
	kept = append(kept, entry)
	total++
}

// Recent returns the latest notices, oldest first. It is valid until the next one.
func Recent() []Entry { return kept }

// Count returns how many notices there have ever been.
func Count() int { return total }
