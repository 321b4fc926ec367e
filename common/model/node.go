package model

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Node is a place in a model's hierarchy.
type Node struct {
	Name      string
	Key       string // names it within the model, also after the file is edited
	Parent    int    // index of an earlier node, or None
	Transform geom.Transform

	Camera, Light, Skin int       // indices into the model's lists, or None
	Weights             []float32 // of the morph targets of its meshes
}

// Camera looks down its node's -Z.
type Camera struct {
	FieldOfView float32 // degrees from bottom to top; 0 for a parallel projection
	Height      float32 // of a parallel projection's view
	Near, Far   float32 // Far is 0 if there is no far plane
}

// Light is a light of KHR_lights_punctual. It shines down its node's -Z.
type Light struct {
	Kind      LightKind
	Color     mgl32.Vec3
	Intensity float32 // 1 shows a white surface as white; that of a lamp fades by 1 / (1 + d²)
	Range     float32 // beyond which a lamp gives no light

	InnerCone, OuterCone float32 // degrees from the axis
}

// LightKind is the type of a light.
type LightKind int

// The types of light.
const (
	Directional LightKind = iota
	Point
	Spot
)
