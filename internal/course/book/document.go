package book

import (
	"bytes"
	"fmt"
	"html"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	marktext "github.com/yuin/goldmark/text"

	"github.com/cairn/cairn/internal/base/text"
)

// The pages are the checkout's own, so their HTML is let through.
var markdown = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))

// document is a Markdown file whose tree has been adapted to the book.
type document struct {
	Address  string
	Title    string
	Anchor   string // of the title
	Sections []section

	path     string
	text     []byte
	tree     ast.Node            // without the title
	anchors  map[string]bool     // that headings have taken
	targets  map[ast.Node]string // the path that each link leads to
	figures  []placedFigure      // the pictures that stand alone
	tabled   []string            // the paths that tables link to, in order
	passages []passage           // The first is what lies under the title.
}

// section is a heading of the second or third level.
type section struct {
	Title, Link string
	Level       int
}

// passage is a heading of any level, with the words that follow it up to the next.
type passage struct {
	section
	text []string
}

// note adds words to the passage that is being read.
func (d *document) note(words string) {
	last := &d.passages[len(d.passages)-1]
	last.text = append(last.text, words)
}

type placedFigure struct {
	figure
	path string
	node ast.Node
}

func (b *builder) readDocuments(paths []string) ([]*document, error) {
	var documents []*document
	for _, path := range paths {
		d, err := b.readDocument(path)
		if err != nil {
			return nil, err
		}
		documents = append(documents, d)
	}
	return documents, nil
}

func (b *builder) readDocument(path string) (*document, error) {
	content, err := b.read(path)
	if err != nil {
		return nil, err
	}
	if content, err = text.Decode(content); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	d := &document{
		Address: documentAddress(path), Title: path, path: path, text: content,
		tree:    markdown.Parser().Parse(marktext.NewReader(content)),
		anchors: map[string]bool{}, targets: map[ast.Node]string{},
	}
	d.passages = []passage{{section: section{Title: path, Link: href(d.Address)}}}
	for _, node := range descendants[ast.Node](d.tree) {
		if err := b.adapt(d, node); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Body returns the HTML of all that has not been taken out of the document.
func (d *document) Body() template.HTML { return d.render(d.tree) }

// render returns the HTML of what is inside a node.
func (d *document) render(parent ast.Node) template.HTML {
	var out strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		_ = markdown.Renderer().Render(&out, d.text, node) // only a failing writer fails it
	}
	return template.HTML(out.String())
}

// plain returns the words in a node, without their markup.
func (d *document) plain(node ast.Node) string {
	var words strings.Builder
	for _, piece := range descendants[*ast.Text](node) {
		words.Write(piece.Value(d.text))
		if piece.SoftLineBreak() {
			words.WriteByte(' ')
		}
	}
	return html.UnescapeString(words.String())
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// newAnchor follows GitHub's rule, by which the pages' links were written.
func (d *document) newAnchor(title string) string {
	slug := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
	anchor := slug
	for n := 1; d.anchors[anchor]; n++ {
		anchor = fmt.Sprintf("%s-%d", slug, n)
	}
	d.anchors[anchor] = true
	return anchor
}

// descendants returns the nodes of one type in a tree, in the order of the text.
func descendants[T ast.Node](parent ast.Node) []T {
	var found []T
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if match, ok := node.(T); ok {
			found = append(found, match)
		}
		found = append(found, descendants[T](node)...)
	}
	return found
}

// markup returns a node that is rendered as this HTML.
func markup(html string) ast.Node {
	node := ast.NewString([]byte(html))
	node.SetCode(true)
	return node
}

func replace(node ast.Node, html string) ast.Node {
	stand := markup(html)
	node.Parent().ReplaceChild(node.Parent(), node, stand)
	return stand
}

func remove(node ast.Node) { node.Parent().RemoveChild(node.Parent(), node) }

func wrap(node ast.Node, before, after string) {
	parent := node.Parent()
	parent.InsertBefore(parent, node, markup(before))
	parent.InsertAfter(parent, node, markup(after))
}
