package engine_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/internal/test/enginetest"
)

func TestEverySelectedEntityGlowsWithItsDescendants(t *testing.T) {
	const side = 30
	l := enginetest.New(t, side, side)
	var boxes [3]entity.ID
	for i := range boxes {
		x := float32(i-1) * 3
		boxes[i] = l.Box(mgl32.Vec3{x - 1, -1, -11}, mgl32.Vec3{x + 1, 1, -10}, engine.DefaultStyle())
	}
	l.Camera.FieldOfView = 60
	glowing := func() (lit [3]bool) {
		light := l.Light()
		for i := range lit {
			lit[i] = light[side/2*side+side/2+(i-1)*8].X() > 0.05
		}
		return lit
	}
	assert.Equal(t, [3]bool{}, glowing())
	l.Document.SetSelection(boxes[0], boxes[2])
	assert.Equal(t, [3]bool{true, false, true}, glowing())
	require.NoError(t, l.Entities.Reparent(boxes[1], boxes[0]))
	l.Document.Deselect(boxes[2])
	assert.Equal(t, [3]bool{true, true, false}, glowing())
	l.Document.Select(entity.None)
	assert.Equal(t, [3]bool{}, glowing())
}
