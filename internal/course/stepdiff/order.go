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

// Marker matches "<!-- edit 2: file symbols -->" in a page. Its groups are the indent, the kind, the stage and the rest.
var Marker = regexp.MustCompile(`^(\s*)<!--\s*(snippet|edit)(?: (\d))?:\s*(\S.*?)\s*-->\s*$`)

// SortAsTaught puts files in the order of the step's table of changes. Files that it does not list come last.
func SortAsTaught(files []File, step course.Step) {
	var listed []string
	for _, row := range findInPage(step, "README.md", ChangeRow) {
		listed = append(listed, row[1])
	}
	sortAsListed(files, listed)
}

// SortAsInChapter puts files in the order in which a chapter, counted from 1, first shows their code.
// Files that it does not show come last, in the order that they had.
func SortAsInChapter(files []File, step course.Step, chapter int) {
	pages := step.Pages()
	if chapter >= len(pages) {
		return
	}
	var listed []string
	for _, marker := range findInPage(step, path.Base(pages[chapter]), Marker) {
		listed = append(listed, strings.Fields(marker[4])[0])
	}
	sortAsListed(files, listed)
}

// findInPage returns the groups of each line that matches.
func findInPage(step course.Step, name string, pattern *regexp.Regexp) (matches [][]string) {
	page, _ := os.ReadFile(filepath.Join(step.Dir, name)) // A page that is missing lists no files.
	for line := range strings.Lines(string(page)) {
		if match := pattern.FindStringSubmatch(line); match != nil {
			matches = append(matches, match)
		}
	}
	return matches
}

func sortAsListed(files []File, listed []string) {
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
