package gltf

import (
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
