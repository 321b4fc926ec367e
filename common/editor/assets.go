package editor

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit/materialfile"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/ui"
)

const (
	assetPayload    = "asset"
	tilePoints      = 76 // the width of a tile
	thumbnailPoints = 40
)

// kindTitle names a kind of asset in the panel's filter.
func kindTitle(kind asset.Kind) string {
	switch kind {
	case asset.Unknown:
		return "All"
	case asset.PictureFile:
		return "Textures"
	}
	return title(string(kind)) + "s"
}

// standsAlone reports whether a kind of asset becomes an entity, rather than going onto one.
func standsAlone(kind asset.Kind) bool {
	return kind != asset.Unknown && kind != asset.PictureFile && kind != asset.ShaderFile && kind != asset.MaterialFile && kind != asset.SceneFile
}

func (e *Editor) buildAssets() {
	s, items := &e.shelf, e.listAssets()
	if toggle("Import...", false, "Bring in a model, a picture or a shader (Ctrl+I). Dropping it on the window works too") {
		e.chooseImport()
	}
	imgui.SameLine()
	if toggle("New material...", false, "Make a material file, and edit it") {
		e.newMaterial("new", materialfile.Default(), func(file asset.ID) {
			s.search, s.only, s.rewind = "", asset.Unknown, true
			e.editMaterial(file)
		})
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(ui.Points(86))
	if imgui.BeginCombo("##kind", kindTitle(s.only)) {
		for _, kind := range append([]asset.Kind{asset.Unknown}, e.library.Kinds()...) {
			if Item(kindTitle(kind)) {
				s.only = kind
			}
		}
		imgui.EndCombo()
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(ui.Points(96))
	imgui.InputTextWithHint("##search", "Search", &s.search, imgui.InputTextFlagsEscapeClearsAll, nil)
	uiprobe.Item("assets/search")
	imgui.SameLine()
	if progress := e.library.Progress(); progress.Total > 0 && !e.Host.Headless() {
		imgui.ProgressBarV(progress.Fraction, imgui.Vec2{X: -1}, ui.Label("Importing "+progress.Name))
	} else {
		requests, loads, saved := e.Assets.Totals()
		totals := fmt.Sprintf("%d requests, %d loads, %.1f MiB saved", requests, loads, float64(saved-min(saved, s.falseSaving))/(1<<20))
		short, _ := shorten(totals, imgui.ContentRegionAvail().X)
		ui.TextDisabled(short)
		ui.Tooltip(totals)
	}

	var shown []shelfItem
	search := strings.ToLower(s.search)
	for _, item := range items {
		if (s.only == asset.Unknown || item.kind == s.only) && matches(item.name, search) {
			shown = append(shown, item)
		}
	}
	imgui.BeginChildStr("tiles")
	defer imgui.EndChild()
	if s.rewind {
		imgui.SetScrollYFloat(0)
		s.rewind = false
	}
	room, corner := imgui.ContentRegionAvail().X, imgui.CursorPosX()
	columns := max(int(room/ui.Points(tilePoints)), 1)
	size := imgui.Vec2{X: float32(int(room) / columns), Y: ui.Points(thumbnailPoints+6) + imgui.TextLineHeight()}
	clipped((len(shown)+columns-1)/columns, size.Y+ui.Points(2), func(row int) {
		y := imgui.CursorPosY()
		for i, item := range shown[row*columns : min((row+1)*columns, len(shown))] {
			imgui.SetCursorPos(imgui.Vec2{X: corner + float32(i)*size.X, Y: y})
			e.buildTile(item, size)
		}
	})
}

func (e *Editor) buildTile(item shelfItem, size imgui.Vec2) {
	corner, list, side := imgui.CursorScreenPos(), imgui.WindowDrawList(), ui.Points(thumbnailPoints)
	imgui.InvisibleButton(strconv.Itoa(int(item.File))+item.Key, size)
	if !imgui.IsItemVisible() {
		return
	}
	if uiprobe.Wanted() {
		uiprobe.Item("asset/" + item.name)
	}
	if imgui.IsItemHovered() {
		list.AddRectFilledV(corner, corner.Add(size), imgui.ColorU32Col(imgui.ColHeader), ui.Points(3), 0)
		if imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
			e.useAsset(item.Ref, e.Document.Selected())
		}
		ui.Tooltip(e.describe(item))
	}
	if item.kind != asset.SceneFile && imgui.BeginDragDropSource() {
		e.draggedAsset = item.Ref
		imgui.SetDragDropPayload(assetPayload, 0, 0)
		ui.Text(item.name)
		imgui.EndDragDropSource()
	}
	if item.kind == asset.PrefabFile {
		e.prefabTileMenu(item.Ref)
	}

	low := corner.Add(imgui.Vec2{X: float32(int(size.X-side) / 2), Y: ui.Points(3)})
	high, muted := low.Add(imgui.Vec2{X: side, Y: side}), imgui.ColorU32Vec4(ui.ColorMuted)
	list.AddRectFilledV(low, high, imgui.ColorU32Col(imgui.ColFrameBg), ui.Points(3), 0)
	switch middle := low.Add(high).Div(2); item.kind {
	case asset.PictureFile:
		imgui.SetCursorScreenPos(low)
		e.Layer.Image(e.thumbnail(item.Ref), high.Sub(low))
	case asset.ShaderFile:
		list.AddTextVec2(middle.Sub(imgui.CalcTextSize("GLSL").Div(2)), muted, "GLSL")
	case asset.MaterialFile:
		e.drawSwatch(item.File, low, high)
	case asset.PrefabFile:
		PrefabIcon.draw(list, middle, 0.34*side, imgui.ColorU32Vec4(ui.ColorAccent))
	case asset.SceneFile:
		SceneIcon.draw(list, middle, 0.34*side, muted)
	default:
		e.assetIcons[item.kind].draw(list, middle, 0.3*side, muted) // a cube, unless a feature has chosen another
	}
	if item.users > 0 {
		count := strconv.Itoa(item.users)
		padding := imgui.Vec2{X: ui.Points(3)}
		at := high.Sub(imgui.CalcTextSize(count)).Add(padding)
		list.AddRectFilledV(at.Sub(padding), high.Add(padding.Mul(2)), imgui.ColorU32Col(imgui.ColHeader), ui.Points(4), 0)
		list.AddTextVec2(at, imgui.ColorU32Vec4(ui.ColorAccent), count)
	}
	name, width := shorten(item.name, size.X-ui.Points(4))
	list.AddTextVec2(imgui.Vec2{X: corner.X + (size.X-width)/2, Y: high.Y + ui.Points(2)}, imgui.ColorU32Col(imgui.ColText), name)
}

// drawSwatch draws a ball of a material's colour, in front of its colour map if it has one.
func (e *Editor) drawSwatch(file asset.ID, low, high imgui.Vec2) {
	list, color, center, radius := imgui.WindowDrawList(), ui.ColorMuted, low.Add(high).Div(2), 0.38*(high.X-low.X)
	if m, _ := e.materialOf(file); m != nil {
		if m.Maps.Color.File != 0 {
			imgui.SetCursorScreenPos(low)
			e.Layer.Image(e.thumbnail(m.Maps.Color), high.Sub(low))
			radius *= 0.6
		}
		color = imgui.Vec4{X: picture.ToSRGB(m.Color[0]), Y: picture.ToSRGB(m.Color[1]), Z: picture.ToSRGB(m.Color[2]), W: 1}
	}
	list.AddCircleFilled(center, radius, imgui.ColorU32Vec4(imgui.Vec4{X: 0.6 * color.X, Y: 0.6 * color.Y, Z: 0.6 * color.Z, W: 1}))
	towardsLight := imgui.Vec2{X: -radius, Y: -radius}
	list.AddCircleFilled(center.Add(towardsLight.Mul(0.1)), 0.85*radius, imgui.ColorU32Vec4(color))
	list.AddCircleFilled(center.Add(towardsLight.Mul(0.35)), 0.16*radius, imgui.ColorU32Vec4(imgui.Vec4{X: 1, Y: 1, Z: 1, W: 0.8}))
}

// shorten cuts a file's name to fit a width, and returns the width that it takes.
func shorten(name string, room float32) (string, float32) {
	name = name[strings.LastIndexByte(name, '/')+1:]
	for letters := []rune(name); ; letters = letters[:len(letters)-1] {
		if width := imgui.CalcTextSize(name).X; width <= room || len(letters) == 0 {
			return name, width
		}
		name = string(letters[:len(letters)-1]) + "…"
	}
}

func (e *Editor) describe(item shelfItem) string {
	if item.kind == asset.SceneFile {
		return e.library.Path(item.File) + "\nDouble-click to open it."
	}
	if item.kind == asset.MaterialFile {
		return e.library.Path(item.File) + "\nDrag it onto an object, or double-click to edit it."
	}
	if item.kind == asset.PrefabFile {
		return e.library.Path(item.File) + "\nDrag it into the scene, or right-click to edit it."
	}
	if item.kind != asset.ModelFile && standsAlone(item.kind) {
		return e.library.Path(item.File) + "\nDrag it into the scene."
	}
	users, use := "materials", "Drag it onto an object."
	if item.kind == asset.ModelFile {
		users, use = "objects", "Drag it into the scene."
	}
	return fmt.Sprintf("%s %s\nUsed by %s: %d\n%s", e.library.Path(item.File), item.Key, users, item.users, use)
}

// useAsset opens a scene or a material, puts a model in view, or puts a picture or shader on every mesh under an entity.
func (e *Editor) useAsset(what asset.Ref, on entity.ID) {
	if e.library.Kind(what.File) == asset.SceneFile {
		e.afterAsking(func() { report(e.open(e.library.Path(what.File))) })
		return
	}
	if e.library.Kind(what.File) == asset.MaterialFile {
		e.editMaterial(what.File)
		return
	}
	if on == entity.None || what.Key == "" && standsAlone(e.library.Kind(what.File)) {
		e.place(what, entity.None, e.Spot())
		return
	}
	e.Document.Begin("Change material")
	defer e.Document.End()
	for id := range e.world.Subtree(on) {
		if box, ok := e.Bounds(id); ok {
			e.place(what, id, box.Center())
		}
	}
}
