// Package highlight cuts source code into lines of spans, each of one kind, for
// a page to colour.
package highlight

import (
	"path"
	"strings"
)

// Kind is the part that a span plays. Its value is short, to serve as a CSS class.
type Kind string

// The kinds of span.
const (
	Plain     Kind = ""
	Comment   Kind = "c"
	Keyword   Kind = "k"
	Type      Kind = "t"
	Function  Kind = "f"
	String    Kind = "s"
	Constant  Kind = "n" // numbers too
	Directive Kind = "d"
)

// Span is a run of text of one kind.
type Span struct {
	Kind Kind
	Text string
}

// Line is one line of code, without its line break.
type Line []Span

// String returns the line's text.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Language returns the language of a file, as a Markdown code block names it.
func Language(file string) string {
	switch extension := strings.TrimPrefix(path.Ext(file), "."); extension {
	case "vert", "frag", "comp":
		return "glsl"
	case "mod", "obj": // chroma takes these for other languages
		return "text"
	default:
		return extension
	}
}

// Lines returns the lines of code, which need not be whole or correct. An
// unknown language is left plain.
func Lines(language, code string) []Line {
	code = strings.ReplaceAll(code, "\r\n", "\n")
	if code == "" {
		return nil
	}
	code = strings.TrimSuffix(code, "\n") + "\n"
	if language == "go" {
		return cut(scanGo(code))
	}
	return cut(lex(language, code))
}

// cut breaks spans at the ends of lines, and joins neighbours of one kind.
func cut(spans []Span) []Line {
	var lines []Line
	var line Line
	for _, span := range spans {
		for piece := range strings.Lines(span.Text) {
			text, ends := strings.CutSuffix(piece, "\n")
			if last := len(line) - 1; last >= 0 && line[last].Kind == span.Kind {
				line[last].Text += text
			} else if text != "" {
				line = append(line, Span{span.Kind, text})
			}
			if ends {
				lines, line = append(lines, line), nil
			}
		}
	}
	return lines
}
