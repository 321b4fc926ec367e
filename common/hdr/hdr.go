// Package hdr reads and writes Radiance pictures, whose colours may be far brighter than 1.
package hdr

import (
	"math"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
)

// Kind is that of Radiance files, which Cairn uses as panoramas of the surroundings.
const Kind asset.Kind = "environment"

// Supports reports whether a file's name ends in .hdr.
func Supports(name string) bool { return strings.EqualFold(filepath.Ext(name), ".hdr") }

// Decoder has an asset library import Radiance files, each as an *[Image].
func Decoder() asset.Decoder { return asset.NewDecoder(Kind, Supports, Decode) }

// Image is a picture in linear light, ready for the GPU.
type Image struct {
	Width, Height int
	Texels        []uint32 // from the top row down, in Vulkan's format E5B9G9R9
	Scale         float32  // Scale multiplies every texel. It is 1 unless the picture is too bright for the format.

	// Average is the colour of the picture as an equirectangular panorama, averaged
	// over all directions, with lamps and the sun held to four times the plain average.
	Average mgl32.Vec3
}

// At returns the colour of a pixel.
func (img *Image) At(x, y int) mgl32.Vec3 { return unpack(img.Texels[y*img.Width+x]).Mul(img.Scale) }

// In E5B9G9R9, three mantissas share an exponent.
const (
	mantissaBits = 9
	exponentBias = 15
	maxTexel     = 32768 // The format reaches twice this, which leaves room for rounding.
)

func pack(color mgl32.Vec3) uint32 {
	_, exponent := math.Frexp(float64(max(color[0], color[1], color[2])))
	exponent = max(exponent, -exponentBias)
	texel, scale := uint32(exponent+exponentBias)<<(3*mantissaBits), powerOfTwo(mantissaBits-exponent)
	for i, channel := range color {
		texel |= min(uint32(channel*scale+0.5), 1<<mantissaBits-1) << (i * mantissaBits)
	}
	return texel
}

func unpack(texel uint32) (color mgl32.Vec3) {
	scale := powerOfTwo(int(texel>>(3*mantissaBits)) - exponentBias - mantissaBits)
	for i := range color {
		color[i] = float32(texel>>(i*mantissaBits)&(1<<mantissaBits-1)) * scale
	}
	return color
}

// powerOfTwo is exact for exponents from -126 to 127.
func powerOfTwo(exponent int) float32 { return math.Float32frombits(uint32(exponent+127) << 23) }

// average weighs each row by the solid angle of its pixels. A brighter pixel than limit is dimmed to it.
func (img *Image) average(limit float32) mgl32.Vec3 {
	var sum mgl32.Vec3
	var weights float32
	for y := range img.Height {
		var row mgl32.Vec3
		for x := range img.Width {
			color := img.At(x, y)
			if peak := max(color[0], color[1], color[2]); peak > limit {
				color = color.Mul(limit / peak)
			}
			row = row.Add(color)
		}
		weight := float32(math.Sin(math.Pi * (float64(y) + 0.5) / float64(img.Height)))
		sum, weights = sum.Add(row.Mul(weight/float32(img.Width))), weights+weight
	}
	return sum.Mul(1 / weights)
}
