// Package materialfile reads and writes .material files, which hold one material that any number of objects share.
// The files are read as scenes are: references have a UUID and a relative path, and unknown fields are kept.
package materialfile

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
)

// Values are the fields of a material file. Colours are linear, and each factor is multiplied by its map, as in glTF.
type Values struct {
	Color            mgl32.Vec3 `range:"0,1"`
	Metal, Roughness float32    `range:"0,1"`
	Emission         mgl32.Vec3 `range:"0,10000"`
	EmissionStrength float32    `range:"0,10000"`

	Opacity  float32 `range:"0,1"`
	Alpha    string  `choices:"auto,opaque,mask,blend"` // With auto, the material blends if Opacity is below 1.
	Cutoff   float32 `range:"0,1"`
	TwoSided bool
	Unlit    bool

	Maps   Maps
	Layers Layers
	Shader asset.ID `edit:"shader"`
}

// Maps are a material's pictures, and the way in which they all lie on the surface.
type Maps struct {
	Color, MetalRoughness, Normal, Emission, Occlusion asset.Ref

	Tiling, Offset mgl32.Vec2
	Rotation       float32 // degrees
	Wrap           string  `choices:"repeat,mirror,clamp"`
	Pixelated      bool

	NormalStrength    float32
	OcclusionStrength float32 `range:"0,1"`
	// OcclusionUV2 lays the occlusion map on the second texture coordinates and leaves it untiled, as baking needs.
	OcclusionUV2 bool `json:"occlusion_uv2"`
}

// Layers are the factors of glTF's material extensions, which step 16 shades.
type Layers struct {
	Clearcoat, ClearcoatRoughness float32    `range:"0,1"`
	SheenColor                    mgl32.Vec3 `range:"0,1" edit:"color"`
	SheenRoughness                float32    `range:"0,1"`
	Specular                      float32    `range:"0,1"`
	SpecularColor                 mgl32.Vec3 `range:"0,10000" edit:"color"`

	Transmission        float32    `range:"0,1"`
	IOR                 float32    `range:"1,10"`
	Thickness           float32    `range:"0,10000"`
	AttenuationColor    mgl32.Vec3 `range:"0,1" edit:"color"`
	AttenuationDistance float32    `range:"0,10000"`
}

// Default returns the values of a new material, which are also those of missing fields: a white, fairly smooth paint.
func Default() Values {
	white := mgl32.Vec3{1, 1, 1}
	return Values{
		Color: white, Roughness: 0.5, EmissionStrength: 1, Opacity: 1, Alpha: "auto", Cutoff: 0.5,
		Maps:   Maps{Tiling: mgl32.Vec2{1, 1}, Wrap: "repeat", NormalStrength: 1, OcclusionStrength: 1},
		Layers: Layers{Specular: 1, SpecularColor: white, IOR: 1.5, AttenuationColor: white},
	}
}
