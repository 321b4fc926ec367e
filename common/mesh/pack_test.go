package mesh

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
)

func TestAFoldedNormalKeepsItsDirection(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		normal := mgl32.Vec3{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}.Normalize()
		if i < 6 {
			normal = mgl32.Vec3{}
			normal[i/2] = float32(i%2*2 - 1)
		}
		folded := foldNormal(normal)
		x, y := float64(folded[0])/math.MaxInt16, float64(folded[1])/math.MaxInt16
		z := 1 - math.Abs(x) - math.Abs(y)
		x, y = x+math.Copysign(1, x)*min(z, 0), y+math.Copysign(1, y)*min(z, 0)
		require.InDelta(t, 0, mgl32.Vec3{float32(x), float32(y), float32(z)}.Normalize().Sub(normal).Len(), 1e-4, "%v", normal)
	}
	require.Equal(t, [2]int16{}, foldNormal(mgl32.Vec3{}))
}
