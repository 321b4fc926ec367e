package lesson

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/stepdiff"
	"github.com/cairn/cairn/internal/course/symbols"
)

var markerStart = regexp.MustCompile(`^\s*<!--\s*(snippet|edit)\b`)

// RefreshSnippets rewrites the code block under each snippet marker of each
// Markdown file, and returns the pages that changed. A marker that it cannot
// follow is a problem, and its block is left as it was.
func RefreshSnippets(c *course.Course) (changed []string, problems []Problem, err error) {
	paths, err := markdownFiles(c)
	if err != nil {
		return nil, nil, err
	}
	for _, path := range paths {
		p, err := readPage(c, path)
		if err != nil {
			return changed, problems, err
		}
		text, stale, broken := refresh(c, p)
		problems = append(problems, broken...)
		if len(stale) > 0 {
			if err := disk.Write(c.Abs(p.path), []byte(text)); err != nil {
				return changed, problems, err
			}
			changed = append(changed, p.path)
		}
	}
	return changed, problems, nil
}

func checkSnippets(c *course.Course) ([]Problem, error) {
	paths, err := markdownFiles(c)
	if err != nil {
		return nil, err
	}
	var problems []Problem
	for _, path := range paths {
		p, err := readPage(c, path)
		if err != nil {
			return nil, err
		}
		_, stale, broken := refresh(c, p)
		problems = slices.Concat(problems, broken, stale)
	}
	return problems, nil
}

// refresh returns the page as it should be, the markers whose blocks that
// changes, and the markers that could not be followed.
func refresh(c *course.Course, p page) (text string, stale, broken []Problem) {
	var out []string
	copied := 0 // lines of the page that are dealt with
	for i, line := range p.prose {
		if !markerStart.MatchString(line) {
			continue
		}
		fresh, language, err := render(c, p, line)
		var start, end int
		if err == nil {
			start, end, err = p.blockUnder(i, language)
		}
		if err != nil {
			broken = append(broken, problemf(p.path, i+1, "%v", err))
		} else if !slices.Equal(p.lines[start:end], fresh) {
			stale = append(stale, problemf(p.path, i+1, "the snippet is stale; run: go run ./internal/cmd/lessons snippets"))
			out = append(append(out, p.lines[copied:start]...), fresh...)
			copied = end
		}
	}
	return strings.Join(append(out, p.lines[copied:]...), "\n"), stale, broken
}

// blockUnder returns the lines that a marker's block takes up, which are none
// if it has yet to be written. A block in another language is the author's own,
// and so is one in none that stands apart from the marker.
func (p page) blockUnder(marker int, language string) (start, end int, err error) {
	start = marker + 1
	for start < len(p.lines) && strings.TrimSpace(p.lines[start]) == "" {
		start++
	}
	b, ok := p.blocks[start]
	if !ok || (b.language != language && (b.language != "" || start > marker+1)) {
		return marker + 1, marker + 1, nil
	}
	if b.end == 0 {
		return 0, 0, errors.New("the code block under this marker is never closed")
	}
	return start, b.end + 1, nil
}

// render returns the fenced block that a marker asks for, indented as it is.
func render(c *course.Course, p page, marker string) (lines []string, language string, err error) {
	match := stepdiff.Marker.FindStringSubmatch(marker)
	if match == nil {
		return nil, "", errors.New("want a line like <!-- snippet: FILE SYMBOL... -->")
	}
	indent, isEdit, stage, words := match[1], match[2] == "edit", match[3], strings.Fields(match[4])
	file, inside := resolve(p.path, words[0])
	if !inside {
		return nil, "", fmt.Errorf("%s is outside the repository", words[0])
	}
	var code string
	language = languageOf(file)
	switch {
	case isEdit:
		code, err = editOf(c, file, stage, words[1:])
		language = "diff"
	case stage != "":
		code, err = snippetAtStage(c, file, stage, words[1:])
	default:
		code, err = snippetOf(c, file, words[1:])
	}
	if err != nil {
		return nil, "", err
	}

	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	lines = strings.Split(fence+language+"\n"+code+"\n"+fence, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = indent + line
		}
	}
	return lines, language, nil
}

func snippetOf(c *course.Course, file string, names []string) (string, error) {
	source, err := os.ReadFile(c.Abs(file))
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("there is no %s", file)
	} else if err != nil {
		return "", err
	}
	return extract(file, unixLines(string(source)), names)
}

// resolve turns a path written in a page into one from the root.
func resolve(pagePath, target string) (resolved string, inside bool) {
	dir := path.Dir(pagePath)
	if strings.HasPrefix(target, "/") {
		dir = "."
	}
	resolved = path.Join(dir, target)
	return resolved, fs.ValidPath(resolved)
}

func languageOf(file string) string {
	switch extension := strings.TrimPrefix(path.Ext(file), "."); extension {
	case "vert", "frag", "comp":
		return "glsl"
	case "prefab":
		return "json"
	case "patch":
		return "diff"
	default:
		return extension
	}
}

// extract returns the named declarations of a source, or all of it for no names.
func extract(file, source string, names []string) (string, error) {
	if len(names) == 0 {
		return strings.TrimRight(source, "\n"), nil
	}
	var declarations []symbols.Declaration
	switch languageOf(file) {
	case "go":
		var err error
		if declarations, err = symbols.InGo(file, source); err != nil {
			return "", err
		}
	case "glsl":
		declarations = symbols.InGLSL(source)
	default:
		return "", fmt.Errorf("%s is neither Go nor GLSL, so it can only be shown whole", file)
	}

	lines := strings.Split(source, "\n")
	var pieces []string
	for _, symbol := range names {
		found := false
		for _, d := range declarations { // all of them, for GLSL has overloads
			if !slices.Contains(d.Names, symbol) {
				continue
			}
			found = true
			if piece := strings.Join(lines[d.First:d.Last+1], "\n"); !slices.Contains(pieces, piece) {
				pieces = append(pieces, piece)
			}
		}
		if !found {
			return "", fmt.Errorf("%s does not declare %s", file, symbol)
		}
	}
	return strings.Join(pieces, "\n\n"), nil
}
