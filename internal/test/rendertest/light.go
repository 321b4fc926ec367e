package rendertest

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

// Paint records a copy of texels over a colour image, and leaves it ready for its last use again.
func Paint(device *gpu.Device, frame *gpu.Frame, img *gpu.Image, texels []byte) error {
	source, err := device.Transient(texels)
	if err != nil {
		return err
	}
	before := img.LastUse()
	img.Discard(frame.Cmd, gpu.CopyWrite)
	vk.CmdCopyBufferToImage(frame.Cmd, source.Buffer, img.Handle, gpu.CopyWrite.Layout, []vk.BufferImageCopy{{
		BufferOffset:     source.Offset,
		ImageSubresource: vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectColorBit, LayerCount: 1},
		ImageExtent:      vk.Extent3D{Width: img.Extent.Width, Height: img.Extent.Height, Depth: 1},
	}})
	img.Transition(frame.Cmd, before)
	return nil
}

// ReadLight returns the colours in an image of four 16-bit floats a texel, row by row.
func ReadLight(t testing.TB, device *gpu.Device, img *gpu.Image) []mgl32.Vec3 {
	t.Helper()
	texels := make([]geom.Half4, img.Extent.Width*img.Extent.Height)
	require.NoError(t, device.ReadImage(img, 0, gpu.SliceBytes(texels)))
	colors := make([]mgl32.Vec3, len(texels))
	for i, texel := range texels {
		colors[i] = mgl32.Vec3{widen(texel[0]), widen(texel[1]), widen(texel[2])}
	}
	return colors
}

func widen(half uint16) float32 {
	exponent, fraction := int(half>>10&31), float64(half&1023)/1024
	size := math.Ldexp(1+fraction, exponent-15)
	switch exponent {
	case 0:
		size = math.Ldexp(fraction, -14)
	case 31:
		size = math.Inf(1) * (1 - math.Ceil(fraction)) // NaN, if there is a fraction
	}
	return float32(size) * (1 - 2*float32(half>>15))
}
