package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cairn/cairn/internal/course/picturediff"
	"github.com/cairn/cairn/internal/course/steprun"
)

// Plan is what a check does. docs/contributing.md describes each field.
type Plan struct {
	Runs  []Run  `yaml:"runs"`
	Tests []Test `yaml:"tests"`

	// Solution, if it is set, returns the files of the program to compare with, in place of the finished step.
	Solution func() (map[string]string, error) `yaml:"-"`
}

// Run is one command line for both programs, and what must then agree.
type Run struct {
	Name   string `yaml:"name"`
	Advice string `yaml:"advice"` // for when it fails

	Size   string `yaml:"size"`
	Frames int    `yaml:"frames"`
	Camera string `yaml:"camera"`
	Flags  string `yaml:"flags"`

	Picture *Tolerance          `yaml:"picture"`
	Stats   map[string]Bound    `yaml:"stats"`
	Passes  []string            `yaml:"passes"`
	Output  []string            `yaml:"output"`
	Writes  map[string][]string `yaml:"writes"` // texts, by the file that must hold them
}

// Tolerance is how far a picture may be from the real one.
type Tolerance struct {
	Ignore bool    `yaml:"ignore"`
	Levels float64 `yaml:"levels"` // of 255, by which a block may differ and count as the same
	Area   float64 `yaml:"area"`   // per cent of the picture that may differ by more
}

// Test is Go tests that are laid over the learner's folder.
type Test struct {
	Name   string   `yaml:"name"`
	Advice string   `yaml:"advice"`
	Files  []string `yaml:"files"` // a check needs their absolute paths
	Match  string   `yaml:"match"` // as for go test -run

	// Package is the folder, within the learner's, that the files are laid over.
	Package string `yaml:"-"`
}

const (
	defaultSize   = "320x180"
	defaultFrames = 3 // the fewest that time their passes
	defaultArea   = 0.25
)

// DefaultRuns are for a check that names no runs or tests of its own.
func DefaultRuns() []Run {
	lights := map[string]Bound{"lights": {}}
	return []Run{
		{Name: "the starting view", Stats: lights},
		{Name: "towards the sun", Camera: "6,1.5,3.5,-100,-10", Stats: lights},
		{Name: "from above", Camera: "0,14,9,0,-55", Stats: lights},
	}
}

// Over returns the run with what it leaves unsaid taken from defaults. Flags and expectations add up.
func (r Run) Over(defaults Run) Run {
	r.Advice, r.Picture = cmp.Or(r.Advice, defaults.Advice), cmp.Or(r.Picture, defaults.Picture)
	r.Size, r.Frames, r.Camera = cmp.Or(r.Size, defaults.Size), cmp.Or(r.Frames, defaults.Frames), cmp.Or(r.Camera, defaults.Camera)
	r.Flags = strings.TrimSpace(defaults.Flags + " " + r.Flags)
	r.Passes, r.Output = slices.Concat(defaults.Passes, r.Passes), slices.Concat(defaults.Output, r.Output)
	r.Stats, r.Writes = merge(defaults.Stats, r.Stats), merge(defaults.Writes, r.Writes)
	return r
}

func merge[V any](under, over map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}

// Then returns the plan followed by a later one, whose runs replace those of the same name.
func (p Plan) Then(later Plan) Plan {
	kept := slices.DeleteFunc(slices.Clone(p.Runs), func(r Run) bool {
		return slices.ContainsFunc(later.Runs, func(next Run) bool { return next.Name == r.Name })
	})
	return Plan{append(kept, later.Runs...), slices.Concat(p.Tests, later.Tests), later.Solution}
}

// Validate finds the mistakes in a plan that can be seen without running it.
func (p Plan) Validate() error {
	var names []string
	for _, run := range p.Runs {
		if names = append(names, run.Name); run.Frames < 0 {
			return fmt.Errorf("%q has a negative number of frames", run.Name)
		} else if len(run.Passes) > 0 && run.frames() < defaultFrames {
			return fmt.Errorf("%q names passes, which takes at least %d frames", run.Name, defaultFrames)
		}
	}
	for _, test := range p.Tests {
		if names = append(names, test.Name); len(test.Files) == 0 {
			return fmt.Errorf("%q names no files", test.Name)
		}
	}
	for i, name := range names {
		if name == "" {
			return errors.New("each run and test needs a name")
		} else if slices.Contains(names[:i], name) {
			return fmt.Errorf("two runs or tests are named %q", name)
		}
	}
	return nil
}

// Demands returns the flags, names and texts that a program must get just right to pass the runs.
func (p Plan) Demands() []string {
	var demands []string
	for _, run := range p.Runs {
		for arg := range strings.FieldsSeq(run.Flags) {
			if name, ok := steprun.FlagName(arg); ok {
				demands = append(demands, name)
			}
		}
		demands = slices.Concat(demands, slices.Collect(maps.Keys(run.Stats)), run.Passes, run.Output)
		for _, texts := range run.Writes {
			demands = append(demands, texts...)
		}
	}
	slices.Sort(demands)
	return slices.Compact(demands)
}

func (r Run) frames() int { return cmp.Or(r.Frames, defaultFrames) }

func (r Run) args() []string {
	args := []string{"-size", cmp.Or(r.Size, defaultSize), "-frames", strconv.Itoa(r.frames())}
	if r.Camera != "" {
		args = append(args, "-camera", r.Camera)
	}
	return append(args, strings.Fields(r.Flags)...)
}

func (r Run) tolerance() Tolerance {
	t := *cmp.Or(r.Picture, &Tolerance{})
	t.Levels, t.Area = cmp.Or(t.Levels, picturediff.DefaultLevels), cmp.Or(t.Area, defaultArea)
	return t
}

// Bound is where a number must lie. The zero value wants the real step's.
type Bound struct {
	relation string // within, at most or at least
	amount   float64
	percent  bool // of the real step's number
}

var boundForm = regexp.MustCompile(`^(within|at most|at least) (\d+(?:\.\d+)?)(%?)$`)

// UnmarshalText reads "same", "within 2", "at most 150%" and the like.
func (b *Bound) UnmarshalText(text []byte) error {
	if string(text) == "same" {
		*b = Bound{}
		return nil
	}
	match := boundForm.FindStringSubmatch(string(text))
	if match == nil {
		return fmt.Errorf(`%q is no bound: want "same", or "within", "at most" or "at least" and a number or a percentage`, text)
	}
	amount, err := strconv.ParseFloat(match[2], 64)
	*b = Bound{match[1], amount, match[3] != ""}
	return err
}

// judge reports whether got will do when the real step has want, and says what would.
func (b Bound) judge(got, want float64) (ok bool, needed string) {
	amount := b.amount
	if b.percent {
		amount *= want / 100
	}
	switch b.relation {
	case "within":
		return got >= want-amount && got <= want+amount, "from " + figure(max(want-amount, 0)) + " to " + figure(want+amount)
	case "at most":
		return got <= amount, "at most " + figure(amount)
	case "at least":
		return got >= amount, "at least " + figure(amount)
	}
	return got == want, "the same"
}

// figure writes a number to two decimal places at most.
func figure(value float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(value, 'f', 2, 64), "0"), ".")
}
