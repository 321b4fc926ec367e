package lamps

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

const (
	fadeSeconds  = 0.3
	chosenBonus  = 1.5 // A lamp must be this many times as important as a chosen one to take its place.
	longestRange = 1e5 // metres
)

type candidate struct {
	lamp       render.Lamp
	importance float32
}

// importanceOf estimates how much of the picture's light is a lamp's: its brightness, times its area on the screen.
func importanceOf(lamp *render.Lamp, eye mgl32.Vec3) float32 {
	if lamp.Kind == render.Directional {
		return lamp.Brightness * mgl32.InfPos
	}
	size := lamp.Range / (lamp.Range + lamp.Position.Sub(eye).Len())
	return lamp.Brightness * size * size
}

// capacity returns how many lamps the atlas holds. Each has room for eight tiles of twice the smallest width.
func (c *cache) capacity() int {
	across := c.settings.Resolution / (2 * smallestTile)
	return across * across / 8
}

// choose brings the shadows up to date with the lamps in view, and gives one to each of the most important.
func (c *cache) choose() {
	list := &c.view.List
	eye, aspect := list.CullCamera.Position, float32(c.view.Size.Width)/float32(max(c.view.Size.Height, 1))
	camera, capacity := geom.FrustumOf(list.CullCamera.WorldToClip(aspect)), c.capacity()
	follow := func(s *shadow, lamp *render.Lamp) {
		if len(s.faces) != faceCount(lamp) {
			c.release(s)
			s.faces, s.lamp = s.storage[:faceCount(lamp)], render.Lamp{}
		}
		s.follow(lamp, eye, &camera, list.Shadows.Distance)
	}
	for _, s := range c.shadows {
		s.inView, s.importance = false, importanceOf(&s.lamp, eye)
	}
	c.best, c.unshadowed, c.wereUnshadowed = c.best[:0], c.wereUnshadowed, c.unshadowed
	clear(c.unshadowed)

	for lamp := range list.Lights.Lamps() {
		lamp.Range = min(lamp.Range, longestRange)
		importance := importanceOf(&lamp, eye)
		if !(importance > 0) { // This also leaves out NaN.
			continue
		}
		if s := c.byID[lamp.LampID]; s == nil {
			c.unshadowed[lamp.LampID] = true
		} else {
			follow(s, &lamp)
			if s.chosen {
				importance *= chosenBonus
			}
			s.importance, s.chosen = importance, false
		}
		// Only the best are kept in order, so most of a thousand lamps cost one comparison.
		if len(c.best) < capacity || importance > c.best[capacity-1].importance {
			place := len(c.best)
			for place > 0 && c.best[place-1].importance < importance {
				place--
			}
			c.best = slices.Insert(c.best[:min(len(c.best), capacity-1)], place, candidate{lamp, importance})
		}
	}

	for i := range c.best {
		lamp := &c.best[i].lamp
		s := c.byID[lamp.LampID]
		if s == nil {
			// A lamp that was shining without a shadow fades it in. One that has just appeared must not shine through a wall first.
			s = c.newShadow(lamp.LampID)
			s.importance, s.strength = c.best[i].importance, render.BoolToFloat(!c.wereUnshadowed[lamp.LampID])
			follow(s, lamp)
		}
		s.chosen = true
	}
	slices.SortStableFunc(c.shadows, func(a, b *shadow) int { return cmp.Compare(b.importance, a.importance) })
}

// fade moves each shadow's strength towards 1 if its lamp may have one, and otherwise towards 0.
func (c *cache) fade(seconds float32) {
	for _, s := range c.shadows {
		s.movingSeconds = max(s.movingSeconds-seconds, 0)
		switch {
		case !s.inView:
		case !s.chosen || s.starved:
			if s.strength = max(s.strength-seconds/fadeSeconds, 0); s.strength == 0 {
				c.release(s)
			}
		case s.size > 0:
			s.strength = min(s.strength+seconds/fadeSeconds, 1)
		}
	}
}

// forget drops the shadows that have faded out. Those that are out of view are kept for as long as there is room.
func (c *cache) forget() {
	room := c.capacity() - len(c.best)
	c.shadows = slices.DeleteFunc(c.shadows, func(s *shadow) bool {
		keep := s.chosen || s.strength > 0
		if !s.inView {
			if keep = s.size > 0 && room > 0 && c.entities.Alive(entity.ID(s.lamp.Owner)); keep {
				room--
			}
		}
		if !keep {
			c.release(s)
			delete(c.byID, s.lamp.LampID)
			c.unshadowed[s.lamp.LampID], c.spare = s.inView, append(c.spare, s)
		}
		return !keep
	})
}

// newShadow reuses a forgotten shadow if there is one, so that a steady frame allocates nothing.
func (c *cache) newShadow(id render.LampID) (s *shadow) {
	if last := len(c.spare) - 1; last >= 0 {
		s, c.spare = c.spare[last], c.spare[:last]
		*s = shadow{}
	} else {
		s = &shadow{}
	}
	c.shadows, c.byID[id] = append(c.shadows, s), s
	return s
}
