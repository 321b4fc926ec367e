package book

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course/book/internal/highlight"
	"github.com/cairn/cairn/internal/course/symbols"
)

// The index is a script, because a page that is opened from a file may load scripts but not data.
const indexAddress = "theme/index.js"

// topic is one thing that a search can find. theme/search.js reads it.
type topic struct {
	Kind  string `json:"kind"` // Glossary, Lesson, Manual, Go or GLSL
	Title string `json:"title"`
	Place string `json:"place"` // the page or the file that it is in
	Link  string `json:"link"`
	Text  string `json:"text"`
}

const glossaryPath = "docs/glossary.md"

// indexPage makes a topic of each heading of a page, with the text under it.
func (b *builder) indexPage(p page) {
	kind, place := "Manual", p.Title
	switch {
	case p.Document.path == glossaryPath:
		kind, place = "Glossary", ""
	case p.IsChapter():
		kind, place = "Lesson", p.Lesson.Page.Title+" · "+p.Title
	case p.Lesson != nil:
		kind = "Lesson"
	}
	for _, passage := range p.Document.passages {
		b.topics = append(b.topics, topic{kind, passage.Title, place, passage.Link, oneLine(passage.text...)})
	}
}

// indexSymbols makes a topic of each name that a file declares. A declaration that
// steps carry forward unchanged is found only in the first of them.
func (b *builder) indexSymbols(name, source string) {
	var kind string
	var declarations []symbols.Declaration
	switch language := highlight.Language(name); {
	case language == "go" && !strings.HasSuffix(name, "_test.go"):
		kind = "Go"
		declarations, _ = symbols.InGo(name, source) // A file that does not parse still gets its page.
	case language == "glsl":
		kind, declarations = "GLSL", symbols.InGLSL(source)
	}
	lines := strings.Split(source, "\n")
	for _, d := range declarations {
		for _, symbol := range d.Names {
			first, own := linesOf(symbol, d, lines)
			if b.lessonOf(name) != nil {
				version := path.Base(name) + " " + symbol + " " + oneLine(own...)
				if earlier, seen := b.carried[version]; seen {
					if name < b.topics[earlier].Place { // Pages are not made in the order of the steps.
						b.topics[earlier] = symbolTopic(kind, symbol, name, first, own)
					}
					continue
				}
				b.carried[version] = len(b.topics)
			}
			b.topics = append(b.topics, symbolTopic(kind, symbol, name, first, own))
		}
	}
}

// linesOf returns a symbol's lines and the index of the first. In a group of names it has only its own line.
func linesOf(symbol string, d symbols.Declaration, lines []string) (first int, own []string) {
	own = lines[d.First : d.Last+1]
	i := slices.IndexFunc(own, func(line string) bool { return line == "\t"+symbol || strings.HasPrefix(line, "\t"+symbol+" ") })
	if len(d.Names) > 1 && i >= 0 {
		return d.First + i, own[i : i+1]
	}
	return d.First, own
}

func symbolTopic(kind, symbol, file string, first int, lines []string) topic {
	link := href(sourceAddress(file)) + linesQuery([]lineRange{{first + 1, first + len(lines)}})
	// A function is found by its comment and its signature, and not by its body.
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "func ") || strings.HasSuffix(line, ") {") }); i >= 0 {
		lines = lines[:i+1]
	}
	return topic{kind, symbol, file, link, oneLine(strings.ReplaceAll(strings.Join(lines, " "), "// ", ""))}
}

func oneLine(texts ...string) string {
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}

func (b *builder) addIndex() error {
	topics, err := json.Marshal(b.topics)
	b.site[indexAddress] = fmt.Appendf(nil, "const topics = %s;\n", topics)
	return err
}
