package book

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/cairn/cairn/internal/course/book/internal/highlight"
	"github.com/cairn/cairn/internal/course/book/internal/sidebyside"
	"github.com/cairn/cairn/internal/course/stepdiff"
)

// codeBox is a block of code in prose, or one hunk of an edit.
type codeBox struct {
	Language string
	Lines    template.HTML

	File, Link, Note string // its caption, if it comes from a file
	Hunk             bool
	Further          bool // it is not the first hunk of its edit

	code string // what Copy gives
}

// adaptCode highlights a block. Under a marker it gets the name of its file, as a link to its lines there.
func (b *builder) adaptCode(d *document, block *ast.FencedCodeBlock) error {
	code, language := string(block.Lines().Value(d.text)), string(block.Language(d.text))
	boxes := []codeBox{plainBox(language, code)}
	if marker, ok := block.PreviousSibling().(*ast.HTMLBlock); ok {
		match := stepdiff.Marker.FindStringSubmatch(string(marker.Lines().Value(d.text))) // adapt has replaced any other HTML
		kind, stage, file := match[2], match[3], strings.Fields(match[4])[0]
		var err error
		if kind == "edit" && hunkStart.MatchString(code) {
			if boxes, err = hunkBoxes(highlight.Language(file), code); err != nil {
				return fmt.Errorf("%s: the edit of %s: %w", d.path, file, err)
			}
		} else if kind == "snippet" && stage != "" {
			boxes[0].Note = "at the end of stage " + stage
		}
		name, err := b.locate(d.path, file)
		if err != nil && kind == "snippet" && stage == "" { // otherwise the finished step need not have the file
			return err
		}
		for i := range boxes {
			boxes[i].File = strings.TrimPrefix(file, "/")
			if boxes[i].Link, err = b.linkToLines(name, boxes[i].code); err != nil {
				return err
			}
		}
		remove(marker)
	}
	var out strings.Builder
	for _, box := range boxes {
		if err := templates.ExecuteTemplate(&out, "code", box); err != nil {
			return err
		}
	}
	replace(block, out.String())
	return nil
}

func plainBox(language, code string) codeBox {
	var out strings.Builder
	for _, line := range highlight.Lines(language, code) {
		writeLine(&out, `class="line"`, line, nil)
	}
	return codeBox{Language: language, Lines: template.HTML(out.String()), code: code}
}

// hunkStart matches "@@ FILE SYMBOL @@", where the symbol is optional.
var hunkStart = regexp.MustCompile(`(?m)^@@ \S+ ?(.*?) ?@@\n`)

// hunkBoxes returns a box for each hunk of an edit, since each is pasted into a place of its own.
func hunkBoxes(language, diff string) ([]codeBox, error) {
	var boxes []codeBox
	starts := hunkStart.FindAllStringSubmatch(diff, -1)
	for i, hunk := range hunkStart.Split(diff, -1)[1:] {
		box, err := hunkBox(language, hunk)
		if err != nil {
			return nil, err
		}
		box.Note, box.Further = starts[i][1], i > 0
		if i > 0 && starts[i][0] == starts[i-1][0] {
			box.Note = strings.TrimPrefix(box.Note+", further down", ", ")
		}
		boxes = append(boxes, box)
	}
	return boxes, nil
}

func hunkBox(language, hunk string) (codeBox, error) {
	unified, before, after := "\n@@ -1\n", "", ""
	for line := range strings.Lines(hunk) {
		if line == "\n" { // a page has no spaces at the ends of its lines
			line = " \n"
		}
		unified += line
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	old, now := highlight.Lines(language, before), highlight.Lines(language, after)
	blocks, err := sidebyside.Layout(unified, texts(old), texts(now))
	var out strings.Builder
	for _, block := range blocks {
		class := `class="line"`
		if block.Kind == sidebyside.Changed {
			class = `class="line new"`
			for _, row := range block.Rows {
				if cell := row.Before; cell.Line > 0 {
					writeLine(&out, `class="line old"`, old[cell.Line-1], cell.Marks)
				}
			}
		}
		for _, row := range block.Rows {
			if cell := row.After; cell.Line > 0 {
				writeLine(&out, class, now[cell.Line-1], cell.Marks)
			}
		}
	}
	return codeBox{Language: language, Lines: template.HTML(out.String()), Hunk: true, code: after}, err
}

// linkToLines returns a link to a file's page that marks the lines of some code, if the file has all of them.
// It returns no link for no name.
func (b *builder) linkToLines(name, code string) (string, error) {
	if name == "" {
		return "", nil
	}
	content, err := b.read(name)
	if err != nil {
		return "", err
	}
	link := href(b.promise(name))
	ranges := findLines(strings.ReplaceAll(string(content), "\r\n", "\n"), code)
	if len(ranges) == 0 || !isText(content) {
		return link, nil
	}
	return link + linesQuery(ranges), nil
}

// lineRange counts from 1, and includes both ends.
type lineRange struct{ first, last int }

// linesQuery returns what follows the address of a file's page in a link that marks some of its lines.
func linesQuery(ranges []lineRange) string {
	var list []string
	for _, r := range ranges {
		list = append(list, fmt.Sprintf("%d-%d", r.first, r.last))
	}
	return fmt.Sprintf("?lines=%s#L%d", strings.Join(list, ","), ranges[0].first)
}

// findLines returns where the paragraphs of some code are in a file, or nil if one is missing.
func findLines(file, code string) []lineRange {
	file = "\n" + file + "\n"
	var ranges []lineRange
	end := 0 // of the paragraph before, which the next one usually follows
	for paragraph := range strings.SplitSeq(strings.Trim(code, "\n"), "\n\n") {
		wanted := "\n" + paragraph + "\n"
		at := end + strings.Index(file[end:], wanted)
		if at < end {
			at = strings.Index(file, wanted)
		}
		if at < 0 || paragraph == "" {
			return nil
		}
		first := strings.Count(file[:at], "\n") + 1
		last := first + strings.Count(paragraph, "\n")
		if len(ranges) > 0 && at == end {
			ranges[len(ranges)-1].last = last
		} else {
			ranges = append(ranges, lineRange{first, last})
		}
		end = at + len(wanted)
	}
	return ranges
}
