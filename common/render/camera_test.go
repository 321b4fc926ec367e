package render_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

func TestTheViewMatrixAgreesWithLookAt(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		angles := scatter(r, 400)
		c := render.NewCamera(scatter(r, 5), angles.X(), angles.Y())
		got, want := c.View(), mgl32.LookAtV(c.Position, c.Position.Add(c.Forward().Mul(100)), geom.Up())
		require.InDeltaSlice(t, want[:], got[:], 1e-3, "%+v", c)
		require.Less(t, mgl32.Abs(c.Pitch), float32(90))
	}
}

func TestYawTurnsRightAndPitchTurnsUp(t *testing.T) {
	for want, c := range map[mgl32.Vec3]render.Camera{
		forward: render.NewCamera(origin, 0, 0), {1, 0, 0}: render.NewCamera(origin, 90, 0), {0, 0.5, -0.866}: render.NewCamera(origin, 0, 30),
	} {
		got := c.Forward()
		assert.InDeltaSlice(t, want[:], got[:], 1e-3)
	}
}

func TestARayGoesThroughItsPixelFromNearToFar(t *testing.T) {
	c := render.NewCamera(mgl32.Vec3{100, 2, -30}, 40, -20)
	ray := c.Ray(mgl32.Vec2{0.2, 0.9}, 1.5)
	back, _ := geom.Project(c.WorldToClip(1.5), ray.At(0.01))
	assert.InDeltaSlice(t, []float32{0.2, 0.9}, back[:2], 1e-4)
	assert.InDelta(t, c.Near, ray.Origin.Sub(c.Position).Dot(c.Forward()), 1e-4)
	assert.InDelta(t, c.Far, ray.At(1).Sub(c.Position).Dot(c.Forward()), 1)
}
