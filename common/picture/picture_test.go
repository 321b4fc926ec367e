package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// size is no multiple of a JPEG block, so decoders pad their rows.
var size = image.Rect(0, 0, 5, 3)

func painted(img draw.Image, c color.Color) image.Image {
	for y := img.Bounds().Min.Y; y < img.Bounds().Max.Y; y++ {
		for x := img.Bounds().Min.X; x < img.Bounds().Max.X; x++ {
			img.Set(x, y, c)
		}
	}
	return img
}

func asPNG(t *testing.T, img image.Image) []byte {
	var out bytes.Buffer
	require.NoError(t, png.Encode(&out, img))
	return out.Bytes()
}

func asJPEG(t *testing.T, img image.Image) []byte {
	var out bytes.Buffer
	require.NoError(t, jpeg.Encode(&out, img, &jpeg.Options{Quality: 100}))
	return out.Bytes()
}

func assertTexels(t *testing.T, want color.NRGBA, got *image.NRGBA, tolerance float64) {
	t.Helper()
	assert.Equal(t, size, got.Rect)
	assert.Equal(t, 4*size.Dx(), got.Stride)
	require.Len(t, got.Pix, 4*size.Dx()*size.Dy())
	assert.InDeltaSlice(t, bytes.Repeat([]byte{want.R, want.G, want.B, want.A}, size.Dx()*size.Dy()), got.Pix, tolerance)
}

func TestDecodeKeepsColours(t *testing.T) {
	orange, faint, grey := color.NRGBA{200, 100, 50, 255}, color.NRGBA{200, 100, 50, 1}, color.NRGBA{90, 90, 90, 255}
	for name, c := range map[string]struct {
		data      []byte
		want      color.NRGBA
		tolerance float64
	}{
		"RGB":         {asPNG(t, painted(image.NewRGBA(size), orange)), orange, 0},
		"RGBA":        {asPNG(t, painted(image.NewNRGBA(size), faint)), faint, 0},
		"RGB 16":      {asPNG(t, painted(image.NewRGBA64(size), orange)), orange, 0},
		"RGBA 16":     {asPNG(t, painted(image.NewNRGBA64(size), color.NRGBA64{200 << 8, 100 << 8, 50 << 8, 0})), color.NRGBA{200, 100, 50, 0}, 0},
		"paletted":    {asPNG(t, image.NewPaletted(size, color.Palette{faint, orange})), faint, 0},
		"grey":        {asPNG(t, painted(image.NewGray(size), grey)), grey, 0},
		"grey 16":     {asPNG(t, painted(image.NewGray16(size), grey)), grey, 0},
		"colour JPEG": {asJPEG(t, painted(image.NewRGBA(size), orange)), orange, 2},
		"grey JPEG":   {asJPEG(t, painted(image.NewGray(size), grey)), grey, 1},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := Decode("misnamed.tga", c.data)
			require.NoError(t, err)
			assertTexels(t, c.want, got, c.tolerance)
		})
	}
}

// Go can decode these but not encode them, so they skip the file.
func TestConvertCMYKAndOffsetImages(t *testing.T) {
	red := color.NRGBA{255, 0, 0, 255}
	moved := size.Add(image.Pt(7, 9))
	assertTexels(t, red, toNRGBA(painted(image.NewCMYK(size), color.CMYK{M: 255, Y: 255})), 0)
	assertTexels(t, red, toNRGBA(painted(image.NewNRGBA(moved), red)), 0)
	assertTexels(t, red, toNRGBA(painted(image.NewRGBA(moved), red)), 0)
	assertTexels(t, red, toNRGBA(painted(image.NewNRGBA64(moved), red)), 0)
}

func TestDecodeRefuses(t *testing.T) {
	good := asPNG(t, Placeholder())
	claiming := func(width, height uint32) []byte {
		data := bytes.Clone(good)
		binary.BigEndian.PutUint32(data[16:], width)
		binary.BigEndian.PutUint32(data[20:], height)
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return data
	}
	for cause, data := range map[string][]byte{
		"the file is empty":         nil,
		"not a PNG, JPEG":           []byte("GIF89a"),
		"Git LFS":                   []byte("version https://git-lfs.github.com/spec/v1\n"),
		"cannot decode this PNG":    good[:len(good)-20],
		"cannot decode this JPEG":   asJPEG(t, Placeholder())[:700],
		"16385x1, but a side":       claiming(16385, 1),
		"cannot hold a 16384x16384": claiming(16384, 16384),
	} {
		_, err := Decode("wall.png", data)
		assert.ErrorContains(t, err, "wall.png: ")
		assert.ErrorContains(t, err, cause)
	}
}

func TestSaveThenOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.png")
	_, err := Open(path)
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, path)

	want := Placeholder()
	assert.NotEqual(t, want.At(0, 0), want.At(8, 0))
	want.SetNRGBA(3, 1, color.NRGBA{1, 2, 3, 4})
	require.NoError(t, Save(path, want))
	require.ErrorContains(t, Save(path, image.NewNRGBA(image.Rectangle{})), path)
	got, err := Open(path)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestSRGB(t *testing.T) {
	assert.InDelta(t, 0.21404, ToLinear(0.5), 1e-5)
	assert.InDelta(t, 188, 255*ToSRGB(0.5), 0.5)
	assert.Equal(t, float32(1), ToLinear(1))
	for level := range 256 {
		assert.InDelta(t, level, 255*ToSRGB(ToLinear(float32(level)/255)), 1e-3)
	}
}
