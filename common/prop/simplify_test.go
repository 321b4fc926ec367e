package prop

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestSimplify(t *testing.T) {
	material := model.DefaultMaterial()
	material.DoubleSided, material.MetalRough, material.Unlit = true, true, true
	material.Maps[model.DiffuseMap] = model.Map{Offset: mgl32.Vec2{2, 0}, Scale: mgl32.Vec2{1, 1}}
	material.Maps[model.SpecularMap].Image = 0
	source := rendertest.Quad(material)
	simple, err := simplify(source)
	require.NoError(t, err)

	front, mesh := source.Meshes[0], simple.Meshes[0]
	back := mesh.Vertices[mesh.Indices[len(front.Indices)+1]]
	assert.Equal(t, front.Vertices[front.Indices[2]].Position, back.Position)
	assert.Equal(t, front.Vertices[0].Normal.Mul(-1), back.Normal)
	assert.Equal(t, front.Vertices[0].UV.Add(mgl32.Vec2{2, 0}), mesh.Vertices[0].UV)
	assert.Equal(t, model.None, simple.Materials[0].Maps[model.SpecularMap].Image, "roughness is no colour")
	assert.Equal(t, material.Diffuse.Vec3(), simple.Materials[0].Emission)
}
