package render_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

// strips spawns a model of upright strips side by side, each a mesh of its own, that glow in a colour.
// Together they are a square of 2 m that faces +Z. Each strip is divided into some quads.
func (l *lab) strips(at mgl32.Vec3, color mgl32.Vec3, count, quads int) entity.ID {
	var obj bytes.Buffer
	for strip := range count {
		fmt.Fprintf(&obj, "o strip%d\n", strip)
		for row := range quads + 1 {
			for side := range 2 {
				fmt.Fprintln(&obj, "v", 2*float64(strip+side)/float64(count)-1, 2*float64(row)/float64(quads)-1, 0)
			}
			if row > 0 {
				obj.WriteString("f -4 -3 -1 -2\n")
			}
		}
	}
	return l.Spawn(entity.None, geom.At(at), engine.With(engine.Model{File: l.Assets.File(l.WriteFile(".obj", obj.Bytes())), Style: glowing(color)}))
}

// expectAll draws a frame, and checks that all of it has one colour.
func (l *lab) expectAll(want mgl32.Vec3) {
	l.T.Helper()
	for i, got := range l.Light() {
		if !assert.InDelta(l.T, 0, got.Sub(want).Len(), 0.01, "pixel %d", i) {
			return
		}
	}
}

func TestManyMeshesAreOneMultiDraw(t *testing.T) {
	l := newLab(t, 600, 2)
	l.Camera.FieldOfView = 0.37 // The picture is almost as wide as the square.
	few := l.strips(forward, red, 3, 1)
	l.expectAll(red)
	calls := l.counts().DrawCalls

	l.Remove(few)
	l.strips(forward, green, 300, 1)
	l.expectAll(green)
	assert.Equal(t, calls, l.counts().DrawCalls)
	assert.Greater(t, l.counts().VisibleInstances, 280)
}

func TestMeshesSurviveTheGrowthAndReuseOfTheirBuffers(t *testing.T) {
	l := newLab(t, 16, 16)
	l.strips(forward.Mul(1.5), red, 5, 2)
	l.expectAll(red)

	// This mesh needs 32-bit indices, and more room than the buffers have.
	large := l.strips(forward, green, 1, 40_000)
	l.expectAll(green)
	grown := l.Assets.Store.Bytes()
	l.Remove(large)
	l.expectAll(red)

	small := l.strips(forward, blue, 40, 500)
	l.expectAll(blue)
	assert.Equal(t, grown, l.Assets.Store.Bytes(), "The new meshes take the room of the old one.")
	l.Remove(small)
	l.expectAll(red)
}
