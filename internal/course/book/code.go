package book

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/cairn/cairn/internal/course/book/internal/highlight"
	"github.com/cairn/cairn/internal/course/book/internal/sidebyside"
)

// writeLine writes a line, with a mark behind each of the ranges. Its depth lets the style
// sheet keep the indent when the line wraps. It holds its line break, so a blank line is copied too.
func writeLine(out *strings.Builder, attributes string, line highlight.Line, marks []sidebyside.Range) {
	const spacesPerLevel = 4
	text := line.String()
	at := len(text) - len(strings.TrimLeft(text, " \t"))
	out.WriteString("<div " + attributes)
	if indent := text[:at]; indent != "" {
		depth := strings.Count(indent, "\t") + strings.Count(indent, " ")/spacesPerLevel
		fmt.Fprintf(out, ` style="--depth:%d"><span>%s</span`, depth, indent)
	}
	out.WriteByte('>')
	for _, mark := range marks {
		writeSpans(out, line, at, mark.Start)
		out.WriteString("<mark>")
		writeSpans(out, line, mark.Start, mark.End)
		out.WriteString("</mark>")
		at = mark.End
	}
	writeSpans(out, line, at, len(text))
	out.WriteString("\n</div>")
}

// writeSpans writes, in colour, the part of a line between two byte offsets.
func writeSpans(out *strings.Builder, line highlight.Line, start, end int) {
	for _, span := range line {
		if from, to := max(start, 0), min(end, len(span.Text)); from < to {
			text := html.EscapeString(span.Text[from:to])
			if span.Kind != highlight.Plain {
				text = `<i class="` + string(span.Kind) + `">` + text + "</i>"
			}
			out.WriteString(text)
		}
		start, end = start-len(span.Text), end-len(span.Text)
	}
}

func texts(lines []highlight.Line) []string {
	var all []string
	for _, line := range lines {
		all = append(all, line.String())
	}
	return all
}

// listing returns a whole file, in which a link can name a line as #L12.
func listing(lines []highlight.Line) template.HTML {
	var out strings.Builder
	for i, line := range lines {
		writeLine(&out, fmt.Sprintf(`class="line" id="L%d" data-n="%[1]d"`, i+1), line, nil)
	}
	return template.HTML(out.String())
}

// columns returns a diff. Each block holds all its old lines and then all its new
// ones, so that the style sheet alone can show it side by side or unified.
func columns(blocks []sidebyside.Block, before, after []highlight.Line) template.HTML {
	var out strings.Builder
	for _, block := range blocks {
		class, end := "same", "</div>\n"
		switch block.Kind {
		case sidebyside.Changed:
			class = "edit"
		case sidebyside.Distant:
			fmt.Fprintf(&out, "<details><summary>%s</summary>", count(len(block.Rows), "unchanged line"))
			end = "</div></details>\n"
		}
		fmt.Fprintf(&out, `<div class="%s">`+"\n", class)
		for _, row := range block.Rows {
			writeCell(&out, "old", row.Before, before)
		}
		for _, row := range block.Rows {
			writeCell(&out, "new", row.After, after)
		}
		out.WriteString(end)
	}
	return template.HTML(out.String())
}

func writeCell(out *strings.Builder, side string, cell sidebyside.Cell, lines []highlight.Line) {
	if cell.Line == 0 {
		fmt.Fprintf(out, `<div class="%s gap"></div>`, side)
		return
	}
	writeLine(out, fmt.Sprintf(`class="line %s" data-n="%d"`, side, cell.Line), lines[cell.Line-1], cell.Marks)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
