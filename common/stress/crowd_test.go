package stress_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/stress"
)

func TestTheCrowdIsInViewAndOutOfStep(t *testing.T) {
	for _, count := range counts {
		scene, acts := stress.Crowd(count), map[stress.Act]bool{}
		body, frustum := meshes(t, scene)[0].Bounds, geom.FrustumOf(viewProjection(scene, 16.0/9))
		for o := range scene.Objects {
			if o.Act.Clip == "" {
				continue
			}
			acts[o.Act] = true
			require.True(t, inView(&frustum, body.Transformed(o.Transform.Matrix())), "%v of %d", o.Transform.Position, count)
			if way := geom.Normalize(geom.Up().Cross(o.Transform.Position).Mul(o.Act.Pace)); o.Act.Pace != 0 {
				require.InDelta(t, 1, o.Transform.Rotation.Rotate(mgl32.Vec3{0, 0, 1}).Dot(way), 1e-3, "it faces the way that it goes")
			}
		}
		assert.Len(t, acts, count)
	}
}
