package gltf

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/model"
)

// addCamera returns the index of a new camera, or None if the node has none.
func (c *converter) addCamera(r reference) (int, error) {
	if !r.given {
		return model.None, nil
	}
	source, err := item(c.doc.Cameras, "camera", r.index)
	if err != nil {
		return 0, err
	}
	switch p, o := source.Perspective, source.Orthographic; {
	case p != nil && p.YFov > 0 && p.YFov < math.Pi:
		c.out.Cameras = append(c.out.Cameras, model.Camera{FieldOfView: mgl32.RadToDeg(p.YFov), Near: p.ZNear, Far: p.ZFar})
	case o != nil && o.YMag != 0:
		c.out.Cameras = append(c.out.Cameras, model.Camera{Height: 2 * min(mgl32.Abs(o.YMag), maxCoordinate), Near: o.ZNear, Far: o.ZFar})
	default:
		c.warn("camera %d is skipped: it has no usable projection", r.index)
		return model.None, nil
	}
	return len(c.out.Cameras) - 1, nil
}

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
