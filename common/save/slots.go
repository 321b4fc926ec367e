package save

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/base/jsontext"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// Slot opens another file of the same kind, under a name that may be any text. The file that [Open] returns is the slot "".
func (f *File[T]) Slot(name string) *File[T] { return f.open(strings.ToValidUTF8(name, "\ufffd")) }

// Slots returns the names of the slots that have been saved, other than "", in order.
func (f *File[T]) Slots() (names []string) {
	entries, _ := os.ReadDir(f.folder.path) // Before the first Save there is no folder.
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), portable(f.name)+".") || filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		path := filepath.Join(f.folder.path, entry.Name())
		for _, version := range []string{path, path + backupSuffix} {
			if name := slotIn(version); name != "" && f.pathOf(name) == path {
				names = append(names, name)
				break
			}
		}
	}
	slices.Sort(names)
	return names
}

// slotIn returns the name that a file gives its slot, or "" if it cannot be read.
func slotIn(path string) string {
	text, _ := sidefile.ReadPath(path)
	root, _ := jsontext.Parse(text)
	name, _ := root.Member("slot").Text()
	return name
}

var notPlain = regexp.MustCompile(`[^a-z0-9]+`)

// pathOf gives each slot a file name that every system accepts. The hash keeps
// apart names that a file system would confuse, and the rest is for people to read.
func (s *schema[T]) pathOf(slot string) string {
	const longestHint, hashBytes = 24, 6
	name := portable(s.name)
	if slot != "" {
		hint, hash := notPlain.ReplaceAllString(strings.ToLower(slot), ""), sha256.Sum256([]byte(slot))
		name = fmt.Sprintf("%s.%.*s-%x", name, longestHint, hint, hash[:hashBytes])
	}
	return filepath.Join(s.folder.path, name+".json")
}
