package editor

import (
	"reflect"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit/materialfile"
	"github.com/cairn/cairn/common/ui"
)

const (
	materialPanel = "Material"
	previewPoints = 104
)

func (e *Editor) attachMaterials() {
	e.materials = materials{histories: map[asset.ID]*materialHistory{}, focusedAt: -1}
	e.offerDrafts(asset.MaterialFile)
	e.Layer.Attach(ui.Panel{Name: materialPanel, Dock: ui.Right, Hidden: true, Build: e.buildMaterial})
}

func (e *Editor) buildMaterial() {
	m := &e.materials
	if imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows) {
		m.focusedAt = e.shelf.frame
	}
	e.followSelection()
	if ref := (asset.Ref{File: m.file}); e.chooseAsset("File", &ref, materialFiles, "") {
		m.file = ref.File
	}
	if m.file == 0 {
		if button("New material...") {
			e.newMaterial("new", materialfile.Default(), e.editMaterial)
		}
		hint("Or double-click a material in Assets to edit it.")
		return
	}
	before, err := e.materialOf(m.file)
	switch {
	case err != nil:
		hint(err.Error())
		return
	case before == nil:
		hint(e.library.Name(m.file) + " is not loaded. The log may say why.")
		return
	}
	if m.preview != nil {
		e.Layer.Image(m.preview(m.file), imgui.Vec2{X: ui.Points(previewPoints), Y: ui.Points(previewPoints)})
		imgui.SameLine()
	}
	e.materialButtons(before)

	imgui.BeginChildStr("values")
	imgui.BeginDisabledV(e.isBuiltin(m.file)) // Save as makes a copy that can be edited.
	after := before.Values
	e.inspectMaterial(&after)
	imgui.EndDisabled()
	imgui.EndChild()
	if after != before.Values {
		m.history().record(before.Values)
		e.setMaterial(m.file, before, after)
		if !imgui.IsAnyItemActive() && !anyPopup() { // After a drop from Assets, Ctrl+Z must come here.
			imgui.SetWindowFocus()
		}
	}
	if h := m.history(); h.widget != imgui.InternalActiveID() {
		h.widget = 0
	}
}

// materialButtons shows a column of buttons beside the preview.
func (e *Editor) materialButtons(now *materialfile.File) {
	file, h := e.materials.file, e.materials.history()
	d := e.draftOf(file)
	pressed := func(label string, enabled bool) bool {
		imgui.BeginDisabledV(!enabled)
		defer imgui.EndDisabled()
		return button(label)
	}
	imgui.BeginGroup()
	defer imgui.EndGroup()
	if pressed("Save", d != nil) {
		e.saveDraft(d)
	}
	if imgui.SameLine(); pressed("Revert", d != nil) {
		h.record(now.Values)
		e.revert(file)
	}
	if pressed("Save as...", true) {
		e.saveMaterialAs(file, now)
	}
	if pressed("Undo", len(h.undo) > 0) {
		e.stepMaterial(false)
	}
	if imgui.SameLine(); pressed("Redo", len(h.redo) > 0) {
		e.stepMaterial(true)
	}
	if button("Inspector") { // In a small window, its tab is scrolled out of sight.
		e.raise("Inspector")
	}
}

func (e *Editor) inspectMaterial(v *materialfile.Values) {
	const brightest = 10000
	section := func(label string, flags imgui.TreeNodeFlags) bool {
		defer markField(label)
		return imgui.CollapsingHeaderTreeNodeFlagsV(label, flags)
	}
	swatch("Colour", &v.Color)
	e.chooseAsset("Colour map", &v.Maps.Color, "picture", "None")
	Vector("Tiling", v.Maps.Tiling[:], 0.02)
	slider("Metal", &v.Metal)
	slider("Roughness", &v.Roughness)
	slider("Opacity", &v.Opacity)
	if swatch("Emission", &v.Emission); v.Emission != (mgl32.Vec3{}) {
		Number("Strength", &v.EmissionStrength, 0, brightest)
	}
	if section("More maps", imgui.TreeNodeFlagsDefaultOpen) {
		e.inspectMaps(v)
	}
	if section("Drawing", 0) {
		if inspectChoice("Alpha", reflect.ValueOf(&v.Alpha).Elem(), "auto,opaque,mask,blend"); v.Alpha == "mask" {
			slider("Cutoff", &v.Cutoff)
		}
		Check("Two-sided", &v.TwoSided)
		Check("Unlit", &v.Unlit)
		shader := asset.Ref{File: v.Shader}
		e.chooseAsset("Shader", &shader, "shader", "Standard")
		v.Shader = shader.File
	}
	if section("Layers", 0) {
		hint("Programs before step 16 do not shade these.")
		e.inspectFields(reflect.ValueOf(&v.Layers).Elem())
	}
}

// inspectMaps also raises the factors that would multiply a new map away.
func (e *Editor) inspectMaps(v *materialfile.Values) {
	m := &v.Maps
	added := func(label string, picture *asset.Ref) bool {
		had := picture.File != 0
		return e.chooseAsset(label, picture, "picture", "None") && !had
	}
	if added("Normal map", &m.Normal); m.Normal.File != 0 {
		Number("Bumps", &m.NormalStrength, -10, 10)
	}
	if added("Metal, rough", &m.MetalRoughness) {
		v.Metal, v.Roughness = 1, 1
	}
	if added("Emission map", &m.Emission) && v.Emission == (mgl32.Vec3{}) {
		v.Emission = mgl32.Vec3{1, 1, 1}
	}
	if added("Occlusion map", &m.Occlusion); m.Occlusion.File != 0 {
		slider("Occlusion", &m.OcclusionStrength)
		Check("Second UVs", &m.OcclusionUV2)
	}
	Vector("Offset", m.Offset[:], 0.005)
	Number("Rotation", &m.Rotation, -360, 360)
	inspectChoice("Wrap", reflect.ValueOf(&m.Wrap).Elem(), "repeat,mirror,clamp")
	Check("Pixelated", &m.Pixelated)
}

// slider edits a number from 0 to 1.
func slider(label string, value *float32) {
	edited := *value
	if imgui.SliderFloatV(Row(label), &edited, 0, 1, "%.2f", imgui.SliderFlagsAlwaysClamp) && finite(edited) {
		*value = edited
	}
	markField(label)
}

// swatch edits a colour that is no brighter than white.
func swatch(label string, color *mgl32.Vec3) {
	if Color(label, color) {
		*color = mgl32.Vec3{min(color[0], 1), min(color[1], 1), min(color[2], 1)}
	}
}
