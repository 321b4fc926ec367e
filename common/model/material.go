package model

import "github.com/go-gl/mathgl/mgl32"

// Material says how a surface looks. Colours are linear, and each is multiplied by its map.
type Material struct {
	Name string
	Key  string // names it within the model, also after the file is edited

	Diffuse   mgl32.Vec4 // alpha is opacity
	Specular  mgl32.Vec3
	Emission  mgl32.Vec3
	Shininess float32 // the Blinn-Phong exponent, at least 1

	// With MetalRough, Diffuse is glTF's base colour, and the specular map holds
	// roughness in green and metalness in blue. Specular and Shininess are then
	// only an approximation, for renderers that know nothing else.
	MetalRough          bool
	Metallic, Roughness float32

	Maps        [SlotCount]Map
	NormalScale float32 // how deep the normal map's bumps are

	Alpha       AlphaMode
	Cutoff      float32 // for Mask
	DoubleSided bool
	Unlit       bool // show the diffuse colour as it is

	Extended *Extended // nil unless the material has an occlusion map or uses one of the other [Extensions]
}

// Slot is a material's use for a map.
type Slot int

// The slots.
const (
	DiffuseMap Slot = iota
	SpecularMap
	EmissionMap
	NormalMap
	SlotCount
)

// AlphaMode says what a material does with opacity.
type AlphaMode int

// The alpha modes.
const (
	Opaque AlphaMode = iota // ignore it
	Mask                    // cut out what is below the cutoff
	Blend                   // mix with what is behind
)

// Map is an image laid on a surface.
type Map struct {
	Image int // index into Model.Images, or None
	UVSet int // 0 for Vertex.UV, 1 for Vertex.UV2

	// Coordinates are scaled, rotated and offset, as in KHR_texture_transform.
	Offset, Scale mgl32.Vec2
	Rotation      float32 // radians

	WrapU, WrapV       Wrap
	Nearest, NoMipmaps bool
}

// Wrap says what lies beyond the edge of an image.
type Wrap int

// The ways to wrap.
const (
	Repeat Wrap = iota
	Mirror
	Clamp
)

// DefaultMaterial returns the matt, light grey of a part that names no material.
func DefaultMaterial() Material {
	m := Material{
		Name: "default", Key: "default",
		Diffuse: mgl32.Vec4{0.8, 0.8, 0.8, 1}, Specular: mgl32.Vec3{0.04, 0.04, 0.04}, Shininess: 32,
		NormalScale: 1, Cutoff: 0.5,
	}
	for slot := range m.Maps {
		m.Maps[slot] = Map{Image: None, Scale: mgl32.Vec2{1, 1}}
	}
	return m
}

// IsData reports whether a slot's image holds numbers, which must not be decoded as sRGB.
func (m *Material) IsData(slot Slot) bool {
	return slot == NormalMap || slot == SpecularMap && m.MetalRough
}

// Image is a picture that a model uses, still encoded as it was stored.
type Image struct {
	Name string // where it came from, for messages
	Key  string // names it within the model, also after the file is edited
	Data []byte // nil if the file was not found
}
