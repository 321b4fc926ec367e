package bench

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/cairn/cairn/internal/base/disk"
)

// reportVersion is that of the JSON file. Adding a field does not change it.
const reportVersion = 1

// Report is the whole of one benchmark.
type Report struct {
	Version  int       `json:"version"`
	Device   string    `json:"device"`
	Settings Settings  `json:"settings"`
	Unjudged string    `json:"unjudged,omitempty"` // why the targets are not judged, if they are not
	Groups   []Section `json:"groups"`
}

// Section is one group's part of a [Report].
type Section struct {
	Name    string         `json:"name"`
	Title   string         `json:"title"`
	Runs    []*Measurement `json:"runs"`
	Targets []Outcome      `json:"targets"`

	tables []table
}

// softwareDriver goes by name, since this tool may be built without Vulkan.
var softwareDriver = regexp.MustCompile(`(?i)llvmpipe|lavapipe|swiftshader|basic render`)

func newReport(groups []group, measured map[run]*Measurement, settings Settings) *Report {
	report := &Report{Version: reportVersion, Device: measured[groups[0].runs[0]].Device, Settings: settings}
	switch {
	case softwareDriver.MatchString(report.Device):
		report.Unjudged = "they are for a hardware GPU"
	case settings.Scale != 1:
		report.Unjudged = "they are for the full counts"
	case settings.Size != Defaults().Size:
		report.Unjudged = "they are for " + Defaults().Size
	}
	for _, g := range groups {
		section, own := Section{Name: g.name, Title: g.title, Targets: []Outcome{}, tables: g.tables}, map[run]*Measurement{}
		for _, r := range g.runs {
			section.Runs, own[r] = append(section.Runs, measured[r]), measured[r]
		}
		for _, t := range g.targets {
			section.Targets = append(section.Targets, t.judge(own, report.Unjudged == ""))
		}
		report.Groups = append(report.Groups, section)
	}
	return report
}

// Err returns an error if a run failed. A missed target is a result, not an error.
func (r *Report) Err() error {
	var failed []*Measurement
	for _, section := range r.Groups {
		for _, m := range section.Runs {
			if m.Error != "" && !slices.Contains(failed, m) {
				failed = append(failed, m)
			}
		}
	}
	if len(failed) == 0 {
		return nil
	}
	return fmt.Errorf("%d of the runs failed; the first was %s: %s", len(failed), failed[0].Label, failed[0].Error)
}

// Save writes the report as JSON.
func (r *Report) Save(path string) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return disk.Write(path, append(text, '\n'))
}
