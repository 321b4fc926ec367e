// Package picture turns image files into the texels that a GPU takes, and back.
//
// Every picture comes out as an [image.NRGBA] with its origin at (0, 0), no gap
// between rows, and straight alpha: a half-transparent texel keeps its colour.
// Colour profiles are ignored, because only the material that uses a picture
// knows whether it holds colours or data.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"

	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// maxSide is the longest side in texels that desktop GPUs take. A square of it fills 1 GiB.
const maxSide = 16384

// format is a kind of image file, known by its first bytes.
type format struct {
	name, magic string
	config      func(io.Reader) (image.Config, error)
	decode      func(io.Reader) (image.Image, error)

	// texelsPerByte is the most that the format can compress. It exposes a
	// small file that claims a huge size before the decoder allocates for it.
	texelsPerByte int
}

const pngMagic, jpegMagic = "\x89PNG\r\n\x1a\n", "\xff\xd8\xff"

var formats = []format{
	// Deflate shrinks by 1,032 at best, and a texel takes at least one bit.
	{"PNG", pngMagic, png.DecodeConfig, png.Decode, 1032 * 8},
	// A block of 8×8 texels takes at least one bit.
	{"JPEG", jpegMagic, jpeg.DecodeConfig, jpeg.Decode, 64 * 8},
	// A texel takes at least one bit.
	{"BMP", "BM", bmp.DecodeConfig, bmp.Decode, 8},
	// A plain colour takes no bits at all. This lets 128 bytes be 4,096 texels square.
	{"WebP", "RIFF", webp.DecodeConfig, decodeWebP, 1 << 17},
}

// tga has no magic, so it is tried last. Two bytes make a run of at most 128 texels.
var tga = format{"TGA", "", tgaConfig, decodeTGA, 64}

// Supports reports whether name has the extension of a picture that [Decode] reads.
func Supports(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"}, strings.ToLower(filepath.Ext(name)))
}

// Open reads and decodes the file at path, as [Decode] does.
func Open(path string) (*image.NRGBA, error) {
	data, err := sidefile.ReadPath(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return Decode(path, data)
}

// Decode decodes a PNG, JPEG, TGA, BMP or WebP of at most 16,384 texels a side.
// The content tells the format; name only serves in errors. A JPEG is turned as its EXIF tag asks.
func Decode(name string, data []byte) (*image.NRGBA, error) {
	img, err := decode(mendChecksums(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	orientation, _ := findOrientation(data)
	return turn(toNRGBA(img), orientation), nil
}

func decode(data []byte) (image.Image, error) {
	for _, f := range formats {
		if bytes.HasPrefix(data, []byte(f.magic)) {
			return f.read(data)
		}
	}
	if _, err := tga.config(bytes.NewReader(data)); err == nil {
		return tga.read(data)
	}
	if err := sidefile.CheckContent(data); err != nil {
		return nil, err
	}
	return nil, errors.New("not a PNG, JPEG, TGA, BMP or WebP image")
}

func (f format) read(data []byte) (image.Image, error) {
	size, err := f.config(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot decode this %s: %w", f.name, err)
	case size.Width < 1 || size.Height < 1 || size.Width > maxSide || size.Height > maxSide:
		return nil, fmt.Errorf("the image is %dx%d, but a side must be from 1 to %d", size.Width, size.Height, maxSide)
	case size.Width*size.Height/f.texelsPerByte > len(data):
		return nil, fmt.Errorf("the file is cut short: %d bytes cannot hold a %dx%d %s", len(data), size.Width, size.Height, f.name)
	}
	img, err := f.decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("cannot decode this %s: %w", f.name, err)
	}
	return img, nil
}

// Save writes img to path as a PNG. A failure leaves any older file whole.
func Save(path string, img image.Image) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return disk.Write(path, encoded.Bytes())
}

// Placeholder returns a magenta and black checker, to show where a texture is missing.
func Placeholder() *image.NRGBA {
	const side, square = 64, 8 // texels
	colors := [2]color.NRGBA{{R: 255, B: 255, A: 255}, {A: 255}}
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			img.SetNRGBA(x, y, colors[(x/square+y/square)%2])
		}
	}
	return img
}

// Solid returns a picture of one opaque texel.
func Solid(red, green, blue uint8) *image.NRGBA {
	return &image.NRGBA{Pix: []uint8{red, green, blue, 0xff}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}
