package model

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Extensions is a set of the parts of a glTF material that only some programs shade.
type Extensions uint8

// The extensions. Occlusion maps belong to glTF itself, and each of the others is a KHR_materials extension.
const (
	Occlusion Extensions = 1 << iota
	Transmission
	Volume
	IOR
	Clearcoat
	Specular
	Sheen

	AllExtensions Extensions = 1<<iota - 1
)

var extensionNames = map[string]Extensions{
	"KHR_materials_transmission": Transmission, "KHR_materials_volume": Volume, "KHR_materials_ior": IOR,
	"KHR_materials_clearcoat": Clearcoat, "KHR_materials_specular": Specular, "KHR_materials_sheen": Sheen,
}

// ExtensionNamed returns the extension that has a name in glTF, or 0.
func ExtensionNamed(name string) Extensions { return extensionNames[name] }

// Warning returns what a program that does not shade one extension says of it, after the file's name.
func (e Extensions) Warning() string {
	for name, extension := range extensionNames {
		if e == extension {
			return fmt.Sprintf("the extension %q is ignored", name)
		}
	}
	return "occlusion maps are skipped"
}

// WarningsFor returns the model's warnings, without those about the extensions that a program shades.
func (m *Model) WarningsFor(shaded Extensions) (warnings []string) {
	for _, line := range m.Warnings {
		applies := true
		for e := Occlusion; e <= shaded && e < AllExtensions; e <<= 1 {
			applies = applies && (shaded&e == 0 || !strings.HasSuffix(line, ": "+e.Warning()))
		}
		if applies {
			warnings = append(warnings, line)
		}
	}
	return warnings
}

// ImagesUnusedBy reports, for each image, whether it serves only extensions that a program does not shade.
func (m *Model) ImagesUnusedBy(shaded Extensions) []bool {
	unused := make([]bool, len(m.Images))
	mark := func(maps []Map, value bool) {
		for _, t := range maps {
			if t.Image != None {
				unused[t.Image] = value
			}
		}
	}
	for i := range m.Materials {
		mark(m.Materials[i].Extended.Only(AllExtensions).Maps[:], true)
	}
	for i := range m.Materials {
		mark(m.Materials[i].Maps[:], false)
		mark(m.Materials[i].Extended.Only(shaded).Maps[:], false)
	}
	return unused
}

// Extended is what the [Extensions] add to a material. Each factor is multiplied by its map.
type Extended struct {
	Factors
	Maps [ExtendedSlotCount]Map
}

// Factors are the numbers of an [Extended] material, laid out as Factors in material.glsl.
type Factors struct {
	AttenuationColor    mgl32.Vec3 // White light has this colour after AttenuationDistance in the volume.
	AttenuationDistance float32    // in metres; 0 if the volume absorbs nothing
	SpecularColor       mgl32.Vec3 // SpecularColor tints what a non-metal reflects head on.
	SpecularWeight      float32    // SpecularWeight scales what a non-metal reflects at every angle.
	SheenColor          mgl32.Vec3
	SheenRoughness      float32

	Clearcoat, ClearcoatRoughness, ClearcoatNormalScale float32

	Transmission      float32 // This fraction of the light that enters the surface goes on through it.
	Thickness         float32 // in the mesh's own units; 0 for a thin wall, which bends no light
	IOR               float32 // the index of refraction, at least 1
	OcclusionStrength float32
	_                 float32
}

// ExtendedSlot is an extension's use for a map.
type ExtendedSlot int

// The slots, with the channels that they read.
const (
	OcclusionMap          ExtendedSlot = iota // red
	TransmissionMap                           // red
	ThicknessMap                              // green
	ClearcoatMap                              // red
	ClearcoatRoughnessMap                     // green
	ClearcoatNormalMap                        // all three
	SpecularColorMap                          // all three, in sRGB
	SpecularWeightMap                         // alpha
	SheenColorMap                             // all three, in sRGB
	SheenRoughnessMap                         // alpha
	ExtendedSlotCount
)

// IsData reports whether a slot's image must not be decoded as sRGB.
// Decoding leaves alpha alone, so a slot that reads alpha can share a texture with a colour.
func (s ExtendedSlot) IsData() bool { return s < SpecularColorMap }

// NewExtended returns the values with which no extension has any effect.
func NewExtended() *Extended {
	white := mgl32.Vec3{1, 1, 1}
	e := &Extended{Factors: Factors{
		AttenuationColor: white, SpecularColor: white, SpecularWeight: 1, ClearcoatNormalScale: 1, IOR: 1.5, OcclusionStrength: 1,
	}}
	for slot := range e.Maps {
		e.Maps[slot] = Map{Image: None, Scale: mgl32.Vec2{1, 1}}
	}
	return e
}

// Only returns a copy in which just some extensions have an effect. The receiver may be nil.
func (e *Extended) Only(kept Extensions) *Extended {
	out := NewExtended()
	keep := func(extension Extensions, slots ...ExtendedSlot) bool {
		if e == nil || kept&extension == 0 {
			return false
		}
		for _, slot := range slots {
			out.Maps[slot] = e.Maps[slot]
		}
		return true
	}
	if keep(Occlusion, OcclusionMap) {
		out.OcclusionStrength = e.OcclusionStrength
	}
	if keep(Transmission, TransmissionMap) {
		out.Transmission = e.Transmission
	}
	if keep(Volume, ThicknessMap) {
		out.Thickness, out.AttenuationColor, out.AttenuationDistance = e.Thickness, e.AttenuationColor, e.AttenuationDistance
	}
	if keep(IOR) {
		out.IOR = e.IOR
	}
	if keep(Clearcoat, ClearcoatMap, ClearcoatRoughnessMap, ClearcoatNormalMap) {
		out.Clearcoat, out.ClearcoatRoughness, out.ClearcoatNormalScale = e.Clearcoat, e.ClearcoatRoughness, e.ClearcoatNormalScale
	}
	if keep(Specular, SpecularColorMap, SpecularWeightMap) {
		out.SpecularColor, out.SpecularWeight = e.SpecularColor, e.SpecularWeight
	}
	if keep(Sheen, SheenColorMap, SheenRoughnessMap) {
		out.SheenColor, out.SheenRoughness = e.SheenColor, e.SheenRoughness
	}
	return out
}
