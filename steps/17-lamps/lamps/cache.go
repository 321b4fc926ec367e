package lamps

import (
	"image"
	"math"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/render"
)

// cache decides, for one view, which lamps have shadows, where those are in the atlas, and what to draw in each frame.
type cache struct {
	view     *render.View
	entities *entity.World
	settings Settings
	tiles    tiles
	started  bool // A frame has been drawn with these settings.
	crowded  bool // Room is short, so no shadow may keep tiles that are larger than it wants.

	shadows, spare []*shadow // The shadows are in order of importance.
	byID           map[render.LampID]*shadow
	best           []candidate

	unshadowed, wereUnshadowed map[render.LampID]bool // These lamps shine with no shadow, in this frame and in the previous one.
}

func newCache(v *render.View, entities *entity.World, settings Settings) *cache {
	c := &cache{
		view: v, entities: entities, settings: settings,
		byID: map[render.LampID]*shadow{}, unshadowed: map[render.LampID]bool{}, wereUnshadowed: map[render.LampID]bool{},
	}
	c.tiles.give(image.Point{}, settings.Resolution)
	return c
}

// update runs once a frame. Afterwards, each shadow that is in view and has tiles must be drawn where it is stale.
func (c *cache) update(seconds float32) {
	budget, caching := c.settings.Budget, !c.view.List.Off.ShadowCache
	if !c.started || !caching { // The first frame is complete, whatever that takes.
		budget, c.started = math.MaxInt32, true
	}
	c.choose()
	c.fade(seconds)
	c.forget()
	for _, s := range c.shadows {
		if c.view.Changes.Everywhere || !caching {
			s.invalidate()
		} else if s.size > 0 {
			for i := range c.view.Changes.Boxes {
				s.noteChange(&c.view.Changes.Boxes[i])
			}
		}
	}
	c.chooseSizes()
	c.place(budget - c.payForRedraws(budget))
}

// chooseSizes sets the size that each shadow wants: a texel for each pixel of its range's radius, or less if they would not all fit.
// Lamps that are out of view count too, so that turning the camera changes no size.
func (c *cache) chooseSizes() {
	camera := &c.view.List.CullCamera
	pixelsPerMetre := min(render.PerspectiveLens(camera.Position, camera.FieldOfView, c.view.Size.Height).PixelsPerMetre, 1<<15)
	for _, s := range c.shadows {
		s.wanted = 4 * pixelsPerMetre
		if lamp := &s.lamp; lamp.Kind != render.Directional {
			s.wanted = pixelsPerMetre * lamp.Range / max(lamp.Position.Sub(camera.Position).Len(), lamp.Range)
		}
	}
	// Moving lamps are drawn in every frame, so together they get only a quarter of the atlas.
	whole := c.settings.Resolution * c.settings.Resolution
	c.fit(whole/4, func(s *shadow) bool { return s.movingSeconds > 0 })
	c.fit(whole*7/8, func(*shadow) bool { return true })
}

// fit scales down the sizes that some shadows want, until their tiles fit a number of texels.
// If the tiles that they have now do not fit, those that are too large must shrink at once.
func (c *cache) fit(room int, included func(*shadow) bool) {
	area := func(size func(*shadow) int) (texels int) {
		for _, s := range c.shadows {
			if included(s) {
				texels += len(s.faces) * size(s) * size(s)
			}
		}
		return texels
	}
	c.crowded = c.crowded || area(func(s *shadow) int { return s.size }) > room
	for tries := 0; tries < 64 && area(c.tileSize) > room; tries++ {
		for _, s := range c.shadows {
			if included(s) {
				s.wanted *= 0.9
			}
		}
	}
}

// tileSize rounds the size that a shadow wants down to a power of two.
func (c *cache) tileSize(s *shadow) int {
	largest := c.settings.Resolution / 8
	if s.lamp.Kind == render.Directional {
		largest *= 2
	}
	return 1 << level(min(max(int(s.wanted), smallestTile), largest))
}

// A lamp's pressure rises by pressureStep in a frame whose budget has no room for it, and otherwise falls by 1.
// So it loses its shadow after 15 such frames, and gets it back after 120 in which it would have fitted.
const pressureStep, pressureLimit = 8, 120

// payForRedraws returns how many stale faces the shadows in view have. Those are always drawn, since a shadow that is shown
// must be right. So a lamp that keeps going over the budget is starved instead: its shadow fades out.
func (c *cache) payForRedraws(budget int) (spent int) {
	for _, s := range c.shadows {
		if !s.inView || s.size == 0 && !s.starved {
			continue
		}
		_, stale := s.count()
		if s.size > 0 {
			spent += stale
		}
		if stale <= budget {
			budget -= stale
			s.pressure = max(s.pressure-1, 0)
		} else {
			s.pressure = min(s.pressure+pressureStep, pressureLimit)
		}
		s.starved = s.pressure == pressureLimit || s.starved && s.pressure > 0
	}
	return spent
}

// A shadow keeps its tiles while the size that it wants is between these multiples of theirs.
const shrinkBelow, growAbove = 0.6, 2.4

// place spends what is left of the budget, first on shadows that have no tiles and then on those whose tiles are the wrong size.
// One shadow gets its tiles even if the budget is spent, so that none waits for ever.
func (c *cache) place(budget int) {
	crowded, served := c.crowded, false
	c.crowded = false
	for _, hasTiles := range [...]bool{false, true} {
		for _, s := range c.shadows {
			size, ratio := c.tileSize(s), s.wanted/float32(s.size)
			if s.size > 0 != hasTiles || size == s.size {
				continue
			}
			needed, _ := s.count()
			mustShrink := crowded && size < s.size
			switch {
			case !s.inView && mustShrink:
				c.release(s)
			case !s.inView, !hasTiles && (!s.chosen || s.starved):
			case (mustShrink || ratio < shrinkBelow || ratio > growAbove) && (needed <= budget || !served) && c.resize(s, size):
				budget, served = budget-needed, true
			}
		}
	}
}

// resize gives a shadow new tiles of a size, and reports whether it got any. If there is no room,
// it tries smaller sizes, as long as they are larger than the tiles that the shadow has.
func (c *cache) resize(s *shadow, size int) bool {
	if size < s.size {
		c.release(s)
	}
	var corners [maxFaces]image.Point
	for ; size >= smallestTile && size > s.size; size /= 2 {
		if c.tiles.takeAll(corners[:len(s.faces)], size) {
			c.release(s)
			s.tiles, s.size = corners, size
			return true
		}
		c.crowded = true
	}
	return false
}

// release frees a shadow's tiles.
func (c *cache) release(s *shadow) {
	if s.size > 0 {
		c.tiles.giveAll(s.tiles[:len(s.faces)], s.size)
	}
	s.size = 0
	s.invalidate()
}
