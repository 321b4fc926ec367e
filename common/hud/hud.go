// Package hud draws text and sprites over the finished picture, without ImGui.
//
// It keeps nothing from frame to frame: a system of the phase Input, Update or
// BeforeDraw says what to show in each frame, and later things lie on top.
// Lengths are in points, which look the same on every display. Colours are linear.
package hud

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/resource"
)

// Label is a line of text on a dark panel. The font has Latin, Greek and Cyrillic letters.
type Label struct {
	Text   string
	Anchor mgl32.Vec2 // from (0, 0), the top left of the picture, to (1, 1); the label stays inside it
	Size   float32    // the height of the font; 0 is 20 points. Text that is too wide is made smaller
	Color  mgl32.Vec4 // zero is white
}

// Sprite is a picture, or a plain rectangle.
type Sprite struct {
	File   string     // the path of a picture, or "" for plain white
	Anchor mgl32.Vec2 // as for a Label
	Size   mgl32.Vec2
	Radius float32    // of its corners
	Color  mgl32.Vec4 // multiplies the picture; zero is white
}

// HUD is the head-up display of a scene. engine.Find returns a pointer to it.
type HUD struct {
	scene    *engine.Scene
	items    []item
	textures map[string]*resource.Handle[engine.TextureKey, *gpu.Image]
}

// item is a sprite, or a label if it has text.
type item struct {
	Sprite
	text string
}

// Feature returns the head-up display. It draws nothing under -ui=false.
func Feature() engine.Feature {
	return engine.Feature{Name: "hud", Install: func(s *engine.Scene) error {
		h := &HUD{scene: s, textures: map[string]*resource.Handle[engine.TextureKey, *gpu.Image]{}}
		engine.Provide(s, h)
		s.AddSystem(engine.BeforeInput, func(float32) { h.items = h.items[:0] })
		if !s.Engine.NoUI {
			h.texture("") // so that a headless run has it in its first frame
			s.OnView(func(v *render.View) {
				if !v.Secondary {
					addPass(v, h)
				}
			})
		}
		return nil
	}}
}

// Label shows text in this frame. New text is rasterised once, and then costs no allocation.
func (h *HUD) Label(l Label) {
	if l.Text != "" {
		h.items = append(h.items, item{Sprite{Anchor: l.Anchor, Size: mgl32.Vec2{0, cmp.Or(l.Size, 20)}, Color: l.Color}, l.Text})
	}
}

// Sprite shows a picture in this frame, once its file is loaded. The file stays loaded until the scene closes.
func (h *HUD) Sprite(s Sprite) { h.items = append(h.items, item{Sprite: s}) }

// Crosshair shows a dot in the middle of the picture in this frame.
func (h *HUD) Crosshair() {
	middle := mgl32.Vec2{0.5, 0.5}
	h.Sprite(Sprite{Anchor: middle, Size: mgl32.Vec2{10, 10}, Radius: 5, Color: mgl32.Vec4{0, 0, 0, panelAlpha}})
	h.Sprite(Sprite{Anchor: middle, Size: mgl32.Vec2{6, 6}, Radius: 3})
}

// texture returns the picture at a path, or nil until it is loaded.
func (h *HUD) texture(path string) *gpu.Image {
	handle := h.textures[path]
	if handle == nil {
		assets := h.scene.Assets
		handle = assets.Textures.Acquire(engine.TextureKey{Ref: asset.Ref{File: assets.Library.Resolve(cmp.Or(path, engine.WhiteFile))}, Space: gpu.SRGB})
		h.textures[path] = handle
		h.scene.OnClose(handle.Release)
	}
	return handle.Value
}
