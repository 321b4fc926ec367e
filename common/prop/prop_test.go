package prop

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestLayout(t *testing.T) {
	for _, step := range []string{"01-camera", "02-lights"} {
		rendertest.AssertLayout[materialUniform](t, shader.DiskFolder("../../steps/"+step+"/shaders").File("mesh.frag"), "Material")
	}
}

func TestBadImagesDoNotStopAModel(t *testing.T) {
	loader, err := NewLoader(rendertest.NewScreen(t, 1, 1).Device)
	require.NoError(t, err)
	defer loader.Destroy()
	material := model.DefaultMaterial()
	material.Maps[model.DiffuseMap].Image, material.Maps[model.EmissionMap].Image = 0, 1
	quad := rendertest.Quad(material)
	quad.Images = []model.Image{{Name: "missing.png"}, {Name: "broken.png", Data: []byte("junk")}}
	uploaded, err := loader.Upload("quad", quad)
	require.NoError(t, err)
	assert.Equal(t, 2, uploaded.Parts[0].Mesh.Triangles())
}
