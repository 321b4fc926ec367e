package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/picture"
)

var inspectCommand = command{
	name:      "inspect",
	arguments: "[-json | -keys] FILE",
	summary:   "say what a model file holds",
	help: `Imports a model as the lessons do, without a GPU, and prints its size, what it
holds and what was skipped. Triangles count each instance in the default scene.
The bounds are of those triangles, at rest.
`,
	setup: func(flags *flag.FlagSet) action {
		asJSON := flags.Bool("json", false, "print JSON, for scripts")
		keys := flags.Bool("keys", false, "print the keys by which a scene names the model's parts")
		return func(args []string, stdout io.Writer) error {
			if len(args) != 1 {
				return usageError("name one model file")
			}
			if *asJSON && *keys {
				return usageError("choose one of -json and -keys")
			}
			m, err := importer.Open(args[0])
			if err != nil {
				return err
			}
			if *keys {
				return printKeys(stdout, m)
			}
			if *asJSON {
				encoder := json.NewEncoder(stdout)
				encoder.SetIndent("", "  ")
				return encoder.Encode(summarize(m))
			}
			return summarize(m).print(stdout)
		}
	},
}

// summary is what inspect prints. Scripts rely on the names.
type summary struct {
	Triangles  int        `json:"triangles"`
	BoundsMin  [3]float32 `json:"bounds_min"`
	BoundsMax  [3]float32 `json:"bounds_max"`
	Nodes      int        `json:"nodes"`
	Parts      int        `json:"parts"`
	Meshes     int        `json:"meshes"`
	Materials  int        `json:"materials"`
	Images     int        `json:"images"`
	Cameras    int        `json:"cameras"`
	Lights     int        `json:"lights"`
	Animations int        `json:"animations"`
	Skins      int        `json:"skins"`
	Warnings   []string   `json:"warnings"`
}

func summarize(m *model.Model) summary {
	s := summary{
		Triangles: m.Triangles(), Nodes: len(m.Nodes), Parts: len(m.Parts), Meshes: len(m.Meshes),
		Materials: len(m.Materials), Images: len(m.Images), Cameras: len(m.Cameras), Lights: len(m.Lights),
		Animations: len(m.Clips), Skins: len(m.Skins), Warnings: append([]string{}, m.WarningsFor(model.AllExtensions)...),
	}
	if bounds := m.Bounds(); !bounds.Empty() {
		s.BoundsMin, s.BoundsMax = bounds.Min, bounds.Max
	}
	// An importer leaves images encoded, so only decoding shows one that is broken.
	for _, image := range m.Images {
		if image.Data == nil {
			continue
		}
		if _, err := picture.Decode(image.Name, image.Data); err != nil {
			s.Warnings = append(s.Warnings, err.Error())
		}
	}
	return s
}

func (s summary) print(w io.Writer) error {
	low, high := s.BoundsMin, s.BoundsMax
	text := fmt.Sprintf("size        %.6g x %.6g x %.6g\nbounds      %.6g to %.6g\n", high[0]-low[0], high[1]-low[1], high[2]-low[2], low, high)
	for _, row := range []struct {
		name  string
		count int
	}{
		{"triangles", s.Triangles}, {"nodes", s.Nodes}, {"parts", s.Parts}, {"meshes", s.Meshes}, {"materials", s.Materials},
		{"images", s.Images}, {"cameras", s.Cameras}, {"lights", s.Lights}, {"animations", s.Animations}, {"skins", s.Skins},
	} {
		text += fmt.Sprintf("%-11s %d\n", row.name, row.count)
	}
	for _, warning := range s.Warnings {
		text += "warning: " + warning + "\n"
	}
	_, err := io.WriteString(w, text)
	return err
}

func printKeys(w io.Writer, m *model.Model) error {
	var text strings.Builder
	row := func(noun, key string) { fmt.Fprintf(&text, "%-9s %q\n", noun, key) }
	for _, mesh := range m.Meshes {
		row("mesh", mesh.Key)
	}
	for _, material := range m.Materials {
		row("material", material.Key)
	}
	for _, image := range m.Images {
		row("image", image.Key)
	}
	for _, node := range m.Nodes {
		row("node", node.Key)
	}
	for _, clip := range m.Clips {
		row("clip", clip.Key)
	}
	_, err := io.WriteString(w, text.String())
	return err
}
