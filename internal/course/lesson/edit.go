package lesson

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/exercise"
	"github.com/cairn/cairn/internal/course/stepdiff"
)

// goImports is left out of edits, since an editor keeps the imports by itself.
var goImports = regexp.MustCompile(`(?ms)^import (\(.*?^\)|"[^\n]*)\n`)

// versions returns a step's file before and after a stage of its lesson or, for "", before and after the whole lesson.
func versions(c *course.Course, file, stage string) (before, after string, err error) {
	i := slices.IndexFunc(c.Steps, func(s course.Step) bool { return strings.HasPrefix(file, s.Path()+"/") })
	if i < 0 {
		return "", "", fmt.Errorf("%s is not in a step", file)
	}
	l, err := exercise.Load(c, c.Steps[i])
	if err != nil {
		return "", "", err
	}
	var from, to map[string]string
	var fromErr, toErr error
	if stage == "" {
		from, fromErr = l.After(0)
		to, toErr = stepdiff.Read(l.Step.Dir)
	} else {
		number, err := l.Stage(stage)
		if err != nil {
			return "", "", err
		}
		from, fromErr = l.After(number - 1)
		to, toErr = l.After(number)
	}
	name := strings.TrimPrefix(file, l.Step.Path()+"/")
	if err = cmp.Or(fromErr, toErr); err == nil && to[name] == "" {
		err = fmt.Errorf("there is no %s at that point of the lesson", file)
	}
	return unixLines(from[name]), unixLines(to[name]), err
}

func snippetAtStage(c *course.Course, file, stage string, symbols []string) (string, error) {
	_, source, err := versions(c, file, stage)
	if err != nil {
		return "", err
	}
	return extract(file, source, symbols)
}

// editOf returns how a lesson, or one stage of it, changes some declarations of a file, or all of it for no symbols.
func editOf(c *course.Course, file, stage string, symbols []string) (string, error) {
	before, after, err := versions(c, file, stage)
	if err != nil {
		return "", err
	}
	if len(symbols) == 0 {
		return hunks(file, goImports.ReplaceAllString(before, ""), goImports.ReplaceAllString(after, ""))
	}
	var all []string
	for _, symbol := range symbols { // A symbol that only one version declares is shown as added or removed.
		old, oldErr := extract(file, before, []string{symbol})
		now, err := extract(file, after, []string{symbol})
		if oldErr != nil && err != nil {
			return "", err
		}
		diff, err := hunks(file+" "+symbol, endLine(old), endLine(now))
		if err != nil {
			return "", err
		}
		all = append(all, diff)
	}
	return strings.Join(all, "\n"), nil
}

func endLine(text string) string {
	if text == "" {
		return ""
	}
	return text + "\n"
}

// hunks returns a diff for a page. Each hunk starts with a line that says where it is, in place of line numbers.
func hunks(place, before, after string) (string, error) {
	files, err := stepdiff.Between("a", "b", map[string]string{"": before}, map[string]string{"": after})
	if err != nil {
		return "", err
	} else if len(files) == 0 {
		return "", fmt.Errorf("%s does not change at that point of the lesson", place)
	}
	const headerLines = 2
	lines := strings.Split(strings.TrimSuffix(files[0].Unified, "\n"), "\n")[headerLines:]
	place = strings.SplitN(place, "/", 3)[2] // It starts with the step's folder.
	for i, line := range lines {
		if lines[i] = strings.TrimRight(line, " "); strings.HasPrefix(line, "@@") {
			lines[i] = "@@ " + place + " @@"
		}
	}
	return strings.Join(lines, "\n"), nil
}
