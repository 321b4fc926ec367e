package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/prop"
	"github.com/cairn/cairn/common/sky"
)

// World is everything that there is to see.
type World struct {
	Objects []Object
	Lights  []DirectionalLight
	Sky     sky.Settings
}

// Object is a prop, somewhere.
type Object struct {
	Prop  *prop.Prop
	Model mgl32.Mat4 // from the prop's own space to the world's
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
	// The low sun, and the blue of the sky from the other side.
	w.Lights = []DirectionalLight{
		{Direction: w.Sky.SunDirection.Mul(-1), Color: mgl32.Vec3{1, 0.66, 0.38}, Intensity: 1.9, Ambient: 0.02},
		{Direction: mgl32.Vec3{-0.6, -0.6, -0.7}, Color: mgl32.Vec3{0.55, 0.65, 1}, Intensity: 0.22, Ambient: 0.4},
	}
	return w, nil
}
