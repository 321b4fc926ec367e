package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/prop"
	"github.com/cairn/cairn/common/sky"
)

// World holds the objects, the lights and the sky.
type World struct {
	Objects []Object
	Lights  []DirectionalLight
	Sky     sky.Settings
}

// Object is one placed copy of a prop, which is a loaded model.
type Object struct {
	Prop  *prop.Prop
	Model mgl32.Mat4 // Model transforms the prop's own space to world space.
	Tint  mgl32.Vec4
}

// LoadWorld sets up the courtyard.
func LoadWorld(loader *prop.Loader, exhibit host.Exhibit) (*World, error) {
	objects, err := demo.Objects(loader, exhibit)
	if err != nil {
		return nil, err
	}
	w := &World{Sky: demo.Sky()}
	for _, o := range objects {
		w.Objects = append(w.Objects, Object{Prop: o.Prop, Model: o.Transform.Matrix(), Tint: o.Tint})
	}
	// The first light is the low sun. The second is blue sky light from the other side.
	w.Lights = []DirectionalLight{
		{Direction: w.Sky.SunDirection.Mul(-1), Color: mgl32.Vec3{1, 0.66, 0.38}, Intensity: 1.9, Ambient: 0.02},
		{Direction: mgl32.Vec3{-0.6, -0.6, -0.7}, Color: mgl32.Vec3{0.55, 0.65, 1}, Intensity: 0.22, Ambient: 0.4},
	}
	return w, nil
}
