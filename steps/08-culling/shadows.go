package main

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
)

// ShadowViews holds the switches for the debug views of shadows.
type ShadowViews struct {
	Map   bool // Map shows one layer of the shadow map.
	Layer int
	Tint  bool     // Tint colours the scene by cascade.
	Inset [2]int32 // Inset is how many pixels the panels cover at the right and the top.
}

// shadowViews returns the views that a value of -view asks for.
func shadowViews(view string) ShadowViews {
	if layer, ok := strings.CutPrefix(view, "depth"); ok && layer != "" {
		return ShadowViews{Map: true, Layer: int(layer[0] - '0')}
	}
	return ShadowViews{Tint: view == "cascades"}
}

// shadowKeys handles three keys: 1 shows the shadow map, 2 shows its next layer, and 3 tints the cascades.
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

// ShadowList is the shadow data of the draw list.
type ShadowList struct {
	Settings ShadowSettings
	Views    ShadowViews
	Casters  [maxCascades][]Draw
	uniform  shadowUniform
}

// shadowUniform is the Shadows block of cascades.glsl.
type shadowUniform struct {
	Matrices     [maxCascades]mgl32.Mat4
	Ends, Texels mgl32.Vec4 // Each vector has one component for each cascade.
	DepthPlane   mgl32.Vec4

	Count, Sun, FilterSize, Tint uint32
	NormalOffset, BlendFraction  float32
	_                            [2]uint32
}

var cascadeColors = [maxCascades]mgl32.Vec3{{1, 0.2, 0.2}, {0.2, 1, 0.2}, {0.2, 0.4, 1}, {1, 1, 0.2}}

// shadowSystem fits the cascades and finds the shadow casters of each.
// It must run after the systems that fill the rest of the draw list.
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
	u.DepthPlane = camera.View().Row(2).Mul(-1) // The shader must measure depth in the same way as the splits.
	if app.ShadowViews.Tint {
		u.Tint = 1
	}

	for i := range settings.Cascades {
		cascade := fitCascade(i, settings, camera, app.Aspect, direction)
		u.Matrices[i], u.Ends[i], u.Texels[i] = cascade.Matrix, cascade.End, cascade.Texel

		// Drop the near plane: any object between the cascade and the sun may cast a shadow into it.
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
