package ui

import "github.com/AllenDang/cimgui-go/imgui"

// HUD is what a game writes over the scene. It takes no input, and what is empty is not drawn.
type HUD struct {
	Score     string // at the top
	Banner    string // large, above the middle
	Hint      string // at the bottom
	Crosshair bool   // in the middle of the picture
	Always    bool   // it is drawn while the layer is hidden too
}

// The heights of the HUD's text, in points.
const scorePoints, bannerPoints, hintPoints = 22, 44, 17

// SetHUD sets what Build draws behind the panels, from now on.
func (l *Layer) SetHUD(hud HUD) { l.hud = hud }

// buildHUDAlone is the whole ImGui frame of a hidden layer, which hears no input.
func (l *Layer) buildHUDAlone() {
	l.newFrame(false)
	l.hud.draw(imgui.Vec2{}, l.io.DisplaySize())
	imgui.Render()
	l.built = true
}

func (h *HUD) draw(corner, size imgui.Vec2) {
	if *h == (HUD{}) {
		return
	}
	const white, shade = 0xFFFFFFFF, 0x90000000 // as ImGui packs them, alpha first
	list, margin := imgui.BackgroundDrawList(), Points(10)
	line := func(text string, points, down float32, color uint32) {
		if text == "" {
			return
		}
		imgui.PushFont(imgui.CurrentFont(), points)
		if room, width := size.X-4*margin, imgui.CalcTextSize(text).X; width > room {
			imgui.PopFont()
			imgui.PushFont(imgui.CurrentFont(), max(points*room/width, 1))
		}
		defer imgui.PopFont()
		extent, padding := imgui.CalcTextSize(text), imgui.Vec2{X: margin, Y: margin / 2}
		at := corner.Add(imgui.Vec2{X: (size.X - extent.X) / 2, Y: down * (size.Y - extent.Y)})
		list.AddRectFilledV(at.Sub(padding), at.Add(extent).Add(padding), shade, margin, 0)
		list.AddTextVec2(at, color, text)
	}
	bottom := float32(0.96)
	if !h.Always { // clear of the editor's own bars
		bottom = 0.86
	}
	line(h.Score, scorePoints, 0.04, white)
	line(h.Banner, bannerPoints, 0.24, imgui.ColorU32Vec4(ColorAccent))
	line(h.Hint, hintPoints, bottom, white)
	if h.Crosshair {
		middle := imgui.CurrentIO().DisplaySize().Div(2)
		list.AddCircleV(middle, Points(7), shade, 0, Points(4))
		list.AddCircleV(middle, Points(7), white, 0, Points(2))
	}
}
