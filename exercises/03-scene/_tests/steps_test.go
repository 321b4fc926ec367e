package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/input"
)

func TestFixedSteps(t *testing.T) {
	for _, rate := range []int{10, 45, 60, 144} {
		app, steps, even := NewApp(NewCamera(mgl32.Vec3{}, 0, 0), &input.State{}), 0, true
		app.Add(Update, func(_ *App, dt float32) { steps, even = steps+1, even && dt == fixedStep })
		for range rate {
			app.Simulate(1 / float32(rate))
		}
		if !even {
			t.Errorf("At %d frames a second, Update systems are given a time other than fixedStep.", rate)
		} else if simulated := float32(steps) * fixedStep; mgl32.Abs(simulated-1) > 1.5*fixedStep {
			t.Errorf("At %d frames a second, one second moves the scene on by %.2f s.", rate, simulated)
		}
	}
}
