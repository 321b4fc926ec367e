package bench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Markdown returns the report as tables, which line up in a terminal too.
func (r *Report) Markdown() string {
	var out strings.Builder
	frames := 0
	for _, section := range r.Groups {
		for _, m := range section.Runs {
			frames = max(frames, m.Frames)
		}
	}
	fmt.Fprintf(&out, "%s, %s, up to %d frames a run", r.Device, r.Settings.Size, frames)
	if r.Settings.Scale != 1 {
		fmt.Fprintf(&out, ", counts divided by %d", r.Settings.Scale)
	}
	out.WriteString(".\n")
	verdicts := map[Verdict]int{}
	for _, section := range r.Groups {
		fmt.Fprintf(&out, "\n### %s: %s\n", section.Name, section.Title)
		for _, t := range section.tables {
			writeTable(&out, t.rows(section.Runs))
		}
		for _, m := range section.Runs {
			if m.Error != "" {
				fmt.Fprintf(&out, "\n%s failed: %s\n", m.Label, m.Error)
			}
		}
		rows := [][]string{{"Target", "Figure", "Must be", "Verdict"}}
		for _, outcome := range section.Targets {
			figure := ""
			if outcome.Figure != nil {
				figure = number(*outcome.Figure)
			}
			rows = append(rows, []string{outcome.Target, figure, outcome.Bound, string(outcome.Verdict)})
			verdicts[outcome.Verdict]++
		}
		writeTable(&out, rows)
	}
	if r.Unjudged != "" {
		fmt.Fprintf(&out, "\nThe targets are not judged: %s.\n", r.Unjudged)
	} else if len(verdicts) > 0 {
		fmt.Fprintf(&out, "\nTargets: %d met, %d missed, %d not measured.\n", verdicts[Met], verdicts[Missed], verdicts[NotMeasured])
	}
	return out.String()
}

// rows returns the headings, and then a row for each run. A row may be short.
func (t table) rows(runs []*Measurement) [][]string {
	rows := [][]string{{t.corner}}
	for _, m := range runs {
		cells := t.cells(m)
		if m.Error != "" || m.picture != nil || len(cells) == 0 {
			continue
		}
		for _, c := range cells {
			if !slices.Contains(rows[0], c.heading) {
				rows[0] = append(rows[0], c.heading)
			}
		}
		row := make([]string, len(rows[0]))
		row[0] = m.Label
		for _, c := range cells {
			row[slices.Index(rows[0], c.heading)] = number(c.value)
		}
		rows = append(rows, row)
	}
	return rows
}

// writeTable writes nothing if there are only headings.
func writeTable(out *strings.Builder, rows [][]string) {
	if len(rows) == 1 {
		return
	}
	widths, rule := make([]int, len(rows[0])), make([]string, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
			rule[i] = strings.Repeat("-", widths[i])
		}
	}
	out.WriteString("\n")
	for _, row := range slices.Insert(rows, 1, rule) {
		row = append(row, make([]string, len(widths)-len(row))...)
		for i, width := range widths {
			fmt.Fprintf(out, "| %-*s ", width, row[i])
		}
		out.WriteString("|\n")
	}
}

// number writes three significant digits, or a whole number with commas.
func number(value float64) string {
	const digits, smallest = 3, 0.001
	if math.Abs(value) < 100 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // what was just written parses
		return strconv.FormatFloat(math.Round(rounded/smallest)/(1/smallest), 'f', -1, 64)
	}
	text := strconv.FormatFloat(value, 'f', 0, 64)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
