package stepdiff

import (
	"fmt"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

// Format lays differences out as text for a terminal or a file.
type Format struct {
	Color bool
}

// ANSI "select graphic rendition" codes.
const (
	bold  = "1"
	red   = "31"
	green = "32"
	cyan  = "36"
)

func (f Format) paint(code, text string) string {
	if !f.Color || code == "" || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Unified returns the files' diffs, one after another.
func (f Format) Unified(files []File) string {
	const headerLines = 2 // told by position, since a deleted "-- x" looks like one
	codes := map[byte]string{'+': green, '-': red, '@': cyan}
	var out strings.Builder
	for _, file := range files {
		for i, line := range strings.Split(strings.TrimSuffix(file.Unified, "\n"), "\n") {
			code := codes[line[0]]
			if i < headerLines {
				code = bold
			}
			out.WriteString(f.paint(code, line) + "\n")
		}
	}
	return out.String()
}

// Stat returns a line for each file and a line of totals.
func (f Format) Stat(files []File) string {
	var width, added, deleted int
	for _, file := range files {
		width = max(width, len(file.Path))
		added += file.Added
		deleted += file.Deleted
	}
	var out strings.Builder
	for _, file := range files {
		counts := f.paint(green, fmt.Sprintf("%+5d", file.Added)) + " " + f.paint(red, fmt.Sprintf("%5s", fmt.Sprint("-", file.Deleted)))
		if file.Binary {
			counts = "  binary"
		}
		fmt.Fprintf(&out, "%-*s  %-7s %s\n", width, file.Path, file.Change, counts)
	}
	total := fmt.Sprintf("%s, %s added, %d removed", count(len(files), "file"), count(added, "line"), deleted)
	return out.String() + f.paint(bold, total) + "\n"
}

// Packages returns the list of what NewPackages found for these two steps.
func (f Format) Packages(packages []Package, earlier, later course.Step) string {
	if len(packages) == 0 {
		return fmt.Sprintf("%s uses no package of common/ that is new since %s.\n", later.Name, earlier.Name)
	}
	width := 0
	for _, p := range packages {
		width = max(width, len(p.Path))
	}
	var out strings.Builder
	out.WriteString(f.paint(bold, fmt.Sprintf("Packages that %s uses, new since %s (* imported directly):", later.Name, earlier.Name)) + "\n")
	for _, p := range packages {
		mark, note := " ", p.Summary
		if p.Direct {
			mark = "*"
		}
		if p.First != later.Name {
			note += " (from " + p.First + ")"
		}
		fmt.Fprintf(&out, "%s %s  %s\n", mark, f.paint(cyan, fmt.Sprintf("%-*s", width, p.Path)), note)
	}
	return out.String()
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
