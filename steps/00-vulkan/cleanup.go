package main

import "slices"

// Cleanup is a list of functions that destroy Vulkan objects. It runs them in
// reverse, so that each object is destroyed before those that it was made from.
type Cleanup struct{ steps []func() }

func (c *Cleanup) add(destroy func()) { c.steps = append(c.steps, destroy) }

func (c *Cleanup) run() {
	for _, destroy := range slices.Backward(c.steps) {
		destroy()
	}
	c.steps = nil
}
