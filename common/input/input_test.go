package input

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPressesLastOneFrame(t *testing.T) {
	var s State
	s.Set(KeyF, true)
	s.Set(KeyF, false)
	s.Set(KeyW, true)
	s.Set(-1, true) // GLFW's unknown key
	assert.True(t, s.Pressed(KeyF), "a tap within a frame counts")
	assert.False(t, s.Down(KeyF))

	s.NextFrame()
	s.Set(KeyW, true)
	assert.False(t, s.Pressed(KeyW), "a repeat does not")
	assert.True(t, s.Down(KeyW))
}
