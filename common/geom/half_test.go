package geom

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
)

// The answers are IEEE 754's binary16 encodings.
func TestHalve(t *testing.T) {
	assert.Equal(t, Half4{0, 0x3c00, 0xc000, 0x3555}, Halve(mgl32.Vec4{0, 1, -2, 1.0 / 3}))
	assert.Equal(t, Half4{0x7bff, 0x0400, 0x0001, 0}, Halve(mgl32.Vec4{1e9, 1.0 / (1 << 14), 1.0 / (1 << 24), float32(math.NaN())}))
}

func TestTouchesSphere(t *testing.T) {
	f := FrustumOf(Perspective(math.Pi/2, 1, 1, 100))
	assert.True(t, f.TouchesSphere(mgl32.Vec3{12, 0, -10}, 1.42)) // √2 from the right-hand plane
	assert.False(t, f.TouchesSphere(mgl32.Vec3{12, 0, -10}, 1.41))
	assert.False(t, f.TouchesSphere(mgl32.Vec3{0, 0, -103}, 2.9))
}
