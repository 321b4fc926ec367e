package codec

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/base/jsontext"
	"github.com/cairn/cairn/internal/base/spelling"
)

// maxFindings bounds the messages for one file. It bounds the time too, since finding a line means reading up to it.
const maxFindings = 20

// Report gathers what is doubtful in a file that can still be opened.
type Report struct {
	Entity  jsontext.Value // the entity that is being read, or the zero Value
	Part    string         // the component or setting that is being read, or ""
	Partial bool           // The value that is being read gives only some fields, so they cannot be checked in combination.
	Later   []string       // fields that other programs know, as "PART.FIELD"

	findings []finding
	omitted  int
}

type finding struct {
	notice.Entry
	unknown unknownName // zero for other kinds of finding
	repeats int
}

type unknownName struct{ part, noun, name string }

// add notes a finding about a value, and reports whether there was room for it.
func (r *Report) add(level notice.Level, src jsontext.Value, message func() string) bool {
	if len(r.findings) == maxFindings {
		r.omitted++
		return false
	}
	r.findings = append(r.findings, finding{Entry: notice.Entry{Level: level, Text: src.Errorf("%s%s", message(), r.place()).Error()}})
	return true
}

// Warn notes something doubtful about a value.
func (r *Report) Warn(src jsontext.Value, message string) {
	r.add(notice.LevelWarning, src, func() string { return message })
}

// place names what is being read, as the end of a message.
func (r *Report) place() string {
	var entity string
	if name, _ := r.Entity.Member("name").Text(); name != "" {
		entity = fmt.Sprintf("%.60q", name)
	} else if id := r.Entity.Member("id"); id.Kind() == jsontext.Number {
		entity = "entity " + id.Source()
	}
	switch {
	case r.Part != "" && entity != "":
		return fmt.Sprintf(" (in the %s of %s)", r.Part, entity)
	case r.Part != "" || entity != "":
		return fmt.Sprintf(" (in %s%s)", r.Part, entity)
	}
	return ""
}

// Unknown notes a member whose name is none of the known ones. The noun says what it
// would be, such as "field". Further uses of the name are only counted.
func (r *Report) Unknown(noun, name string, src jsontext.Value, known []string) {
	if slices.Contains(known, name) || slices.Contains(r.Later, r.Part+"."+name) {
		return
	}
	unknown := unknownName{r.Part, noun, name}
	for i := range r.findings {
		if r.findings[i].unknown == unknown {
			r.findings[i].repeats++
			return
		}
	}
	added := r.add(notice.LevelWarning, src, func() string {
		message := "unknown " + noun + ", kept but not used"
		if nearest := spelling.Nearest(name, known); nearest != "" {
			message += fmt.Sprintf("; did you mean %q?", nearest)
		}
		return message
	})
	if added {
		r.findings[len(r.findings)-1].unknown = unknown
	}
}

// Give makes a notice of each finding in the file at path.
func (r *Report) Give(path string) {
	for _, f := range r.findings {
		if f.repeats > 0 {
			f.Text += fmt.Sprintf(", and %d more like it", f.repeats)
		}
		if f.Level == notice.LevelError {
			notice.Error(fmt.Errorf("%s:%s", path, f.Text))
		} else {
			notice.Warn(path + ":" + f.Text)
		}
	}
	if r.omitted > 0 {
		notice.Warn(fmt.Sprintf("%s: %d more problems are not shown", path, r.omitted))
	}
}
