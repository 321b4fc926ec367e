// Package patch writes and applies unified diffs whose changes are found by the
// lines around them. Line numbers are ignored, so a patch outlives unrelated edits.
package patch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course/stepdiff"
)

const noFile = "/dev/null"

// Make returns the patch that turns one set of files into another.
func Make(before, after map[string]string) (string, error) {
	files, err := stepdiff.Between("a", "b", before, after)
	var text strings.Builder
	for _, file := range files {
		if file.Binary {
			return "", fmt.Errorf("%s is not text", file.Path)
		}
		from, to := "a/"+file.Path, "b/"+file.Path
		switch file.Change {
		case stepdiff.New:
			from = noFile
		case stepdiff.Removed:
			to = noFile
		}
		text.WriteString("--- " + from + "\n+++ " + to + "\n")
		const headerLines = 2
		for _, line := range slices.Collect(strings.Lines(file.Unified))[headerLines:] {
			if strings.HasPrefix(line, "@@") {
				line = "@@\n"
			}
			text.WriteString(line)
		}
	}
	return text.String(), err
}

// Apply returns a copy of files with the patch applied. An error starts with
// the number of the patch's line and a colon.
func Apply(text string, files map[string]string) (map[string]string, error) {
	parts, err := parse(text)
	if err != nil {
		return nil, err
	}
	files = maps.Clone(files)
	for _, p := range parts {
		old, exists := files[p.path]
		switch {
		case p.creates && exists:
			return nil, fmt.Errorf("%d: %s is there already", p.line, p.path)
		case !p.creates && !exists:
			return nil, fmt.Errorf("%d: there is no %s", p.line, p.path)
		case p.removes:
			delete(files, p.path)
		default:
			if files[p.path], err = p.apply(old); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// part is what a patch does to one file.
type part struct {
	path             string
	line             int // in the patch
	creates, removes bool
	changes          []*change
}

// change replaces one run of lines, which may be empty.
type change struct {
	line       int // in the patch
	hunk       *[]string
	start, end int // the run, within the hunk's old lines; the rest are its context
	added      []string
}

func parse(text string) ([]*part, error) {
	var (
		parts []*part
		hunk  *[]string
		open  *change
	)
	lines := splitLines(text)
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if line == "" { // an editor has trimmed a blank line of context
			line = " "
		}
		switch {
		case strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ "):
			p := &part{line: i + 1, path: headerPath(line), creates: line[len("--- "):] == noFile, removes: lines[i+1][len("+++ "):] == noFile}
			if i++; p.creates {
				p.path = headerPath(lines[i])
			}
			if !fs.ValidPath(p.path) {
				return nil, fmt.Errorf("%d: want a path within the step, as in a/main.go", p.line)
			}
			parts, hunk = append(parts, p), nil
		case len(parts) == 0 || line[0] == '\\': // a note at the top, or one about the last newline
		case strings.HasPrefix(line, "@@"):
			hunk, open = new([]string), nil
		case hunk == nil || strings.IndexAny(line, " -+") != 0:
			return nil, fmt.Errorf("%d: this is no line of a unified diff", i+1)
		case line[0] == ' ':
			*hunk, open = append(*hunk, line[1:]), nil
		default:
			if p := parts[len(parts)-1]; open == nil {
				open = &change{line: i + 1, hunk: hunk, start: len(*hunk), end: len(*hunk)}
				p.changes = append(p.changes, open)
			}
			if line[0] == '+' {
				open.added = append(open.added, line[1:])
			} else {
				*hunk, open.end = append(*hunk, line[1:]), open.end+1
			}
		}
	}
	if len(parts) == 0 {
		return nil, errors.New("1: the patch changes nothing")
	}
	return parts, nil
}

// headerPath drops the first folder, and the date that diff -u adds.
func headerPath(line string) string {
	name, _, _ := strings.Cut(line[len("--- "):], "\t")
	_, path, _ := strings.Cut(name, "/")
	return path
}

func splitLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

func (p *part) apply(old string) (string, error) {
	lines := splitLines(old)
	var patched []string
	done := 0
	for _, c := range p.changes {
		at, err := c.locate(lines, done)
		if err != nil {
			return "", fmt.Errorf("%d: %s %w", c.line, p.path, err)
		}
		patched, done = slices.Concat(patched, lines[done:at], c.added), at+c.end-c.start
	}
	return strings.Join(append(patched, lines[done:]...), "\n") + "\n", nil
}
