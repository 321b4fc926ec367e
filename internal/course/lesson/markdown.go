package lesson

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

var fenceLine = regexp.MustCompile("^\\s*(`{3,}|~{3,})\\s*([^`]*?)\\s*$")

// page is a Markdown file, read as far as telling code blocks from prose.
type page struct {
	path   string
	lines  []string
	code   []bool        // for each line: it is a fence, or between two
	blocks map[int]block // by the index of the opening fence
}

type block struct {
	language string
	end      int // index of the closing fence; 0 if there is none
}

// readPage reads a missing file as an empty one, since checkFiles reports those.
func readPage(c *course.Course, path string) (page, error) {
	text, err := os.ReadFile(c.Abs(path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return page{}, err
	}
	return parsePage(path, string(text)), nil
}

func parsePage(path, text string) page {
	p := page{path: path, lines: strings.Split(unixLines(text), "\n"), blocks: map[int]block{}}
	p.code = make([]bool, len(p.lines))
	var fence string // of the open block
	var start int
	for i, line := range p.lines {
		match := fenceLine.FindStringSubmatch(line)
		p.code[i] = fence != "" || match != nil
		switch {
		case match == nil:
		case fence == "":
			fence, start = match[1], i
			p.blocks[start] = block{language: match[2]}
		case strings.HasPrefix(match[1], fence) && match[2] == "":
			fence = ""
			p.blocks[start] = block{p.blocks[start].language, i}
		}
	}
	return p
}

// prose yields the index and text of each line outside code blocks.
func (p page) prose(yield func(int, string) bool) {
	for i, line := range p.lines {
		if !p.code[i] && !yield(i, line) {
			return
		}
	}
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
