package bench

import (
	"math"

	"github.com/cairn/cairn/internal/course/picturediff"
)

// target is a promise about some runs. Its figure is NaN if they cannot tell.
type target struct {
	text   string
	bound  bound
	figure func(r results) float64
}

// bound is where a figure must lie.
type bound struct {
	text  string
	holds func(figure float64) bool
}

func atMost(limit float64) bound {
	return bound{"at most " + number(limit), func(figure float64) bool { return figure <= limit }}
}

func atLeast(limit float64) bound {
	return bound{"at least " + number(limit), func(figure float64) bool { return figure >= limit }}
}

func under(limit float64) bound {
	return bound{"under " + number(limit), func(figure float64) bool { return figure < limit }}
}

// results hands measurements to one target, and notes whether any was lacking,
// so that the zeros of a failed run never pass for a fast one.
type results struct {
	measured map[run]*Measurement
	lacking  *bool
}

func (r results) of(which run) *Measurement {
	m := r.measured[which]
	if m == nil || m.Error != "" {
		*r.lacking = true
		return &Measurement{}
	}
	return m
}

// gpu returns the milliseconds of a whole frame, or NaN if the device has no clock.
func (r results) gpu(which run) float64 { return positive(r.of(which).GPUMS) }

// positive returns NaN for a figure of 0, which is one that a run did not report.
func positive(figure float64) float64 {
	if figure > 0 {
		return figure
	}
	return math.NaN()
}

// difference returns the mean difference between the pictures of two runs, of 255.
func (r results) difference(a, b run) float64 {
	first, second := r.of(a).picture, r.of(b).picture
	if first == nil || second == nil {
		return math.NaN()
	}
	return picturediff.Mean(first, second)
}

// pass returns the milliseconds of a pass, or NaN if the run has none of that name.
func (r results) pass(which run, name string) float64 {
	for _, pass := range r.of(which).Passes {
		if pass.Name == name {
			return pass.GPUMS
		}
	}
	return math.NaN()
}

// Verdict is what became of a target.
type Verdict string

// The verdicts.
const (
	Met         Verdict = "met"
	Missed      Verdict = "missed"
	NotJudged   Verdict = "not judged"   // the settings or the device are not those that it is set for
	NotMeasured Verdict = "not measured" // a run failed, or lacked a figure
)

// Outcome is a target with its figure.
type Outcome struct {
	Target  string   `json:"target"`
	Bound   string   `json:"bound"`
	Figure  *float64 `json:"figure"` // nil if it was not measured
	Verdict Verdict  `json:"verdict"`
}

func (t target) judge(measured map[run]*Measurement, fair bool) Outcome {
	lacking := false
	figure := t.figure(results{measured, &lacking})
	outcome := Outcome{Target: t.text, Bound: t.bound.text, Figure: &figure, Verdict: Missed}
	switch {
	case lacking || math.IsNaN(figure) || math.IsInf(figure, 0):
		outcome.Figure, outcome.Verdict = nil, NotMeasured
	case !fair:
		outcome.Verdict = NotJudged
	case t.bound.holds(figure):
		outcome.Verdict = Met
	}
	return outcome
}
