package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/test/enginetest"
)

func TestCornersLoseLightByTheFormula(t *testing.T) {
	const side = 9
	l := enginetest.New(t, side, side, vignette())
	l.Backdrop.ClearColor = mgl32.Vec3{1, 1, 1}
	enginetest.Find[*VignetteSettings](l).Strength = 0.5
	pixels := l.Light()
	assert.InDelta(t, 1, pixels[side*side/2].X(), 1e-3)
	assert.InDelta(t, 1-0.5*64/81, pixels[0].X(), 1e-3)

	*l.Switch("vignette") = false
	assert.InDelta(t, 1, l.Light()[0].X(), 1e-3)
}
