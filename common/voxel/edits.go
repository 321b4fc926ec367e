package voxel

import (
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/notice"
)

// Settings are all that a scene need save of its landscape. The zero value is none.
type Settings struct {
	Enabled bool
	Seed    int
	Wild    bool   // there is no level clearing at the origin, and no path from it
	Edits   []Edit // of two for one block, the later counts
}

// Edit is a block that is not what the seed makes it.
type Edit struct {
	At    Position
	Block string // its name; "air" is a hole
}

// Swap returns a function that makes an edit, and with each further call undoes or
// redoes it. Those calls must find the settings as the last one left them.
func (s *Settings) Swap(edit Edit) func() {
	i := len(s.Edits) - 1
	for i >= 0 && s.Edits[i].At != edit.At {
		i--
	}
	if i >= 0 {
		return func() { s.Edits[i], edit = edit, s.Edits[i] }
	}
	before := len(s.Edits)
	return func() {
		if len(s.Edits) == before {
			s.Edits = append(s.Edits, edit)
		} else {
			s.Edits = s.Edits[:before]
		}
	}
}

// resolve sorts edits by tile, and looks up their names. It warns, once, of each that it cannot show.
func (w *World) resolve(edits []Edit) map[tile][]placed {
	warn := func(text string) {
		if !w.warned[text] {
			w.warned[text] = true
			notice.Warn(text)
		}
	}
	tiles := map[tile][]placed{}
	for _, edit := range edits {
		id, at := w.blocks.ID(edit.Block), tile{floorDiv(edit.At[0], Size), floorDiv(edit.At[2], Size)}
		if id == block.Unknown {
			warn(fmt.Sprintf("no script defines the block %q: it is shown as a checker, and saved as it is", edit.Block))
		}
		if edit.At.Editable() {
			tiles[at] = append(tiles[at], placed{edit.At, id})
		} else {
			warn("some edits lie outside the world: they are not shown, and are saved as they are")
		}
	}
	return tiles
}

// follow makes a new source if the settings have changed, and outdates what that affects.
func (w *World) follow(s *Settings) {
	old, same := w.settings.Edits, 0
	if w.source == nil || s.Seed != w.settings.Seed || s.Wild != w.settings.Wild || w.source.blocks != w.blocks {
		w.tree.clear() // its words may hold ids that now mean other blocks
		w.source = &source{blocks: w.blocks, terrain: newTerrain(s.Seed, s.Wild, w.blocks)}
		old = nil
	} else if slices.Equal(old, s.Edits) {
		return
	}
	for ; same < min(len(old), len(s.Edits)); same++ {
		if old[same] != s.Edits[same] {
			w.tree.outdate(old[same].At)
			w.tree.outdate(s.Edits[same].At)
		}
	}
	for _, edit := range slices.Concat(old[same:], s.Edits[same:]) {
		w.tree.outdate(edit.At)
	}
	w.source = &source{blocks: w.blocks, terrain: w.source.terrain, edits: w.resolve(s.Edits)}
	w.settings.Seed, w.settings.Wild, w.replan = s.Seed, s.Wild, true
	w.settings.Edits = append(w.settings.Edits[:0], s.Edits...)
}
