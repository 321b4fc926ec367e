package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
)

// fontPoints is the height of a line of text.
const fontPoints = 14

// The theme's colours for text that should stand out, or stand back.
var (
	ColorAccent  = rgb(0xE8A657) // the light of a lantern
	ColorMuted   = rgb(0x938C86)
	ColorWarning = rgb(0xEBCB6B)
	ColorError   = rgb(0xF0796A)
)

func rgb(hex uint32) imgui.Vec4 { return rgba(hex, 1) }

func rgba(hex uint32, alpha float32) imgui.Vec4 {
	return imgui.Vec4{X: float32(hex>>16) / 255, Y: float32(hex>>8&0xFF) / 255, Z: float32(hex&0xFF) / 255, W: alpha}
}

// Points returns a length in whole pixels that looks the same on every display.
func Points(length float32) float32 {
	return float32(math.Round(float64(length * imgui.CurrentStyle().FontScaleDpi())))
}

// applyTheme sets the style afresh for a display with scale pixels to the point.
func applyTheme(scale float32) {
	style, fresh := imgui.CurrentStyle(), imgui.NewStyle()
	*style.CData = *fresh.CData // scaling rounds, so it cannot be undone
	fresh.Destroy()

	style.SetWindowPadding(imgui.Vec2{X: 8, Y: 8})
	style.SetFramePadding(imgui.Vec2{X: 6, Y: 4})
	style.SetItemSpacing(imgui.Vec2{X: 8, Y: 4})
	style.SetIndentSpacing(14)
	style.SetScrollbarSize(12)
	style.SetGrabMinSize(8)
	style.SetWindowRounding(6)
	style.SetPopupRounding(4)
	style.SetChildRounding(3)
	style.SetFrameRounding(3)
	style.SetGrabRounding(2)
	style.SetTabRounding(3)
	style.SetTabBarOverlineSize(2)
	style.SetSeparatorTextBorderSize(1)
	style.SetSeparatorTextPadding(imgui.Vec2{X: 0, Y: 3})
	style.ScaleAllSizes(scale)
	style.SetFontSizeBase(fontPoints)
	style.SetFontScaleDpi(scale)

	colors := style.Colors()
	for _, paint := range palette {
		for _, part := range paint.parts {
			colors[part] = paint.color
		}
	}
	style.SetColors(&colors)
}

// palette is dark stone from the deepest shade up, then the accent from the dullest.
var palette = []struct {
	color imgui.Vec4
	parts []imgui.Col
}{
	{rgb(0x171518), []imgui.Col{
		imgui.ColMenuBarBg, imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed,
		imgui.ColTab, imgui.ColTabDimmed, imgui.ColDockingEmptyBg,
	}},
	{rgb(0x1C1A1D), []imgui.Col{imgui.ColPopupBg}},
	{rgb(0x232124), []imgui.Col{imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected}},
	{rgb(0x322F32), []imgui.Col{imgui.ColFrameBg, imgui.ColTableHeaderBg, imgui.ColTableBorderLight}},
	{rgb(0x3E3A3C), []imgui.Col{
		imgui.ColFrameBgHovered, imgui.ColButton, imgui.ColTabHovered, imgui.ColBorder, imgui.ColSeparator,
		imgui.ColTableBorderStrong, imgui.ColResizeGrip,
	}},
	{rgb(0x504A4A), []imgui.Col{imgui.ColFrameBgActive, imgui.ColScrollbarGrab, imgui.ColTreeLines}},
	{rgb(0x6B6361), []imgui.Col{imgui.ColScrollbarGrabHovered, imgui.ColScrollbarGrabActive}},
	{ColorMuted, []imgui.Col{imgui.ColTextDisabled}},
	{rgb(0xEAE4DC), []imgui.Col{imgui.ColText, imgui.ColPlotLinesHovered, imgui.ColPlotHistogramHovered}},

	{rgb(0x4D3D30), []imgui.Col{imgui.ColHeader}},
	{rgb(0x624A34), []imgui.Col{imgui.ColHeaderHovered, imgui.ColButtonHovered, imgui.ColTabDimmedSelectedOverline}},
	{rgb(0x8A6238), []imgui.Col{
		imgui.ColHeaderActive, imgui.ColButtonActive, imgui.ColSeparatorHovered, imgui.ColResizeGripHovered, imgui.ColSliderGrab,
	}},
	{ColorAccent, []imgui.Col{
		imgui.ColCheckMark, imgui.ColSliderGrabActive, imgui.ColSeparatorActive, imgui.ColResizeGripActive,
		imgui.ColTabSelectedOverline, imgui.ColPlotLines, imgui.ColPlotHistogram, imgui.ColTextLink,
		imgui.ColDragDropTarget, imgui.ColNavCursor, imgui.ColInputTextCursor,
	}},
	{rgba(0xE8A657, 0.35), []imgui.Col{imgui.ColTextSelectedBg, imgui.ColDockingPreview}},

	{rgba(0x0C0A0E, 0.55), []imgui.Col{imgui.ColModalWindowDimBg, imgui.ColNavWindowingDimBg}},
	{rgba(0, 0), []imgui.Col{imgui.ColScrollbarBg}},
}
