package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/lines"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/sky"
)

// DrawList is everything that a [View] needs for one frame.
// It holds no entity ids, so the renderer can neither change the scene nor depend on how the scene is stored.
type DrawList struct {
	Camera     Camera
	CullCamera Camera  // CullCamera decides what is drawn. It differs from Camera while culling is frozen.
	Time       float32 // seconds, for materials that move
	Batches    *Batches
	Lights     LightList
	Lines      lines.List
	Backdrop
	Shadows ShadowSettings
	Off     Off
	Debug   DebugOptions
}

// Backdrop is the background of the scene: a sky or a flat colour.
type Backdrop struct {
	Sky        sky.Settings
	ShowSky    bool
	ClearColor mgl32.Vec3 `edit:"color"` // ClearColor is the background while ShowSky is false.
}

// Off says which of the core's techniques are turned off.
type Off struct {
	Shadows, ShadowCache, FrustumCulling, OcclusionCulling, Clusters bool
}

// blendedDraw is one instance of a blended batch.
type blendedDraw struct {
	batch  *Batch
	index  int
	center mgl32.Vec3
}

// Center returns the centre of the object, in world space.
func (d blendedDraw) Center() mgl32.Vec3 { return d.center }

// collectVisible collects the camera's cull views, and lists the blended objects that it sees.
// Those must be drawn from far to near, so they cannot be drawn batch by batch.
func (v *View) collectVisible() {
	c, camera := &v.culler, &v.List.CullCamera
	frustum, lens := geom.FrustumOf(c.header.WorldToClip), camera.lens(v.Size.Height)
	c.views[CameraView].Collect(Volume{frustum}, lens, NoBlended)
	if c.usesOcclusion() {
		c.views[LateView].Collect(Volume{frustum}, lens, NoBlended)
	}
	v.blended = v.blended[:0]
	for _, batch := range v.List.Batches.draws.blended {
		for i := range batch.Instances {
			if box := batch.Bounds(i); frustum.Touches(&box) {
				v.blended = append(v.blended, blendedDraw{batch, i, box.Center()})
			}
		}
	}
	material.SortFarToNear(v.blended, v.List.Camera.sortOrigin())
}
