package detail

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
)

func TestAQuadricIsTheMeanSquaredDistanceToItsPlanes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() mgl64.Vec3 { return mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	from := func(v mgl64.Vec3) vector { return vector{v[0], v[1], v[2]} }

	var q quadric
	var sum, weights float64
	p := point()
	for range 20 {
		normal, onPlane, weight := point(), point(), random.Float64()
		plane := planeQuadric(from(normal), from(onPlane), weight)
		q.add(&plane)
		distance := normal.Normalize().Dot(p.Sub(onPlane))
		sum, weights = sum+weight*distance*distance, weights+weight
		assert.InEpsilon(t, sum/weights, q.at(from(p)), 1e-9)
	}
}

func TestATriangleOfNoAreaHasNoPlane(t *testing.T) {
	q := planeQuadric(vector{}, vector{1, 2, 3}, 0)
	assert.Zero(t, q.at(vector{4, 5, 6}))
}
