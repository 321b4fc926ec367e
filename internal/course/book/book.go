// Package book makes a static site of the course: the lessons, what each step
// changed, the manual, and the source that they link to. The site works from
// files alone, and loads nothing from elsewhere.
//
// A path here is a file of the checkout, and an address is a file of the site.
// Both start at their root and have forward slashes. Every page sets its <base>
// to the site's root, so that a piece of HTML can be shown on any page.
package book

import (
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/cairn/cairn/internal/base/sidefile"
	"github.com/cairn/cairn/internal/course"
)

// Site holds the content of each file of the book, by its address.
type Site map[string][]byte

type builder struct {
	course *course.Course
	site   Site

	front   *document
	lessons []*lesson
	manual  []*document

	promised map[string]bool // the paths that some page links to
	owed     []string        // those whose source pages are yet to be made

	topics  []topic        // all that a search can find
	carried map[string]int // the topic of each version of a symbol in the steps
}

// Build makes the book of a checkout. A broken link is an error.
func Build(c *course.Course) (Site, error) {
	b := &builder{course: c, site: Site{}, promised: map[string]bool{}, carried: map[string]int{}}
	for _, stage := range []func() error{
		b.readFront, b.readLessons, b.readManual, // first, since every page lists them
		b.addTheme, b.addFront, b.addLessons, b.addManual, b.addContents, b.addSource, b.addIndex,
	} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return b.site, nil
}

func (b *builder) read(path string) ([]byte, error) {
	content, err := os.ReadFile(b.course.Abs(path))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, sidefile.Cause(err))
	}
	return content, nil
}

// readManual orders the pages of docs/ as the README's tables do, with
// any others at the end.
func (b *builder) readManual() (err error) {
	all, _ := fs.Glob(os.DirFS(b.course.Root), "docs/*.md") // only a bad pattern fails
	var paths []string
	for _, path := range slices.Concat(b.front.tabled, all) {
		if slices.Contains(all, path) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	b.manual, err = b.readDocuments(paths)
	return err
}

func (b *builder) addManual() error {
	for _, d := range b.manual {
		if err := b.addDocument(d, "Manual"); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addDocument(d *document, part string) error {
	return b.addPage(page{Layout: "document", Address: d.Address, Title: d.Title, Part: part, Document: d})
}

const contentsAddress = "contents.html"

func (b *builder) addContents() error {
	return b.addPage(page{Layout: "contents", Address: contentsAddress, Title: "Contents"})
}
