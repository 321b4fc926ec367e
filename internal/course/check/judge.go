package check

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/base/stats"
	"github.com/cairn/cairn/internal/course/picturediff"
	"github.com/cairn/cairn/internal/course/steprun"
)

// meanings put the counts of -stats into words.
var meanings = map[string]string{
	"draw_calls":        ", the draw commands in a frame,",
	"instances":         ", the objects in the scene,",
	"visible_instances": ", the objects that were drawn,",
	"triangles":         ", in the objects that were drawn,",
	"lights":            ", the lights that shone,",
	"allocs_per_frame":  ", the heap allocations in a frame,",
}

// judge returns each way in which a run that ended well falls short.
func (c *Check) judge(run Run, got outcome, want steprun.Result) (findings []string, err error) {
	if got.Stats.Frames != want.Stats.Frames {
		const advice = "Call h.Draw once after each h.Poll, until Poll returns false."
		findings = append(findings, fmt.Sprintf("Your program drew %d frames, where -frames asked for %d. %s",
			got.Stats.Frames, want.Stats.Frames, c.advice(advice, advice)))
	}
	pictured, err := c.judgePicture(run, got.Picture, want.Picture)
	if err != nil {
		return nil, err
	}
	counted, err := c.judgeStats(run, got.Stats, want.Stats)
	findings = slices.Concat(findings, pictured, counted, judgePasses(run, got.Stats), judgeTexts(run, got))
	if len(findings) > 0 && got.Output != want.Output && got.Output != "" {
		findings = append(findings, quote("Your program printed:", lastLines(c.tidy(got.Output))...))
	}
	return findings, err
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

func (c *Check) judgePicture(run Run, got, want *image.NRGBA) ([]string, error) {
	tolerance := run.tolerance()
	if tolerance.Ignore {
		return nil, nil
	} else if got.Rect != want.Rect {
		return []string{fmt.Sprintf("Your picture is %dx%d, and the real one %dx%d.", got.Rect.Dx(), got.Rect.Dy(), want.Rect.Dx(), want.Rect.Dy())}, nil
	}
	d := picturediff.Compare(got, want, tolerance.Levels)
	if 100*d.Share <= tolerance.Area {
		return nil, nil
	}
	finding := quote(fmt.Sprintf("%.1f%% of the picture differs from the real step's. Yours is:", 100*d.Share), d.Describe()...)
	if blunder := picturediff.Blunder(got, want); blunder != "" {
		finding = "Your picture is " + blunder + "."
	}
	if err := os.MkdirAll(c.pictureDir(), 0o777); err != nil {
		return nil, err
	}
	path := filepath.Join(c.pictureDir(), strings.Trim(notInFileName.ReplaceAllString(strings.ToLower(run.Name), "-"), "-")+".png")
	err := picture.Save(path, picturediff.Sheet(got, want, "yours", "the real step", d.Main()))
	return []string{finding, quote("This shows yours, the real one and the difference:", c.Course.Rel(path))}, err
}

func (c *Check) judgeStats(run Run, got, want stats.File) (findings []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(run.Stats)) {
		wanted, ok := steprun.Lookup(steprun.Numbers(want), name)
		if !ok {
			return nil, fmt.Errorf("the check %q is at fault: the real step reports no %s", run.Name, name)
		}
		yours, ok := steprun.Lookup(steprun.Numbers(got), name)
		if !ok {
			findings = append(findings, fmt.Sprintf("Your program has no counter %s. Report it with %s.", name, c.advice("h.ReportCount", "Scene.Counter")))
		} else if ok, needed := run.Stats[name].judge(yours, wanted); !ok {
			findings = append(findings, fmt.Sprintf("In -stats, %s%s is %s. The real step's is %s, and yours must be %s.",
				name, meanings[name], figure(yours), figure(wanted), needed))
		}
	}
	return findings, nil
}

func judgePasses(run Run, got stats.File) (findings []string) {
	if got.GPUMS == 0 { // a device without timestamps reports no passes
		return nil
	}
	var names []string
	for _, pass := range got.Passes {
		names = append(names, pass.Name)
	}
	for _, name := range run.Passes {
		if !slices.Contains(names, name) {
			findings = append(findings, fmt.Sprintf("Your frame has no pass named %q. Its passes are: %s.", name, cmp.Or(strings.Join(names, ", "), "none")))
		}
	}
	return findings
}

func judgeTexts(run Run, got outcome) (findings []string) {
	for _, text := range run.Output {
		if !strings.Contains(got.Output, text) {
			findings = append(findings, fmt.Sprintf("Your program did not print %q.", text))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(run.Writes)) {
		content, ok := got.written[name]
		missing := slices.DeleteFunc(slices.Clone(run.Writes[name]), func(text string) bool { return strings.Contains(content, text) })
		if !ok {
			findings = append(findings, fmt.Sprintf("Your program did not write %s.", name))
		} else if len(missing) > 0 {
			findings = append(findings, fmt.Sprintf("The %s that your program wrote lacks %s.", name, strings.Join(missing, ", ")))
		}
	}
	return findings
}
