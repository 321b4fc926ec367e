package main

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

// ShadowViews are the switches for seeing how shadows are made.
type ShadowViews struct {
	Map   bool // show one layer of the shadow map
	Layer int
	Tint  bool     // colour the scene by cascade
	Inset [2]int32 // pixels that panels cover at the right and the top
}

// shadowViews returns the views that a value of -view asks for.
func shadowViews(view string) ShadowViews {
	if layer, ok := strings.CutPrefix(view, "depth"); ok && layer != "" {
		return ShadowViews{Map: true, Layer: int(layer[0] - '0')}
	}
	return ShadowViews{Tint: view == "cascades"}
}

func shadowKeys(app *App, _ float32) {
	views := &app.ShadowViews
	if app.Input.Pressed(input.Key1) {
		views.Map = !views.Map
	}
	if app.Input.Pressed(input.Key2) {
		views.Map, views.Layer = true, (views.Layer+1)%app.Scene.Shadows.clamped().Cascades
	}
	if app.Input.Pressed(input.Key3) {
		views.Tint = !views.Tint
	}
}

// ShadowList is the part of the draw list that is about shadows.
type ShadowList struct {
	Settings ShadowSettings
	Views    ShadowViews
	Casters  [maxCascades][]Draw
	uniform  shadowUniform
}

// shadowUniform is the Shadows block of cascades.glsl.
type shadowUniform struct {
	Matrices     [maxCascades]mgl32.Mat4
	Ends, Texels mgl32.Vec4 // one for each cascade
	DepthPlane   mgl32.Vec4

	Count, Sun, FilterSize, Tint uint32
	NormalOffset, BlendFraction  float32
	_                            [2]uint32
}

var cascadeColors = [maxCascades]mgl32.Vec3{{1, 0.2, 0.2}, {0.2, 1, 0.2}, {0.2, 0.4, 1}, {1, 1, 0.2}}

// shadowSystem fits the cascades and finds what casts into each. It follows the
// systems that fill the rest of the draw list.
func shadowSystem(app *App, _ float32) {
	list, settings, camera := &app.DrawList.Shadows, app.Scene.Shadows.clamped(), &app.CullCamera
	list.Settings, list.Views, list.uniform = settings, app.ShadowViews, shadowUniform{}
	sun, direction, ok := app.DrawList.Lights.Sun()
	if !ok || offFlag["shadows"] {
		return
	}
	u := &list.uniform
	u.Count, u.Sun, u.FilterSize = uint32(settings.Cascades), sun, uint32(settings.FilterSize)
	u.NormalOffset, u.BlendFraction = settings.normalOffset(), blendFraction
	u.DepthPlane = camera.View().Row(2).Mul(-1) // the shader must measure depth just as the splits do
	if app.ShadowViews.Tint {
		u.Tint = 1
	}

	for i := range settings.Cascades {
		cascade := fitCascade(i, settings, camera, app.Aspect, direction)
		u.Matrices[i], u.Ends[i], u.Texels[i] = cascade.Matrix, cascade.End, cascade.Texel

		// Anything between here and the sun may cast, however far off or out of sight.
		volume := geom.FrustumOf(cascade.Matrix).WithoutNear()
		if !offFlag["frustum"] {
			app.DrawList.Cull.Volumes[i] = Volume{volume, cascade.casterPlanes(*camera, app.Aspect, direction, settings)}
		}
		list.Casters[i] = list.Casters[i][:0]
		for b, batch := range app.Objects.List {
			if draw, visible := batch.Draw(b, &volume); visible && batch.CastsShadow {
				list.Casters[i] = append(list.Casters[i], draw)
			}
		}
		if app.Overlays.Freeze {
			app.DrawList.Lines.Frustum(cascade.Cube, cascadeColors[i])
		}
	}
}
