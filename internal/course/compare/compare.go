// Package compare runs two steps with the same flags, and lays their results side by side.
package compare

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/picturediff"
	"github.com/cairn/cairn/internal/course/steprun"
)

// Side is one of the two programs.
type Side struct {
	Name, Dir string
}

// Comparison is what both made.
type Comparison struct {
	Sides   [2]Side
	Results [2]steprun.Result
}

// Run builds both programs into binDir and runs one after the other, so that
// neither slows the other. Each gets those of args that it has flags for.
func Run(ctx context.Context, c *course.Course, sides [2]Side, args []string, binDir string, progress func(task string)) (*Comparison, error) {
	var (
		programs [2]steprun.Program
		flags    [2][]string
		err      error
	)
	for i, side := range sides {
		progress("building " + side.Name)
		if programs[i], err = steprun.Build(ctx, c, side.Dir, binDir); err == nil {
			flags[i], err = programs[i].Flags(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	comparison := &Comparison{Sides: sides}
	for i, side := range sides {
		progress("running " + side.Name)
		own := steprun.WithoutEditor(flags[i], withoutOthers(args, flags[i], flags[1-i]))
		if comparison.Results[i], err = programs[i].Run(ctx, steprun.Options{Args: own, Limit: steprun.DefaultLimit}); err != nil {
			return nil, err
		}
	}
	if a, b := comparison.Results[0].Picture.Rect, comparison.Results[1].Picture.Rect; a != b {
		return nil, fmt.Errorf("the pictures have different sizes, %v and %v", a.Size(), b.Size())
	}
	return comparison, nil
}

// withoutOthers drops the flags that only the other program has, with their
// values. One that neither has stays, for the program to complain of.
func withoutOthers(args, own, others []string) (kept []string) {
	keeping := true
	for _, arg := range args {
		if name, ok := steprun.FlagName(arg); ok {
			keeping = slices.Contains(own, name) || !slices.Contains(others, name)
		}
		if keeping {
			kept = append(kept, arg)
		}
	}
	return kept
}

// Sheet returns both pictures and their difference in one.
func (c *Comparison) Sheet() *image.NRGBA {
	return picturediff.Sheet(c.Results[0].Picture, c.Results[1].Picture, c.Sides[0].Name, c.Sides[1].Name, nil)
}

// String returns a table of the statistics, and a line or two on the pictures.
func (c *Comparison) String() string {
	var out strings.Builder
	numbers := [2][]steprun.Number{c.numbers(0), c.numbers(1)}
	var names []string
	nameWidth, valueWidth := 0, max(len(c.Sides[0].Name), len(c.Sides[1].Name), len("1000000000"))
	for _, number := range slices.Concat(numbers[1], numbers[0]) {
		if !slices.Contains(names, number.Name) {
			names, nameWidth = append(names, number.Name), max(nameWidth, len(number.Name))
		}
	}
	row := func(name, from, to, change string) {
		fmt.Fprintln(&out, strings.TrimRight(fmt.Sprintf("%-*s  %*s  %*s  %7s", nameWidth, name, valueWidth, from, valueWidth, to, change), " "))
	}
	fmt.Fprintf(&out, "On %s\n\n", c.Results[1].Stats.Device)
	row("", c.Sides[0].Name, c.Sides[1].Name, "change")
	for _, name := range names {
		from, hasFrom := steprun.Lookup(numbers[0], name)
		to, hasTo := steprun.Lookup(numbers[1], name)
		change := ""
		if hasTo && from != 0 && from != to {
			change = fmt.Sprintf("%+.0f%%", 100*(to-from)/from)
		}
		row(name, cell(from, hasFrom), cell(to, hasTo), change)
	}

	d := picturediff.Compare(c.Results[1].Picture, c.Results[0].Picture, picturediff.DefaultLevels)
	if d.Share == 0 {
		return out.String() + "\nThe pictures look the same.\n"
	}
	fmt.Fprintf(&out, "\n%.2f%% of the picture differs. %s is:\n  %s\n", 100*d.Share, c.Sides[1].Name, strings.Join(d.Describe(), "\n  "))
	return out.String()
}

func (c *Comparison) numbers(side int) []steprun.Number {
	numbers := steprun.Numbers(c.Results[side].Stats)
	for _, pass := range c.Results[side].Stats.Passes {
		numbers = append(numbers, steprun.Number{Name: "gpu_ms of " + pass.Name, Value: pass.GPUMS})
	}
	return numbers
}

func cell(value float64, present bool) string {
	if !present {
		return "-"
	} else if value == math.Trunc(value) {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'f', 3, 64)
}
