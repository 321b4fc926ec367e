// Command floor is the benchmark's lower bound: the cubes of -demo field in one
// bare instanced draw, with no materials, light or shadows. It takes -count N
// and the flags that every step has.
package main

import (
	"errors"
	"flag"
	"strconv"

	"github.com/cairn/cairn/common/host"
)

const defaultCount = 100_000

func main() {
	count := defaultCount
	flag.Func("count", "draw `N` cubes (default 100000)", func(text string) (err error) {
		if count, err = strconv.Atoi(text); err != nil || count < 1 {
			return errors.New("want a whole number, at least 1")
		}
		return nil
	})
	host.Main(func(h *host.Host) error {
		field, err := newField(h.Device, h.ScreenFormat(), count)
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
