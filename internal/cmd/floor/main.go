// Command floor is the benchmark's lower bound: the cubes of -demo field in one
// bare instanced draw, with no materials, light or shadows. It takes -count N
// and the flags that every step has.
package main

import (
	"cmp"

	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/host"
)

const defaultCount = 100_000

func main() {
	count := choice.Count("count", "draw `N` cubes (default 100000)", 1, 10_000_000)
	host.Main(func(h *host.Host) error {
		field, err := newField(h.Device, h.ScreenFormat(), cmp.Or(*count, defaultCount))
		if err != nil {
			return err
		}
		defer field.destroy()
		field.pose = h.StartPose(field.pose)
		h.ReportPose(field.pose)
		for h.Poll() {
			if err := h.Draw(field.draw); err != nil {
				return err
			}
		}
		return nil
	})
}
