package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/prop"
)

// Kit holds the props that are spawned while the program runs.
type Kit struct {
	Crate, Orb *prop.Prop
}

// LoadWorld sets up the courtyard.
func LoadWorld(scene *Scene, loader *prop.Loader, exhibit host.Exhibit) (kit Kit, err error) {
	objects, err := demo.Objects(loader, exhibit)
	if err != nil {
		return kit, err
	}
	if kit.Orb, err = demo.Prop(loader, "orb.obj"); err != nil {
		return kit, err
	}
	if kit.Crate, err = demo.Prop(loader, "crate.obj"); err != nil {
		return kit, err
	}
	scene.Sky, scene.ShowSky, scene.ClearColor = demo.Sky(), true, mgl32.Vec3{0.01, 0.015, 0.04}
	for _, o := range objects {
		components := []Component{With(MeshRenderer{Prop: o.Prop, Tint: o.Tint, Pulse: o.Role != courtyard.Lantern})}
		if o.Role == courtyard.Capstone {
			components = append(components, With(Rock{Base: o.Transform, Angle: 14, Period: 3}))
		}
		scene.Spawn(entity.None, o.Transform, components...)
	}
	spawnLights(scene, kit)
	return kit, nil
}

func spawnLights(scene *Scene, kit Kit) {
	scene.Spawn(entity.None, facing(mgl32.Vec3{}, scene.Sky.SunDirection.Mul(-1)), With(sunLight))
	scene.Spawn(entity.None, facing(mgl32.Vec3{}, skyLightDirection), With(skyLight))
	for _, flame := range courtyard.Flames() {
		scene.Spawn(entity.None, geom.At(flame), With(lanternLight))
	}

	// Only the pivot spins. The lights circle because they are the pivot's children.
	pivot := scene.Spawn(entity.None, geom.Identity(), With(Spin{Speed: orbitSpeed}))
	for _, wisp := range wisps {
		light := scene.Spawn(pivot, geom.At(wisp.Position), With(wispLight(wisp.Color)))
		kit.addMarker(scene, light, wisp.Color)
	}
	beam := scene.Spawn(pivot, facing(beamPosition, beamDirection), With(beamLight))
	kit.addMarker(scene, beam, beamLight.Color)
}

// addMarker adds a small sphere that shows where a light is. The sphere's tint is black, so only its glow is seen.
func (k Kit) addMarker(scene *Scene, light entity.ID, color mgl32.Vec3) {
	place := geom.Identity()
	place.Scale = place.Scale.Mul(markerRadius)
	scene.Spawn(light, place, With(MeshRenderer{Prop: k.Orb, Tint: mgl32.Vec4{0, 0, 0, 1}, Glow: color.Mul(markerGlow)}))
}

// facing returns a transform at position whose -Z points along direction.
func facing(position, direction mgl32.Vec3) geom.Transform {
	t := geom.At(position)
	t.Rotation = geom.LookRotation(direction, geom.Up())
	return t
}
