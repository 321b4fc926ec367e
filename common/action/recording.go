package action

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/base/sidefile"
	"github.com/cairn/cairn/internal/base/text"
)

// The words of the file. docs/input.md describes it.
const (
	formatName    = "cairn-replay"
	formatVersion = 1
	endWord       = "end"
	loadingWord   = "loading"
)

// Recording is what the actions did in each fixed step of a game.
type Recording struct {
	name   string // for messages
	events []event
	end    int // the number of steps
}

// event is a change of one action. For loadingWord, it is a load that began at this step and lasted some more.
type event struct {
	step   int
	action string
	count  int        // how many numbers the value has; a button has none, and its value is 1 or 0
	value  mgl32.Vec2 // Any number that it lacks is 0.
	line   int
}

// String returns the text of the recording's file.
func (r *Recording) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s %d\n", formatName, formatVersion)
	for _, e := range r.events {
		fmt.Fprintf(&out, "%d %s", e.step, e.action)
		for _, number := range e.value[:e.count] {
			out.WriteString(" " + strconv.FormatFloat(float64(number), 'f', -1, 32))
		}
		if e.count == 0 {
			out.WriteString([...]string{" up", " down"}[int(e.value[0])])
		}
		out.WriteByte('\n')
	}
	fmt.Fprintf(&out, "%d %s\n", r.end, endWord)
	return out.String()
}

// Empty reports whether the recording has no steps.
func (r *Recording) Empty() bool { return r.end == 0 }

// Save writes the recording to a file, whole or not at all.
func (r *Recording) Save(path string) error { return disk.Write(path, []byte(r.String())) }

// Open reads a recording from a file. An error gives the file, the line and the cause.
func Open(path string) (*Recording, error) {
	data, err := sidefile.ReadPath(path)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, sidefile.Cause(err))
	}
	return Parse(path, data)
}

// Parse is [Open] for a file that is in memory. The name is for messages.
func Parse(name string, data []byte) (*Recording, error) {
	data, err := text.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	p := parser{Recording: &Recording{name: name}}
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))) {
		p.line++
		content, _, _ := strings.Cut(line, "#")
		if err := p.parse(strings.Fields(content)); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, p.line, err)
		}
	}
	if !p.begun {
		return nil, fmt.Errorf("%s: %w", name, errNoHeader)
	}
	return p.Recording, nil
}

var errNoHeader = fmt.Errorf("not a replay: its first line must be \"%s %d\"", formatName, formatVersion)

type parser struct {
	*Recording
	line, step   int
	begun, ended bool
}

func (p *parser) parse(words []string) error {
	switch {
	case len(words) == 0:
		return nil
	case !p.begun:
		p.begun = true
		return checkHeader(words)
	case p.ended:
		return fmt.Errorf("nothing may follow %q", endWord)
	}
	step, err := strconv.ParseInt(words[0], 10, 31)
	switch {
	case err != nil || step < 0 || len(words) < 2:
		return errors.New(`want the number of a step, an action and its value, as in "30 jump tap"`)
	case int(step) < p.step:
		return fmt.Errorf("step %d comes after step %d; the steps must be in order", step, p.step)
	}
	p.step = int(step)
	if words[1] == endWord && len(words) == 2 {
		p.end, p.ended = p.step, true
		return nil
	}
	p.end = p.step + 1
	return p.parseEvent(event{step: p.step, action: words[1], line: p.line}, words[2:])
}

func checkHeader(words []string) error {
	if len(words) != 2 || words[0] != formatName {
		return errNoHeader
	}
	switch version, _ := strconv.Atoi(words[1]); {
	case version < 1:
		return errNoHeader
	case version > formatVersion:
		return fmt.Errorf("the replay is from a newer program: it is version %d, and this one reads up to %d", version, formatVersion)
	}
	return nil
}

func (p *parser) parseEvent(e event, words []string) error {
	value := strings.ToLower(strings.Join(words, " "))
	if e.action == loadingWord {
		if _, err := strconv.ParseUint(value, 10, 24); err != nil {
			return fmt.Errorf("%q takes a number of steps", loadingWord)
		}
	}
	down := e
	down.value[0] = 1
	switch value {
	case "down":
		p.events = append(p.events, down)
	case "up":
		p.events = append(p.events, e)
	case "tap":
		p.events = append(p.events, down, e)
	default:
		e.count = len(words)
		bad := e.count < 1 || e.count > len(e.value)
		for i := 0; i < e.count && !bad; i++ {
			number, err := strconv.ParseFloat(words[i], 32)
			e.value[i], bad = float32(number), err != nil || math.IsNaN(number) || math.IsInf(number, 0)
		}
		if bad {
			return fmt.Errorf("want down, up, tap, or one or two numbers such as 0.5 after %q, found %q", e.action, value)
		}
		p.events = append(p.events, e)
	}
	return nil
}
