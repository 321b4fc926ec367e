package asset

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/internal/timeline"
)

func TestImportsAreZones(t *testing.T) {
	f := newFixture(t, Config{}, "assets/m.obj", textured, "assets/m.mtl", woodMTL, "assets/wood.png", solid(1))
	timeline.Process.Watch()
	timeline.Process.NextFrame(timeline.Heap{})
	f.good(f.imported("assets/m.obj"))
	timeline.Process.NextFrame(timeline.Heap{})

	capture, _ := timeline.Process.Capture(1)
	var zones []string
	for _, lane := range capture.Lanes {
		for _, e := range lane.Events {
			zones = append(zones, lane.Name+": "+e.Name)
		}
	}
	assert.Subset(t, zones, []string{"Decode: wood.png", "Import: m.obj"})
}
