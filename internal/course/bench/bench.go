// Package bench measures the steps against their targets, by running the real
// programs and reading their -stats files. What it runs is the table in groups.go.
package bench

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// group is the runs that answer one question, and what is made of them.
type group struct {
	name, title string
	runs        []run
	tables      []table
	targets     []target // they may read only the group's own runs
}

// Settings apply to every run.
type Settings struct {
	Size   string `json:"size"`   // as WxH
	Frames int    `json:"frames"` // slow runs draw fewer, and flights more
	Scale  int    `json:"scale"`  // objects and lights are divided by it
	GPU    string `json:"-"`      // part of a device's name; empty for the best
}

// Defaults returns the settings that the targets are set for.
func Defaults() Settings { return Settings{Size: "1920x1080", Frames: 60, Scale: 1} }

// Plan is a choice of groups.
type Plan struct{ groups []group }

// Names returns the name of every group.
func Names() []string {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	return names
}

// Choose returns the groups with the given names or step numbers. Without any,
// it returns all those whose programs are available.
func Choose(only, available []string) (Plan, error) {
	called := func(g group, name string) bool { return g.name == name || strings.HasPrefix(g.name, name+"-") }
	for _, name := range only {
		if !slices.ContainsFunc(groups, func(g group) bool { return called(g, name) }) {
			return Plan{}, fmt.Errorf("no group %q; the groups are %s", name, strings.Join(Names(), ", "))
		}
	}
	var plan Plan
	for _, g := range groups {
		asked := slices.ContainsFunc(only, func(name string) bool { return called(g, name) })
		missing := slices.DeleteFunc(Plan{[]group{g}}.programs(), func(p string) bool { return slices.Contains(available, p) })
		switch {
		case asked && len(missing) > 0:
			return Plan{}, fmt.Errorf("the group %s needs %s, which is not here", g.name, missing[0])
		case asked || len(only) == 0 && len(missing) == 0:
			plan.groups = append(plan.groups, g)
		}
	}
	if len(plan.groups) == 0 {
		return Plan{}, fmt.Errorf("there is nothing to measure: the benchmark starts with %s", deferred)
	}
	return plan, nil
}

// runs returns each distinct run, in the order of its first use.
func (p Plan) runs() []run {
	var distinct []run
	for _, g := range p.groups {
		for _, r := range g.runs {
			if !slices.Contains(distinct, r) {
				distinct = append(distinct, r)
			}
		}
	}
	return distinct
}

func (p Plan) programs() []string {
	var names []string
	for _, r := range p.runs() {
		if names = append(names, r.program); r.sceneFrom != "" {
			names = append(names, r.sceneFrom)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Measure makes the plan's runs, one at a time. A run that fails is in the
// report with its cause, and costs only the targets that need it. But if the first
// fails, the cause is most likely one that they all share, and it is returned.
func (p Plan) Measure(ctx context.Context, from Source, settings Settings, progress io.Writer) (*Report, error) {
	scratch, err := os.MkdirTemp("", "cairn-bench")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // the system clears out what is left
	programs, err := from.ready(ctx, p.programs(), scratch, progress)
	if err != nil {
		return nil, err
	}
	plainBytes, err := p.writeScenes(scratch, settings.Scale, progress)
	if err != nil {
		return nil, err
	}

	measured, runs := map[run]*Measurement{}, p.runs()
	for i, r := range runs {
		fmt.Fprintf(progress, "[%d/%d] %s\n", i+1, len(runs), r.label(settings))
		m := r.measure(ctx, programs, scratch, settings)
		m.PlainGeometryBytes = plainBytes[r.scene]
		if m.Error != "" && i == 0 {
			return nil, fmt.Errorf("%s: %s", m.Label, m.Error)
		}
		if measured[r] = m; m.Error != "" && ctx.Err() == nil {
			fmt.Fprintln(progress, "  failed:", m.Error)
		}
	}
	return newReport(p.groups, measured, settings), nil
}
