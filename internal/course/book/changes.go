package book

import (
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	table "github.com/yuin/goldmark/extension/ast"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/book/internal/highlight"
	"github.com/cairn/cairn/internal/course/book/internal/sidebyside"
	"github.com/cairn/cairn/internal/course/stepdiff"
)

// changes is the diff from the step before.
type changes struct {
	Address        string
	Files          []changedFile
	Added, Deleted int // lines
	Packages       []newPackage
}

type changedFile struct {
	stepdiff.File
	Anchor, Link string // of its diff
	Source       string // the address of the whole file
	Next         string // the link to the next file's diff
	Why          template.HTML
	Diff         template.HTML
}

type newPackage struct {
	stepdiff.Package
	Address string
}

func (b *builder) readChanges(l *lesson) (*changes, error) {
	from, to := l.Before.Step, l.Step
	files, err := stepdiff.Files(from, to)
	if err != nil {
		return nil, err
	}
	stepdiff.SortAsTaught(files, to)
	c := &changes{Address: to.Path() + "/changes.html"}
	for _, file := range files {
		f := changedFile{File: file, Anchor: strings.ReplaceAll(file.Path, " ", "_")}
		f.Link = href(c.Address) + "#" + href(f.Anchor)
		if err := b.compare(&f, from, to); err != nil {
			return nil, err
		}
		c.Files = append(c.Files, f)
		c.Added, c.Deleted = c.Added+file.Added, c.Deleted+file.Deleted
	}
	c.explain(l.Page)
	for i := 1; i < len(c.Files); i++ {
		c.Files[i-1].Next = c.Files[i].Link
	}

	packages, err := stepdiff.NewPackages(b.course, from, to)
	for _, p := range packages {
		c.Packages = append(c.Packages, newPackage{p, b.promise(p.Path)})
	}
	return c, err
}

func (b *builder) compare(f *changedFile, from, to course.Step) error {
	var lines [2][]highlight.Line
	absent := [2]bool{f.Change == stepdiff.New, f.Change == stepdiff.Removed}
	for side, step := range []course.Step{from, to} {
		if absent[side] {
			continue
		}
		name := step.Path() + "/" + f.Path
		content, err := b.read(name)
		if err != nil {
			return err
		}
		f.Source = b.promise(name)
		if f.Binary {
			continue
		}
		lines[side] = highlight.Lines(highlight.Language(name), string(content))
	}
	if f.Binary {
		return nil
	}
	blocks, err := sidebyside.Layout(f.Unified, texts(lines[0]), texts(lines[1]))
	if err != nil {
		return fmt.Errorf("%s/%s: %w", to.Path(), f.Path, err)
	}
	f.Diff = columns(blocks, lines[0], lines[1])
	return nil
}

// explain takes each file's reason from the page's table of changes. The table's
// file names become links to their diffs.
func (c *changes) explain(page *document) {
	for _, row := range descendants[*table.TableRow](page.tree) {
		cells := descendants[*table.TableCell](row)
		i := slices.IndexFunc(c.Files, func(f changedFile) bool {
			return len(cells) >= 3 && page.plain(cells[0]) == f.Path && page.plain(cells[1]) == string(f.Change)
		})
		if i < 0 {
			continue
		}
		f := &c.Files[i]
		f.Why = page.render(cells[2])

		for column, content := range []string{
			fmt.Sprintf(`<a class="path" href="%s">%s</a>`, html.EscapeString(f.Link), strings.ReplaceAll(html.EscapeString(f.Path), "/", "/<wbr>")),
			fmt.Sprintf(`<span class="badge" data-change="%s">%[1]s</span>`, f.Change),
		} {
			cells[column].RemoveChildren(cells[column])
			cells[column].AppendChild(cells[column], markup(content))
		}
	}
}
