package main

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/model"
)

// LoadWorld sets up the courtyard.
func LoadWorld(scene *Scene, assets *Assets, exhibit host.Exhibit) {
	scene.Sky, scene.ShowSky, scene.ClearColor = demo.Sky(), true, mgl32.Vec3{0.01, 0.015, 0.04}
	for _, o := range demo.Placements(exhibit) {
		style := Style{Tint: o.Tint, Pulse: o.Role != courtyard.Lantern}
		components := []Component{With(Model{File: assets.File(asset.BuiltinPrefix + o.Model), Style: style})}
		if o.Role == courtyard.Capstone {
			components = append(components, With(Rock{Base: o.Transform, Angle: 14, Period: 3}))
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
	scene.Spawn(entity.None, geom.Identity(), With(shown))
	return cmp.Or(assets.Require(exhibit.Model, asset.ModelFile),
		assets.Require(exhibit.Texture, asset.PictureFile), assets.Require(shader, asset.ShaderFile))
}

func spawnLights(scene *Scene, assets *Assets) {
	scene.Spawn(entity.None, facing(mgl32.Vec3{}, scene.Sky.SunDirection.Mul(-1)), With(sunLight))
	scene.Spawn(entity.None, facing(mgl32.Vec3{}, skyLightDirection), With(skyLight))
	for _, flame := range courtyard.Flames() {
		scene.Spawn(entity.None, geom.At(flame), With(lanternLight))
	}

	// Only the pivot spins. The lights circle because they are the pivot's children.
	pivot := scene.Spawn(entity.None, geom.Identity(), With(Spin{Speed: orbitSpeed}))
	for _, wisp := range wisps {
		light := scene.Spawn(pivot, geom.At(wisp.Position), With(wispLight(wisp.Color)))
		addMarker(scene, assets, light, wisp.Color)
	}
	beam := scene.Spawn(pivot, facing(beamPosition, beamDirection), With(beamLight))
	addMarker(scene, assets, beam, beamLight.Color)
}

// addMarker adds a small sphere that shows where a light is. The sphere's tint is black, so only its glow is seen.
func addMarker(scene *Scene, assets *Assets, light entity.ID, color mgl32.Vec3) {
	place := geom.Identity()
	place.Scale = place.Scale.Mul(markerRadius)
	style := Style{Tint: mgl32.Vec4{0, 0, 0, 1}, Glow: color.Mul(markerGlow)}
	scene.Spawn(light, place, With(Model{File: assets.File("builtin:orb.obj"), Style: style}))
}

// facing returns a transform at position whose -Z points along direction.
func facing(position, direction mgl32.Vec3) geom.Transform {
	t := geom.At(position)
	t.Rotation = geom.LookRotation(direction, geom.Up())
	return t
}
