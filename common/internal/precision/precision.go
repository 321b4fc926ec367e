// Package precision tells when a model lies too far from the origin for 32-bit floats to hold its shape.
package precision

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// FarCentre returns the centre of a box in whole units, or zero if the box may stay where it is.
func FarCentre(low, high mgl64.Vec3) mgl64.Vec3 {
	const (
		farSizes = 10_000  // From here, one step of a float32 is a thousandth of the model.
		farUnits = 100_000 // From here, one step is a centimetre.
	)
	centre, size := low.Add(high).Mul(0.5), high.Sub(low).Len()
	if distance := centre.Len(); size == 0 || distance < size || distance < min(farSizes*size, farUnits) {
		return mgl64.Vec3{}
	}
	return mgl64.Vec3{math.Round(centre[0]), math.Round(centre[1]), math.Round(centre[2])}
}
