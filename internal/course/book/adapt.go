package book

import (
	"html"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	table "github.com/yuin/goldmark/extension/ast"

	"github.com/cairn/cairn/internal/course/stepdiff"
)

// longestUnbroken is the most letters of code in prose that are kept on one
// line. A browser would break "-view" after its hyphen, but a phone is narrow.
const longestUnbroken = 28

// adapt turns one node of a document from what a forge shows into what the book does.
func (b *builder) adapt(d *document, node ast.Node) (err error) {
	switch node := node.(type) {
	case *ast.Heading:
		adaptHeading(d, node)
	case *ast.Paragraph, *ast.TextBlock, *table.TableCell:
		d.note(d.plain(node))
	case *ast.Link:
		var link string
		link, d.targets[node], err = b.follow(d.path, string(node.Destination))
		node.Destination = []byte(link)
		if node.Parent().Kind() == table.KindTableCell {
			d.tabled = append(d.tabled, d.targets[node])
		}
	case *ast.Image:
		err = b.adaptImage(d, node)
	case *ast.CodeSpan:
		if len(d.plain(node)) <= longestUnbroken {
			node.SetAttributeString("class", []byte("short"))
		}
		b.linkFileName(d, node)
	case *ast.FencedCodeBlock:
		d.note(string(node.Lines().Value(d.text)))
		err = b.adaptCode(d, node)
	case *ast.HTMLBlock:
		raw := string(node.Lines().Value(d.text))
		if node.HasClosure() {
			raw += string(node.ClosureLine.Value(d.text))
		}
		if !stepdiff.Marker.MatchString(raw) { // the block under it will want it
			err = b.adaptHTML(d, node, raw)
		}
	case *ast.RawHTML:
		err = b.adaptHTML(d, node, string(node.Segments.Value(d.text)))
	}
	return err
}

func adaptHeading(d *document, heading *ast.Heading) {
	title := d.plain(heading)
	anchor := d.newAnchor(title)
	if heading.Level == 1 && d.Anchor == "" {
		d.Title, d.Anchor, d.passages[0].Title = title, anchor, title
		remove(heading)
		return
	}
	link := href(d.Address) + "#" + anchor
	heading.SetAttributeString("id", []byte(anchor))
	heading.AppendChild(heading, markup(`<a class="anchor" href="`+html.EscapeString(link)+`" aria-label="Link to this section">#</a>`))
	s := section{title, link, heading.Level}
	d.passages = append(d.passages, passage{section: s})
	if heading.Level == 2 || heading.Level == 3 {
		d.Sections = append(d.Sections, s)
	}
}

func (b *builder) adaptImage(d *document, image *ast.Image) error {
	link, name, err := b.embed(d.path, string(image.Destination))
	if err != nil {
		return err
	}
	image.Destination = []byte(link)
	paragraph := image.Parent()
	if paragraph.Kind() != ast.KindParagraph || paragraph.ChildCount() > 1 {
		return nil
	}
	f, err := b.addFigure(name, d.plain(image))
	if err != nil {
		return err
	}
	var out strings.Builder
	err = templates.ExecuteTemplate(&out, "figure", f)
	d.figures = append(d.figures, placedFigure{f, name, replace(paragraph, out.String())})
	return err
}

// linkFileName makes a link of `camera.go` in a lesson whose step has that file, itself or in one of its features.
func (b *builder) linkFileName(d *document, code *ast.CodeSpan) {
	step, file := path.Dir(d.path), d.plain(code)
	parent := code.Parent().Kind()
	if !b.isStep(step) || parent == ast.KindLink || parent == ast.KindImage || strings.Contains(file, "..") || isPicture(file) {
		return
	}
	features, _ := fs.Glob(os.DirFS(b.course.Root), step+"/*") // only a bad pattern fails
	for _, dir := range append([]string{step}, features...) {
		for _, name := range []string{path.Join(dir, file), path.Join(dir, "shaders", file)} {
			if info, err := os.Stat(b.course.Abs(name)); err == nil && info.Mode().IsRegular() {
				wrap(code, `<a class="quiet" href="`+html.EscapeString(href(b.promise(name)))+`">`, "</a>")
				return
			}
		}
	}
}

var htmlLink = regexp.MustCompile(`\b(src|href)\s*=\s*["']([^"']+)["']`)

func (b *builder) adaptHTML(d *document, node ast.Node, raw string) error {
	if strings.HasPrefix(strings.TrimSpace(raw), "<!--") && strings.HasSuffix(strings.TrimSpace(raw), "-->") {
		raw = ""
	}
	for _, match := range htmlLink.FindAllStringSubmatch(raw, -1) {
		follow := b.follow
		if match[1] == "src" {
			follow = b.embed
		}
		link, _, err := follow(d.path, html.UnescapeString(match[2]))
		if err != nil {
			return err
		}
		raw = strings.Replace(raw, match[0], match[1]+`="`+html.EscapeString(link)+`"`, 1)
	}
	replace(node, raw)
	return nil
}
