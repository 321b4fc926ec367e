package book

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"slices"
	"strings"
)

//go:embed theme
var theme embed.FS

// page is all that the templates can see.
type page struct {
	Layout  string // names the template of what lies inside the frame
	Address string
	Title   string
	Part    string // of the book; shown above the title

	Document *document // the Markdown that it shows, if any
	Lesson   *lesson   // the lesson that it belongs to, if any
	Source   *source
	Cover    cover

	Front          *document
	Lessons        []*lesson
	Manual         []*document
	Previous, Next *document
}

// Base returns the way from the page to the site's root.
func (p page) Base() string { return "./" + strings.Repeat("../", strings.Count(p.Address, "/")) }

// IsChapter reports whether the page is one of those that follow a lesson's first.
func (p page) IsChapter() bool {
	return p.Lesson != nil && slices.Contains(p.Lesson.Chapters, p.Document)
}

// HasOutline reports whether the page is prose with sections to list.
func (p page) HasOutline() bool {
	return (p.Layout == "lesson" || p.Layout == "document") && len(p.Document.Sections) > 0
}

var templates = template.Must(template.New("").Funcs(template.FuncMap{"href": href}).ParseFS(theme, "theme/*.html"))

func (b *builder) addPage(p page) error {
	p.Front, p.Lessons, p.Manual = b.front, b.lessons, b.manual
	order := []*document{b.front}
	for _, l := range b.lessons {
		order = append(order, l.Pages()...)
	}
	order = append(order, b.manual...)
	if i := slices.Index(order, p.Document); i >= 0 {
		if i > 0 {
			p.Previous = order[i-1]
		}
		if i+1 < len(order) {
			p.Next = order[i+1]
		}
	}

	if _, taken := b.site[p.Address]; taken {
		return fmt.Errorf("two pages of the book would both be %s", p.Address)
	}
	var out bytes.Buffer
	for _, name := range []string{"top", p.Layout, "bottom"} {
		if err := templates.ExecuteTemplate(&out, name, p); err != nil {
			return err
		}
	}
	b.site[p.Address] = out.Bytes()
	if p.Document != nil && p.Address == p.Document.Address {
		b.indexPage(p)
	}
	return nil
}

func (b *builder) addTheme() error {
	for _, name := range []string{"page.css", "code.css", "book.js", "search.js", "icon.svg"} {
		content, err := theme.ReadFile("theme/" + name)
		if err != nil {
			return err
		}
		b.site["theme/"+name] = content
	}
	return nil
}
