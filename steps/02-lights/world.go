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

// World holds the objects, the lights and the sky.
type World struct {
	Objects []Object
	Lights  LightSystem
	Sky     sky.Settings

	fixed        int   // Objects[:fixed] are permanent. The rest are markers, rebuilt in each frame.
	pulsing      []int // pulsing holds the indices of the objects whose emission pulses.
	flames       []mgl32.Vec3
	orb          *prop.Prop
	flashlightOn bool
}

// Object is one placed copy of a prop, which is a loaded model.
type Object struct {
	Prop  *prop.Prop
	Model mgl32.Mat4 // Model transforms the prop's own space to world space.
	Tint  mgl32.Vec4

	Emission float32    // Emission scales the material's emission.
	Glow     mgl32.Vec3 // Glow is light that the object emits in addition to its material's emission.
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

// Update rebuilds the lights and their markers for a time in seconds.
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

// addMarker adds a small sphere that shows where a light is. The sphere's tint is black, so only its glow is seen.
func (w *World) addMarker(position, color mgl32.Vec3) {
	place := geom.At(position)
	place.Scale = place.Scale.Mul(markerRadius)
	w.Objects = append(w.Objects, Object{Prop: w.orb, Model: place.Matrix(), Tint: mgl32.Vec4{0, 0, 0, 1}, Glow: color.Mul(markerGlow)})
}
