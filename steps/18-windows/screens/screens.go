// Package screens shows further views of a scene: on the mesh of a monitor, and in
// parts of the window. Its lesson is ../README.md.
package screens

import (
	"github.com/cairn/cairn/common/engine"
)

// Feature returns the feature that adds the [Monitor] component and the [Split] service.
func Feature() engine.Feature {
	var startSplit bool
	return engine.Feature{
		Name: "screens", Switches: []string{"screens"},
		Flags: func(f engine.Flags) {
			f.BoolVar(&startSplit, "split", false, "share the window between the player's camera and the scene's camera entities")
		},
		Install: func(s *engine.Scene) error {
			addMonitors(s)
			addSplit(s, startSplit)
			return nil
		},
	}
}
