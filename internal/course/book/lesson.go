package book

import (
	"html/template"
	"os"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

// lesson is a step, which has three tabs: its page, its changes and its code.
type lesson struct {
	Step     course.Step
	Number   string // such as "06"
	Name     string // such as "Shadows"
	Summary  template.HTML
	Page     *document
	Chapters []*document // the pages that follow Page, if the lesson is long
	Card     figure      // stands for it on the front page
	Picture  figure
	Code     string // the address of its folder's page

	// A lesson with no step before it has none of these.
	Before        *lesson
	BeforePicture figure
	SamePicture   bool
	Changes       *changes
}

// Pages returns the lesson's pages in reading order.
func (l *lesson) Pages() []*document { return append([]*document{l.Page}, l.Chapters...) }

func (b *builder) readLessons() error {
	for _, step := range b.course.Steps {
		var before *lesson
		if previous, ok := b.course.Previous(step); ok {
			before = b.lessonOf(previous.Path())
		}
		l, err := b.readLesson(step, before)
		if err != nil {
			return err
		}
		b.lessons = append(b.lessons, l)
	}
	return nil
}

func (b *builder) readLesson(step course.Step, before *lesson) (*lesson, error) {
	pages, err := b.readDocuments(step.Pages())
	if err != nil {
		return nil, err
	}
	d := pages[0]
	l := &lesson{Step: step, Page: d, Chapters: pages[1:], Before: before, Code: b.promise(step.Path())}
	l.Number, _, _ = strings.Cut(step.Name, "-")
	l.Name = strings.TrimPrefix(d.Title, l.Number+" ")

	// The picture goes above the text, in a slider if there is one to compare it with.
	screenshot, caption := step.Path()+"/screenshot.png", d.Title
	if i := slices.IndexFunc(d.figures, func(f placedFigure) bool { return f.path == screenshot }); i >= 0 {
		caption = d.figures[i].Caption
		remove(d.figures[i].node)
	}
	l.Summary = template.HTML(template.HTMLEscapeString(caption)) // unless the README has a better one
	if l.Picture, err = b.addFigure(screenshot, caption); err != nil {
		return nil, err
	}
	if l.Card, err = b.addFigure(b.firstThere(step.Card(), screenshot), ""); err != nil || before == nil {
		return l, err
	}
	// The last step's own picture may show another view, and then a step brings one that matches.
	earlier := b.firstThere(step.Path()+"/before.png", before.Step.Path()+"/screenshot.png")
	if l.BeforePicture, err = b.addFigure(earlier, "The picture before this lesson"); err != nil {
		return nil, err
	}
	if l.SamePicture, err = b.lookAlike(earlier, screenshot); err != nil {
		return nil, err
	}
	l.Changes, err = b.readChanges(l)
	return l, err
}

// firstThere returns the preferred path if there is such a file, and otherwise the fallback.
func (b *builder) firstThere(preferred, fallback string) string {
	if _, err := os.Stat(b.course.Abs(preferred)); err != nil {
		return fallback
	}
	return preferred
}

func (b *builder) addLessons() error {
	for _, l := range b.lessons {
		for _, d := range l.Pages() {
			if err := b.addPage(page{Layout: "lesson", Address: d.Address, Title: d.Title, Document: d, Lesson: l}); err != nil {
				return err
			}
		}
		if l.Changes == nil {
			continue
		}
		p := page{Layout: "changes", Address: l.Changes.Address, Title: l.Page.Title + ": changes", Document: l.Page, Lesson: l}
		if err := b.addPage(p); err != nil {
			return err
		}
	}
	return nil
}

// lessonOf returns the lesson whose step holds a path, or nil.
func (b *builder) lessonOf(path string) *lesson {
	for _, l := range b.lessons {
		if strings.HasPrefix(path+"/", l.Step.Path()+"/") {
			return l
		}
	}
	return nil
}
