package main

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/editor"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/model"
)

var defaultBackdrop = Backdrop{Sky: demo.Sky(), ShowSky: true, ClearColor: mgl32.Vec3{0.01, 0.015, 0.04}}

// load fills the scene with what the flags ask for.
func load(h *host.Host, app *App) (err error) {
	area := courtyard.Court()
	switch {
	case *demoFlag != "" && *sceneFlag != "":
		return errors.New("-demo and -scene each fill the scene: give one")
	case *demoFlag != "":
		area = LoadDemo(app, *demoFlag, *countFlag)
		err = finishLoading(app)
	case *countFlag != 0:
		return errors.New("-count needs a -demo to count for")
	case *sceneFlag == "":
		LoadWorld(&app.Scene, app.Assets, h.Exhibit)
		err = finishLoading(app)
	default:
		err = app.Document.Open(*sceneFlag)
		app.Document.Update()
	}
	scatterLights(&app.Scene, *lightsFlag, area)
	if err == nil {
		err = LoadExhibit(&app.Scene, app.Assets, h.Exhibit, *shaderFlag)
	}
	if err == nil && h.Headless() { // With a window, the user's files load in the background instead.
		err = finishLoading(app)
	}
	if err != nil {
		return err
	}
	camera := &app.Camera
	pose := h.StartPose(host.Pose{Position: camera.Position, Yaw: camera.Yaw, Pitch: camera.Pitch})
	camera.Position, camera.Yaw, camera.Pitch = pose.Position, pose.Yaw, pose.Pitch
	return editor.SelectNamed(app.Document, *selectFlag)
}

// LoadWorld sets up the courtyard.
func LoadWorld(scene *Scene, assets *Assets, exhibit host.Exhibit) {
	for _, o := range demo.Placements(exhibit) {
		style := Style{Tint: o.Tint, Pulse: o.Role != courtyard.Lantern, CastsShadow: true}
		components := []Component{Named(o.Name), With(Model{File: assets.File(asset.BuiltinPrefix + o.Model), Style: style})}
		if o.Role == courtyard.Capstone {
			components = append(components, With(Rock{Angle: 14, Period: 3}))
		}
		scene.Spawn(entity.None, o.Transform, components...)
	}
	spawnLights(scene, assets)
}

// LoadExhibit puts the model that -model names, if any, on the platform in the middle of the courtyard.
func LoadExhibit(scene *Scene, assets *Assets, exhibit host.Exhibit, shader string) error {
	if exhibit.Model == "" && shader != "" {
		return errors.New("-shader needs a -model to draw")
	} else if exhibit.Model == "" {
		return nil
	}
	shown := Model{File: assets.File(exhibit.Model), Style: defaultStyle}
	shown.Recipe.Maps[model.DiffuseMap].File = assets.Library.Resolve(exhibit.Texture)
	shown.Recipe.Program = assets.Library.Resolve(shader)
	shown.Place = func(bounds geom.Box) geom.Transform { return demo.Fit(bounds, exhibit.ZUp) }
	scene.Spawn(entity.None, geom.Identity(), Named(assets.Library.Name(shown.File.Key)), With(shown))
	return cmp.Or(assets.Require(exhibit.Model, asset.ModelFile),
		assets.Require(exhibit.Texture, asset.PictureFile), assets.Require(shader, asset.ShaderFile))
}

func spawnDaylight(scene *Scene) {
	scene.Spawn(entity.None, facing(mgl32.Vec3{-2, 4.5, 0}, scene.Sky.SunDirection.Mul(-1)), Named("Sun"), With(sunLight))
	scene.Spawn(entity.None, facing(mgl32.Vec3{2, 4.5, 0}, skyLightDirection), Named("Sky light"), With(skyLight))
}

func spawnLights(scene *Scene, assets *Assets) {
	spawnDaylight(scene)
	for _, flame := range courtyard.Flames() {
		scene.Spawn(entity.None, geom.At(flame), Named("Flame"), With(lanternLight))
	}

	// Only the pivot spins. The lights circle because they are the pivot's children.
	pivot := scene.Spawn(entity.None, geom.Identity(), Named("Circling lights"), With(Spin{Speed: orbitSpeed}))
	for _, wisp := range wisps {
		light := scene.Spawn(pivot, geom.At(wisp.Position), Named("Wisp"), With(wispLight(wisp.Color)))
		addMarker(scene, assets, light, wisp.Color)
	}
	beam := scene.Spawn(pivot, facing(beamPosition, beamDirection), Named("Beam"), With(beamLight))
	addMarker(scene, assets, beam, beamLight.Color)
}

// addMarker adds a small sphere that shows where a light is. The sphere's tint is black, so only its glow is seen.
func addMarker(scene *Scene, assets *Assets, light entity.ID, color mgl32.Vec3) {
	place, style := marker(color)
	scene.Spawn(light, place, Named("Marker"), With(Model{File: assets.File("builtin:orb.obj"), Style: style}))
}

// marker returns the transform and the style of a light's marker.
func marker(color mgl32.Vec3) (geom.Transform, Style) {
	place := geom.Identity()
	place.Scale = place.Scale.Mul(markerRadius)
	return place, Style{Tint: mgl32.Vec4{0, 0, 0, 1}, Glow: color.Mul(markerGlow)}
}

// facing returns a transform at position whose -Z points along direction.
func facing(position, direction mgl32.Vec3) geom.Transform {
	t := geom.At(position)
	t.Rotation = geom.LookRotation(direction, geom.Up())
	return t
}
