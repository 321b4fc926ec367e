package obj

import (
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/picture"
)

// withPictures loads a triangle whose material may use pictures of two texels.
func withPictures(t *testing.T, statements string) *model.Model {
	files := []string{"m.mtl", "newmtl p\n" + statements}
	for name, texels := range map[string][]uint8{
		"normals": {100, 128, 250, 255, 150, 128, 250, 255},
		"grey":    {0, 0, 0, 255, 255, 255, 255, 255},
		"leaf":    {0, 200, 0, 255, 0, 200, 0, 0},
		"glass":   {0, 0, 200, 100, 0, 0, 200, 100},
	} {
		var encoded strings.Builder
		require.NoError(t, png.Encode(&encoded, &image.NRGBA{Pix: texels, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}))
		files = append(files, name, encoded.String())
	}
	return load(t, painted, files...)
}

func TestNormalMaps(t *testing.T) {
	for _, statement := range []string{"norm -bm 2 -clamp on normals", "map_Bump -clamp on -bm 2 normals"} {
		m := withPictures(t, statement)
		assert.Equal(t, model.Map{Scale: [2]float32{1, 1}, WrapU: model.Clamp, WrapV: model.Clamp}, m.Materials[0].Maps[model.NormalMap])
		assert.Equal(t, float32(2), m.Materials[0].NormalScale)
		assert.NotZero(t, m.Meshes[0].Vertices[0].Tangent)
	}
	m := withPictures(t, "bump grey")
	assert.Equal(t, model.None, m.Materials[0].Maps[model.NormalMap].Image)
	assert.Empty(t, m.Images)
	assert.Contains(t, m.Warnings[0], "hold heights")
}

func TestAlphaModes(t *testing.T) {
	for statements, want := range map[string]model.AlphaMode{
		"d 0": model.Opaque, "d 0.5": model.Blend, "map_Kd leaf": model.Opaque, "map_Kd grey\nmap_d grey": model.Opaque,
		"map_Kd leaf\nmap_d leaf": model.Mask, "map_Kd glass\nmap_d glass": model.Blend, "map_d grey": model.Mask,
	} {
		assert.Equal(t, want, withPictures(t, statements).Materials[0].Alpha, statements)
	}
}

func TestSeparateOpacityMapJoinsTheDiffuseMap(t *testing.T) {
	m := withPictures(t, "map_Kd normals\nmap_d grey")
	require.Len(t, m.Images, 1)
	img, err := picture.Decode("joined", m.Images[0].Data)
	require.NoError(t, err)
	assert.Equal(t, []uint8{100, 128, 250, 0, 150, 128, 250, 255}, img.Pix)
}
