package courtyard

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// These name the [Files] that are for physically based shading.
const (
	// Spheres is a chart of 15 balls of radius 1. Its rows are silver, gold and plastic,
	// and its columns have a roughness of 0 to 1. A material's key is its row and column, such as gold2.
	Spheres = "spheres.glb"
	// SphereMesh is the key of the one mesh that they share.
	SphereMesh = "ball/silver0"
	// Studio is a Radiance panorama of a room with a window and two lamps.
	Studio = "studio.hdr"
)

// Globe is one of the balls of [Spheres], set in the world.
type Globe struct {
	Name, Material string
	Transform      geom.Transform
}

// Globes returns the metal balls round the cairn, for a program that can show what they reflect. They are not among the [Placements].
func Globes() []Globe {
	onDais := func(x, z, radius float32) geom.Transform {
		at := geom.At(mgl32.Vec3{x, daisHeight + radius, z})
		at.Scale = at.Scale.Mul(radius)
		return at
	}
	return []Globe{
		{"Silver globe", "silver0", onDais(1.95, 0.75, 0.46)},
		{"Gold globe", "gold1", onDais(1.2, 1.75, 0.34)},
		{"Rough gold globe", "gold2", onDais(0.45, 2.1, 0.22)},
	}
}
