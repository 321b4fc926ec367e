package book

import (
	"html/template"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	table "github.com/yuin/goldmark/extension/ast"
)

// cover is the top of the front page: the README's first paragraph and first picture.
type cover struct {
	Lead    template.HTML
	Picture *figure
	Start   *lesson // the first that is not the optional prologue
}

func (b *builder) readFront() (err error) {
	b.front, err = b.readDocument("README.md")
	return err
}

func (b *builder) addFront() error {
	d := b.front
	p := page{Layout: "front", Address: d.Address, Title: d.Title, Document: d}
	if lead, ok := d.tree.FirstChild().(*ast.Paragraph); ok {
		p.Cover.Lead = d.render(lead)
		remove(lead)
	}
	if len(d.figures) > 0 {
		p.Cover.Picture = &d.figures[0].figure
		remove(d.figures[0].node)
	}

	if i := slices.IndexFunc(b.lessons, func(l *lesson) bool { return l.Step.Number > 0 }); i >= 0 {
		p.Cover.Start = b.lessons[i]
	}

	// Every step gets a card, whether or not the README has heard of it.
	tables := b.takeSummaries()
	var cards strings.Builder
	if err := templates.ExecuteTemplate(&cards, "cards", b.lessons); err != nil {
		return err
	}
	if len(tables) == 0 {
		d.tree.AppendChild(d.tree, markup(cards.String()))
	}
	for i, t := range tables {
		if i == 0 {
			replace(t, cards.String())
		} else {
			remove(t)
		}
	}
	return b.addPage(p)
}

// takeSummaries gives each lesson the words beside its link in the README, and
// returns the tables that held nothing else.
func (b *builder) takeSummaries() (emptied []*table.Table) {
	d := b.front
	for _, t := range descendants[*table.Table](d.tree) {
		rows, taken := descendants[*table.TableRow](t), 0
		for _, row := range rows {
			l := b.lessonOf(d.targets[row.FirstChild().FirstChild()])
			if l != nil && row.ChildCount() >= 2 { // a third cell holds the picture, which its card has too
				l.Summary = d.render(row.FirstChild().NextSibling())
				taken++
			}
		}
		if taken == len(rows) {
			emptied = append(emptied, t)
		}
	}
	return emptied
}
