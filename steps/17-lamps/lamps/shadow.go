package lamps

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

// settleSeconds is how long a lamp counts as moving after its latest move.
const settleSeconds = 1

// shadow is what a view keeps of one lamp.
type shadow struct {
	lamp   render.Lamp // This is the lamp as it was last seen.
	faces  []face
	tiles  [maxFaces]image.Point // Each face has the tile with this corner.
	size   int                   // The tiles are this many texels wide. It is 0 while the shadow has none.
	wanted float32               // The lamp's size on the screen asks for tiles this wide.

	importance     float32
	inView, chosen bool
	movingSeconds  float32 // This counts down the seconds after the lamp has moved.
	strength       float32 // The shadow fades in from 0 to 1.

	pressure int  // This grows while the budget is too small for the lamp, and otherwise falls.
	starved  bool // The pressure reached its limit, and has not fallen to 0 since.

	storage [maxFaces]face
}

// follow aims the faces again if the lamp has changed, and finds the faces that the camera needs.
func (s *shadow) follow(lamp *render.Lamp, eye mgl32.Vec3, camera *geom.Frustum, distance float32) {
	old, directional := &s.lamp, lamp.Kind == render.Directional
	moved := lamp.Position != old.Position || lamp.Direction != old.Direction || lamp.Range != old.Range || lamp.CosOuterCone != old.CosOuterCone
	if moved || directional {
		aimFaces(s.faces, lamp, eye, distance)
	}
	if moved && old.Brightness > 0 { // A new shadow has no old lamp to have moved from.
		s.movingSeconds = settleSeconds
	}
	s.lamp, s.inView = *lamp, true
	for i := range s.faces {
		outsideCone := lamp.Kind == render.Spot && len(s.faces) == maxFaces && !coneReaches(lamp, i)
		s.faces[i].needed = directional || !outsideCone && s.faces[i].touches(camera)
	}
}

// invalidate makes every face stale.
func (s *shadow) invalidate() {
	for i := range s.faces {
		s.faces[i].stale = wholeFace
	}
}

// noteChange marks the texels that a box covers as stale.
func (s *shadow) noteChange(box *geom.Box) {
	if s.lamp.Kind != render.Directional {
		var squared float32
		for axis, at := range s.lamp.Position {
			gap := at - mgl32.Clamp(at, box.Min[axis], box.Max[axis])
			squared += gap * gap
		}
		if squared > s.lamp.Range*s.lamp.Range {
			return
		}
	}
	for i := range s.faces {
		if f := &s.faces[i]; f.stale.Dx() < s.size || f.stale.Dy() < s.size {
			f.stale = f.stale.Union(f.texelsOf(box, s.size))
		}
	}
}

// count returns how many faces the camera needs, and how many of those are stale.
func (s *shadow) count() (needed, stale int) {
	for i := range s.faces {
		if f := &s.faces[i]; f.needed {
			needed++
			if !f.stale.Empty() {
				stale++
			}
		}
	}
	return needed, stale
}

// drawFace queues the stale part of a face, and reports whether it did. A face that the camera does not need can wait until it does.
func (s *shadow) drawFace(i int, atlas *render.ShadowAtlas, bulbRadius float32) bool {
	f, tile := &s.faces[i], image.Rect(0, 0, s.size, s.size).Add(s.tiles[i])
	if !f.needed || f.stale.Empty() {
		return false
	}
	// The lens counts in half texels to keep levels of detail fine. A coarse caster would shadow the surface that the camera draws.
	view := render.ShadowView{
		ToClip: f.toClip, Light: s.lamp.Direction.Mul(-1).Vec4(0), Lens: render.Lens{PixelsPerMetre: float32(s.size) / f.halfWidth},
		Viewport: tile, Scissor: f.stale.Add(tile.Min).Intersect(tile),
	}
	if s.lamp.Kind != render.Directional {
		view.Light, view.Range, view.BulbRadius = s.lamp.Position.Vec4(1), s.lamp.Range, bulbRadius
		view.Lens.Eye, view.Lens.Perspective = s.lamp.Position, 1
	}
	atlas.Draw(view)
	f.stale = image.Rectangle{}
	return true
}
