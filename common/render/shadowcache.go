package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// settleFrames is how long a cascade must have been mostly unchanged before it is kept. A tile that is kept needs more casters,
// so one quiet frame is not enough: on a fast display, even a busy scene stands still for some frames between two fixed steps.
const settleFrames = 8

// cascadeCache keeps one layer of the shadow map from frame to frame, and knows which of its tiles are out of date.
// The layer is a window onto a grid of texels that is fixed in the world. The window stays where it is for as long
// as it holds the camera's slice, and then it scrolls.
type cascadeCache struct {
	cascade  // This is the cascade as the layer holds it.
	settings ShadowSettings
	stale    tileMask
	quiet    int // For this many frames, most of the tiles in use have been unchanged.

	// These say what this frame must do.
	scroll image.Point // The layer's content moves by this many texels.
	redraw tileMask
	blank  bool // No tile is worth keeping.
}

// update moves the window to hold the slice of a newly fitted cascade, and decides which tiles to draw. With wholeLayer, those
// outside the slice count too. It reports whether the tiles will be kept. If so they need every caster, whatever the camera sees.
func (c *cascadeCache) update(fitted *cascade, s ShadowSettings, changes *Changes, wholeLayer bool) (kept bool) {
	side := tiling(s.Resolution)
	sameGrid := s.Snap && fitted.Rotation == c.Rotation && fitted.Texel == c.Texel
	c.Start, c.End, c.Corners, c.settings, c.scroll = fitted.Start, fitted.End, fitted.Corners, s, image.Point{}
	if !sameGrid || changes.Everywhere {
		c.quiet, c.stale = 0, allTiles()
	}
	if c.stale != allTiles() && c.canScrollTo(fitted) {
		c.follow(side)
	} else {
		c.cascade, c.stale = *fitted, allTiles()
	}

	var needed, changed tileMask
	if wholeLayer {
		needed = allTiles()
	}
	side.mark(&needed, c.sliceTexels())
	for i := 0; i < len(changes.Boxes) && !changes.Everywhere; i++ {
		side.mark(&changed, c.boxTexels(&changes.Boxes[i]))
	}
	if visible := changed.intersect(&needed); visible.count() > needed.count()/2 {
		c.quiet = 0
	}
	for y := range c.stale {
		c.stale[y] |= changed[y]
	}

	// A stale tile that the camera does not need can wait until it does.
	c.redraw, c.blank = c.stale.intersect(&needed), c.stale == allTiles()
	c.quiet++
	if c.quiet <= settleFrames {
		return false
	}
	for y := range c.stale {
		c.stale[y] &^= c.redraw[y]
	}
	return true
}

// canScrollTo reports whether a cascade on the same grid overlaps the window, and has its slice within the window's depths.
// Depths are stored relative to the window's centre, so the window cannot scroll along the light.
func (c *cascadeCache) canScrollTo(fitted *cascade) bool {
	move := fitted.Center.Sub(c.Center)
	return move.Vec2().Len() < 2*c.HalfWidth && geom.Abs(move.Z()) <= c.HalfDepth-c.HalfWidth
}

// follow centres the window on the slice, along each axis on which the slice has left it.
func (c *cascadeCache) follow(side tiling) {
	slice := c.sliceTexels()
	centre := func(low, high int) int {
		if low >= 0 && high <= int(side) {
			return 0
		}
		return (int(side) - low - high) / 2
	}
	scroll := image.Pt(centre(slice.Min.X, slice.Max.X), centre(slice.Min.Y, slice.Max.Y))
	if scroll == (image.Point{}) {
		return
	}
	// The rows of an image run down, and the sun's Y axis runs up.
	c.moveTo(c.Center.Add(mgl32.Vec3{-float32(scroll.X), float32(scroll.Y), 0}.Mul(c.Texel)), true)

	before, kept := c.stale, side.all().Add(scroll).Intersect(side.all())
	c.stale = tileMask{}
	for run := range before.runs() {
		side.mark(&c.stale, side.texels(run).Add(scroll))
	}
	if kept.Empty() {
		c.stale = allTiles()
		return
	}
	end := int(side)
	for _, exposed := range [...]image.Rectangle{
		image.Rect(0, 0, kept.Min.X, end), image.Rect(kept.Max.X, 0, end, end), image.Rect(0, 0, end, kept.Min.Y), image.Rect(0, kept.Max.Y, end, end),
	} {
		side.mark(&c.stale, exposed)
	}
	c.scroll = scroll
}

// sliceTexels returns the texels that shading the camera's slice may read.
func (c *cascadeCache) sliceTexels() (texels image.Rectangle) {
	for _, corner := range c.Corners {
		texels = texels.Union(c.boxTexels(&geom.Box{Min: corner, Max: corner}))
	}
	return texels.Inset(-int(c.settings.reach()))
}

// boxTexels returns the texels that a box covers as the sun sees it, with half a texel to spare on each side.
func (c *cascadeCache) boxTexels(box *geom.Box) image.Rectangle {
	const far = 1 << 20 // Every number must fit an int.
	center, half := box.Center(), box.Size().Mul(0.5)
	var low, high [2]int
	for axis := range c.ToTexels {
		middle, extent := project(&c.ToTexels[axis], &center, &half)
		low[axis] = int(math.Floor(float64(mgl32.Clamp(middle-extent, -far, far) - 0.5)))
		high[axis] = int(math.Ceil(float64(mgl32.Clamp(middle+extent, -far, far) + 0.5)))
	}
	return image.Rect(low[0], low[1], high[0], high[1])
}
