// Package model is what an importer makes of a file: triangles, materials and
// images in ordinary memory. It knows no file format and no GPU.
package model

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// Model is the content of one model file, in the file's own units and axes.
type Model struct {
	Parts     []Part
	Meshes    []Mesh
	Materials []Material
	Images    []Image

	// Warnings say what was skipped or replaced, one line each, naming the file.
	Warnings []string
}

// Part is one mesh drawn with one material.
type Part struct {
	Name     string
	Mesh     int // index into Model.Meshes
	Material int // index into Model.Materials
}

// Mesh is a list of triangles, counter-clockwise when seen from the front.
type Mesh struct {
	Vertices []Vertex
	Indices  []uint32
	Bounds   geom.Box
}

// Vertex is one corner of a mesh, laid out as the vertex shader reads it.
type Vertex struct {
	Position mgl32.Vec3
	Normal   mgl32.Vec3 // of unit length
	UV       mgl32.Vec2 // (0, 0) is the top left corner of an image
	Color    mgl32.Vec4 // linear; white if the file has none
}

// Material holds the terms of Blinn-Phong shading. Colours are linear, and each
// is multiplied by its map.
type Material struct {
	Name      string
	Diffuse   mgl32.Vec4 // alpha is opacity
	Specular  mgl32.Vec3
	Emission  mgl32.Vec3
	Shininess float32 // the Blinn-Phong exponent, at least 1

	// A map is an index into Model.Images, or NoImage.
	DiffuseMap, SpecularMap, EmissionMap int
}

// NoImage marks a map that a material does not have.
const NoImage = -1

// DefaultMaterial returns the matt, light grey of a part that names no material.
func DefaultMaterial() Material {
	return Material{
		Name:       "default",
		Diffuse:    mgl32.Vec4{0.8, 0.8, 0.8, 1},
		Specular:   mgl32.Vec3{0.04, 0.04, 0.04},
		Shininess:  32,
		DiffuseMap: NoImage, SpecularMap: NoImage, EmissionMap: NoImage,
	}
}

// Image is a picture that a model uses, still encoded as it was stored.
type Image struct {
	Name string // the file it came from, for messages
	Data []byte // nil if the file was not found
}

// Triangles returns the number of triangles in all parts.
func (m *Model) Triangles() int {
	total := 0
	for _, part := range m.Parts {
		total += len(m.Meshes[part.Mesh].Indices) / 3
	}
	return total
}

// Bounds returns the box around all parts.
func (m *Model) Bounds() geom.Box {
	bounds := geom.EmptyBox()
	for _, part := range m.Parts {
		bounds = bounds.Union(m.Meshes[part.Mesh].Bounds)
	}
	return bounds
}
