package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/lines"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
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
	Shadows, FrustumCulling, OcclusionCulling, Clusters bool
}

// drawCall is one draw call: a run of instances in the GPU's buffer.
type drawCall struct {
	mesh         *mesh.Mesh
	material     *material.Material
	poses        Poses // nil if the mesh is rigid
	mirrored     bool
	first, count int
	batch        int        // the index of its batch
	center       mgl32.Vec3 // Only a blended draw has a centre, by which it is sorted.
}

// Center returns the centre of a blended object, in world space.
func (d drawCall) Center() mgl32.Vec3 { return d.center }

// draw returns the draw call for a whole batch, if the batch touches a volume and its files are loaded.
func (b *Batch) draw(index int, volume *geom.Frustum) (drawCall, bool) {
	draw := drawCall{mesh: b.Mesh.Value, material: b.Material.Value, poses: b.Poses, mirrored: b.Mirrored, first: b.First, count: len(b.Instances), batch: index}
	return draw, draw.mesh != nil && draw.material != nil && volume.Touches(&b.Bounds)
}

// collectVisible finds the batches that the culling camera may see, and sorts the blended objects.
func (v *View) collectVisible() {
	c := &v.culler
	early, frustum := c.views[CameraView], geom.FrustumOf(c.header.WorldToClip)
	early.setVolume(Volume{frustum})
	v.blended = v.blended[:0]
	for i, batch := range v.List.Batches.List {
		switch draw, visible := batch.draw(i, &frustum); {
		case !visible:
		case draw.material.Blends():
			v.addBlended(batch, draw, &frustum)
		default:
			early.draws = append(early.draws, draw)
		}
	}
	material.SortFarToNear(v.blended, v.List.Camera.Position)
	if c.usesOcclusion() {
		c.views[lateView].draws = early.draws
	}
}

// addBlended adds one draw for each visible instance of a batch.
// Transparent objects must be drawn from far to near, so they cannot be drawn batch by batch.
func (v *View) addBlended(batch *Batch, draw drawCall, frustum *geom.Frustum) {
	center, half := batch.meshBounds.Center(), batch.meshBounds.Size().Mul(0.5)
	for i := range batch.Instances {
		box := geom.EmptyBox()
		batch.Instances[i].extend(&box, &center, &half)
		if frustum.Touches(&box) {
			draw.first, draw.count, draw.center = batch.First+i, 1, box.Center()
			v.blended = append(v.blended, draw)
		}
	}
}
