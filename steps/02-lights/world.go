package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/prop"
	"github.com/cairn/cairn/common/sky"
)

// World is everything that there is to see.
type World struct {
	Objects []Object
	Lights  LightSystem
	Sky     sky.Settings

	fixed        int   // how many of the objects stay from frame to frame
	pulsing      []int // the objects whose emission comes and goes
	flames       []mgl32.Vec3
	orb          *prop.Prop
	flashlightOn bool
}

// Object is a prop, somewhere.
type Object struct {
	Prop  *prop.Prop
	Model mgl32.Mat4 // from the prop's own space to the world's
	Tint  mgl32.Vec4

	Emission float32    // how strongly its material emits
	Glow     mgl32.Vec3 // light of its own, whatever its material
}

// LoadWorld sets up the courtyard.
func LoadWorld(loader *prop.Loader, exhibit host.Exhibit) (*World, error) {
	objects, err := demo.Objects(loader, exhibit)
	if err != nil {
		return nil, err
	}
	orb, err := demo.Prop(loader, "orb.obj")
	if err != nil {
		return nil, err
	}
	w := &World{Sky: demo.Sky(), fixed: len(objects), flames: courtyard.Flames(), orb: orb}
	for i, o := range objects {
		w.Objects = append(w.Objects, Object{Prop: o.Prop, Model: o.Transform.Matrix(), Tint: o.Tint, Emission: 1})
		if o.Role != courtyard.Lantern {
			w.pulsing = append(w.pulsing, i)
		}
	}
	return w, nil
}

// Update builds the lights afresh, as they are at a time in seconds.
func (w *World) Update(time float64, camera *Camera, in *input.State) {
	w.Objects = w.Objects[:w.fixed]
	for _, i := range w.pulsing {
		w.Objects[i].Emission = pulse(time)
	}

	w.Lights.Clear()
	w.Lights.AddDirectional(sunLight, w.Sky.SunDirection.Mul(-1))
	w.Lights.AddDirectional(skyLight, skyLightDirection)
	for _, flame := range w.flames {
		w.Lights.AddPoint(lanternLight, flame)
	}

	orbit := mgl32.QuatRotate(float32(time*orbitSpeed), geom.Up())
	for _, wisp := range wisps {
		w.Lights.AddPoint(wispLight(wisp.Color), orbit.Rotate(wisp.Position))
		w.addMarker(orbit.Rotate(wisp.Position), wisp.Color)
	}
	w.Lights.AddSpot(beamLight, orbit.Rotate(beamPosition), orbit.Rotate(beamDirection))
	w.addMarker(orbit.Rotate(beamPosition), beamLight.Color)

	if in.Pressed(input.KeyF) {
		w.flashlightOn = !w.flashlightOn
	}
	if w.flashlightOn {
		w.Lights.AddSpot(flashlight, camera.Position, camera.Forward())
	}
}

// addMarker shows where a light is. Its tint is black, so that only its glow is seen.
func (w *World) addMarker(position, color mgl32.Vec3) {
	place := geom.At(position)
	place.Scale = place.Scale.Mul(markerRadius)
	w.Objects = append(w.Objects, Object{Prop: w.orb, Model: place.Matrix(), Tint: mgl32.Vec4{0, 0, 0, 1}, Glow: color.Mul(markerGlow)})
}
