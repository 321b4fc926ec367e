package stepdiff

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

// ChangeRow matches "| `file` | changed | why |" in a lesson's table of changes, where the file may be a link.
var ChangeRow = regexp.MustCompile("^\\s*\\|\\s*\\[?`([^`]+)`(?:\\]\\([^)]*\\))?\\s*\\|\\s*(new|changed|removed)\\s*\\|")

// SortAsTaught puts files in the order of the step's table of changes. Files that it does not list come last.
func SortAsTaught(files []File, step course.Step) {
	page, _ := os.ReadFile(filepath.Join(step.Dir, "README.md")) // A step without a page lists none.
	var listed []string
	for line := range strings.Lines(string(page)) {
		if match := ChangeRow.FindStringSubmatch(line); match != nil {
			listed = append(listed, match[1])
		}
	}
	rank := func(f File) int {
		if i := slices.Index(listed, f.Path); i >= 0 {
			return i
		}
		return len(listed)
	}
	slices.SortStableFunc(files, func(a, b File) int { return rank(a) - rank(b) })
}

// stepPrefix matches the way to a step's folder, or to a learner's copy of it.
var stepPrefix = regexp.MustCompile(`^(.*/)?\d\d-[^/]+/`)

// Matches reports whether a name means this file or a folder that holds it.
// The name may leave out the first folders, or start with the path of the step.
func (f File) Matches(name string) bool {
	name = stepPrefix.ReplaceAllString(path.Clean(filepath.ToSlash(name)), "")
	return strings.Contains("/"+f.Path+"/", "/"+name+"/")
}
