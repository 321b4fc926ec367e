package gltf

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

var lightKinds = map[string]model.LightKind{"directional": model.Directional, "point": model.Point, "spot": model.Spot}

// addLight returns the index of a new light, or None if the node has none.
func (c *converter) addLight(r reference) (int, error) {
	if !r.given {
		return model.None, nil
	}
	source, err := item(c.doc.Extensions.Punctual.Lights, "light", r.index)
	if err != nil {
		return 0, fmt.Errorf("KHR_lights_punctual: %w", err)
	}
	kind, ok := lightKinds[source.Type]
	if !ok {
		c.warn("light %d is skipped: its type %.16q is unknown", r.index, source.Type)
		return model.None, nil
	}
	l := model.Light{Kind: kind, Color: color(source.Color).Vec3(), Intensity: max(valueOr(source.Intensity, 1), 0), Range: max(source.Range, 0)}
	if kind == model.Spot {
		outer := mgl32.Clamp(valueOr(source.Spot.OuterConeAngle, math.Pi/4), 0, math.Pi/2)
		inner := mgl32.Clamp(valueOr(source.Spot.InnerConeAngle, 0), 0, outer)
		l.InnerCone, l.OuterCone = mgl32.RadToDeg(inner), mgl32.RadToDeg(outer)
	}
	c.out.Lights = append(c.out.Lights, l)
	return len(c.out.Lights) - 1, nil
}

// exposeLights turns candela and lux into the renderer's intensities, in which 1
// shows a white surface as white. One factor serves all lights, so their ratios are kept.
//
// The factor is the one that gives Blender's own picture of what it exports. But
// exporters write anything from 1 to 50,000 for an ordinary lamp, so the factor
// changes if it would leave the whole model dark or the whole model glaring.
func (c *converter) exposeLights() {
	const lumensPerWatt = 683
	const dark, glaring = 1, 2 // bounds on what the strongest light gives
	const shortestRange = 20   // metres
	const faint = 1.0 / 64     // what a lamp without a range gives where it is cut off
	if len(c.out.Lights) == 0 {
		return
	}
	factor := 1 / (lumensPerWatt * math.Pi)
	if near, far := c.strongestLight(); far > 0 {
		factor = min(max(factor, dark/near), glaring/far)
	}
	for i := range c.out.Lights {
		l := &c.out.Lights[i]
		intensity := min(float64(l.Intensity)*factor, maxCoordinate)
		l.Intensity, l.Range = float32(intensity), cmp.Or(l.Range, float32(max(math.Sqrt(intensity/faint), shortestRange)))
	}
}

// strongestLight estimates the most that any one light gives to the near side of the model, and to its far side.
func (c *converter) strongestLight() (near, far float64) {
	const usualDistance = 3 // metres from a lamp within a large model to what it lights
	bounds, matrices := c.out.Bounds(), c.out.Matrices()
	for i, n := range c.out.Nodes {
		if n.Light == model.None {
			continue
		}
		l := c.out.Lights[n.Light]
		var nearest, farthest float64
		switch {
		case l.Kind == model.Directional: // it does not fade
		case bounds.Empty():
			nearest, farthest = usualDistance, usualDistance
		default:
			nearest, farthest = distances(matrices[i].Col(3).Vec3(), bounds)
			nearest = max(nearest, min(farthest, usualDistance))
		}
		// Imported lamps fade by 1 / (1 + d²).
		near = max(near, float64(l.Intensity)/(1+nearest*nearest))
		far = max(far, float64(l.Intensity)/(1+farthest*farthest))
	}
	return near, far
}

// distances returns how far the nearest and the farthest point of a box are from p.
func distances(p mgl32.Vec3, box geom.Box) (nearest, farthest float64) {
	for i := range p {
		below, above := float64(box.Min[i]-p[i]), float64(p[i]-box.Max[i])
		nearest, farthest = math.Hypot(nearest, max(below, above, 0)), math.Hypot(farthest, min(below, above))
	}
	return nearest, farthest
}
