package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// ImGui hands most text to printf, where a % crashes, and cuts a label short at
// ##. The functions in this file show any text as it is.

// tooltipLines is the width at which a tooltip wraps, in heights of a line.
const tooltipLines = 32

// Text shows text.
func Text(text string) { imgui.TextUnformatted(text) }

// TextColored shows text in a colour.
func TextColored(color imgui.Vec4, text string) {
	imgui.PushStyleColorVec4(imgui.ColText, color)
	Text(text)
	imgui.PopStyleColor()
}

// TextDisabled shows text of less importance.
func TextDisabled(text string) { TextColored(ColorMuted, text) }

// TextWrapped shows text, broken into lines at the edge of the window.
func TextWrapped(text string) {
	imgui.PushTextWrapPos()
	Text(text)
	imgui.PopTextWrapPos()
}

// Tooltip shows text by the cursor when it rests on the last item.
func Tooltip(text string) {
	if imgui.BeginItemTooltip() {
		imgui.PushTextWrapPosV(imgui.FontSize() * tooltipLines)
		Text(text)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
}

// Selectable is a row that shows label and is known to ImGui by id, so labels
// may be alike. It reports whether it was clicked.
func Selectable(id, label string, selected bool, flags imgui.SelectableFlags) bool {
	at := imgui.CursorScreenPos()
	line := imgui.InternalCurrentWindowRead().DC()
	at.Y += line.CurrLineTextBaseOffset()
	list := imgui.WindowDrawList()
	width := imgui.CalcTextSizeV(label, false, -1).X // a popup grows to fit it
	imgui.PushIDStr(id)
	clicked := imgui.SelectableBoolV("##row", selected, flags|imgui.SelectableFlags(imgui.SelectableFlagsSpanAvailWidth), imgui.Vec2{X: width, Y: imgui.FontSize()})
	imgui.PopID()
	if imgui.IsItemVisible() {
		list.AddTextVec2(at, imgui.ColorU32Col(imgui.ColText), label)
	}
	return clicked
}

// TreeNode is a row of a tree that shows label and is known to ImGui by id. It
// reports whether it is open; call [imgui.TreePop] then, unless flags say otherwise.
func TreeNode(id, label string, flags imgui.TreeNodeFlags) bool {
	return imgui.TreeNodeExStrStr(id, flags, strings.ReplaceAll(label, "%", "%%")) //nolint:forbidigo // escaped
}

// Label makes text safe as the label of any other widget, by parting each ## with a
// character of no width. The text is then the widget's id too: push an id if two may be alike.
func Label(text string) string {
	for strings.Contains(text, "##") {
		text = strings.ReplaceAll(text, "##", "#"+string(unseen)+"#")
	}
	return text
}

// unseen is a carriage return, since ImGui skips those in any font.
const unseen = '\r'
