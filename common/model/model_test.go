package model_test

import (
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

func TestOnlyWhatIsDrawnCounts(t *testing.T) {
	m := model.Model{Meshes: []model.Mesh{
		{Indices: make([]uint32, 6), Bounds: geom.Box{Max: mgl32.Vec3{1, 2, 3}}},
		{Indices: make([]uint32, 3), Bounds: geom.Box{Min: mgl32.Vec3{-1, 0, 0}}},
		{Indices: make([]uint32, 300), Bounds: geom.Box{Max: mgl32.Vec3{9, 9, 9}}},
	}}
	assert.Zero(t, m.Triangles())
	assert.True(t, m.Bounds().Empty())

	m.Parts = []model.Part{{Mesh: 0}, {Mesh: 1}, {Mesh: 0}}
	assert.Equal(t, 5, m.Triangles())
	assert.Equal(t, geom.Box{Min: mgl32.Vec3{-1, 0, 0}, Max: mgl32.Vec3{1, 2, 3}}, m.Bounds())
}

func TestVertexIsTightlyPacked(t *testing.T) {
	var v model.Vertex
	assert.Equal(t, []uintptr{0, 12, 24, 32, 48, 56, 64}, []uintptr{
		unsafe.Offsetof(v.Position), unsafe.Offsetof(v.Normal), unsafe.Offsetof(v.UV), unsafe.Offsetof(v.Color), unsafe.Offsetof(v.UV2), unsafe.Offsetof(v.Tangent), unsafe.Sizeof(v),
	})
}
