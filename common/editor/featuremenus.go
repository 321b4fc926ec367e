package editor

import (
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

// addMenu returns the function that builds the Add menu, each frame that it is open.
func (f *feature) addMenu() func() {
	e, s := f.editor, f.scene
	kinds, position, color := &s.Kinds, mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}
	lift := mgl32.Vec3{0, 0.5, 0} // from the foot of a cube to its centre
	return func() {
		if imgui.IsWindowAppearing() {
			position = e.Spot().Add(lift)
		}
		Vector("Position", position[:], 0.01)
		Color("Colour", &color)
		imgui.Separator()
		add := func(name string, at geom.Transform, values ...edit.Value) {
			if Item(name) {
				s.Document.Create(entity.None, s.Document.UniqueName(name), at, values...) // queued, as every spawn is
			}
		}
		cube, sun, bulb, spot := kinds.MeshRenderer.Initial(), kinds.Directional.Initial(), kinds.Point.Initial(), kinds.Spot.Initial()
		cube.Tint, sun.Color, bulb.Color, spot.Color = color.Vec4(1), color, color, color
		sun.Ambient = 0.15 // Without bounced light, its shadows would be black.
		here, ball, sphere := geom.At(position), geom.At(position), cube
		ball.Scale, sphere.Mesh = ball.Scale.Mul(0.5), asset.Ref{File: s.Assets.Library.Resolve(engine.SphereFile), Key: "orb/plain"}
		down := geom.Facing(position, mgl32.Vec3{0, -1, -0.5})

		add("Cube", here, shapeComponents(s, "box", cube)...)
		add("Sphere", ball, shapeComponents(s, "sphere", sphere)...)
		if imgui.BeginMenu("Model") {
			if file, chosen := e.ModelItems(); chosen {
				s.Place(asset.Ref{File: file}, entity.None, position.Sub(lift))
			}
			imgui.EndMenu()
		}
		if prefab, chosen := e.prefabMenu(); chosen {
			e.place(prefab, entity.None, position.Sub(lift))
		}
		add("Point light", here, kinds.Point.With(bulb))
		add("Spot light", down, kinds.Spot.With(spot))
		add("Directional light", down, kinds.Directional.With(sun))
		add("Camera", geom.Facing(position, f.window.Camera.Forward()), kinds.Lens.With(kinds.Lens.Initial()))
		for _, kind := range s.Document.Kinds() {
			if name := s.Info(kind).MenuItem; name != "" {
				add(name, here, append([]edit.Value{kind.New()}, s.Info(kind).MenuWith...)...)
			}
		}
		add("Empty", here)
	}
}

// shapeComponents returns the components of a new cube or sphere: its mesh, and whatever the features add, such as a collider.
func shapeComponents(s *engine.Scene, shape string, mesh engine.MeshRendererData) []edit.Value {
	values := []edit.Value{s.Kinds.MeshRenderer.With(mesh)}
	for _, kind := range s.Document.Kinds() {
		if forShape := s.Info(kind).ForShape; forShape != nil {
			values = append(values, forShape(shape))
		}
	}
	return values
}

func (f *feature) cullingMenu(v *render.View) {
	s := f.scene
	imgui.MenuItemBoolPtr("Show boxes", "", &s.Overlays.Boxes)
	imgui.MenuItemBoolPtr("Show batches", "", &s.Overlays.Batches)
	imgui.MenuItemBoolPtr("Show the octree", "", &s.Overlays.Octree)
	imgui.MenuItemBoolPtr("Show cameras' frustums", "", &s.Overlays.Frustums)
	imgui.MenuItemBoolPtr("Freeze the culling camera", "5", &s.Debug.FreezeCulling)
	imgui.SeparatorText("Techniques")
	for _, name := range []string{"frustum", "occlusion", "clusters", "shadowcache"} {
		imgui.MenuItemBoolPtr(name, "", s.Switch(name))
	}
	imgui.SeparatorText("Visible instances")
	for _, view := range v.CullViews() {
		imgui.MenuItemBoolV(view.Name, strconv.Itoa(view.Visible), false, false)
	}
}

func inspectLightColor(s *render.LightColor) bool {
	return Any(
		Color("Colour", &s.Color),
		Number("Intensity", &s.Intensity, 0, 1000),
		Number("Ambient", &s.Ambient, 0, 1),
		Number("Diffuse", &s.Diffuse, 0, 1),
		Number("Specular", &s.Specular, 0, 1))
}

func inspectFalloff(f *render.Falloff) bool {
	return Any(
		Number("Range", &f.Range, 0.01, 10000),
		Number("Constant", &f.Constant, 0.01, 10), // the shader divides by their sum
		Number("Linear", &f.Linear, 0, 10),
		Number("Quadratic", &f.Quadratic, 0, 10))
}

func inspectSpot(s *render.SpotLight) bool {
	casts := !s.NoShadow
	changed := Any(inspectLightColor(&s.LightColor), inspectFalloff(&s.Falloff),
		Number("Inner cone", &s.InnerCone, 0, s.OuterCone),
		Number("Outer cone", &s.OuterCone, max(s.InnerCone, 0.1), 89),
		Check("Casts shadow", &casts))
	s.NoShadow = !casts
	return changed
}
