package gpu

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/vk"
)

func TestThousandsOfResourcesShareFewAllocations(t *testing.T) {
	d := openStrict(t)
	var owned Owned
	layout, err := d.NewSetLayout("test", []Binding{
		{Binding: 0, Type: vk.DescriptorTypeUniformBuffer}, {Binding: 1, Type: vk.DescriptorTypeCombinedImageSampler},
	})
	require.NoError(t, err)
	defer layout.Destroy()
	for range 5000 {
		buffer, err := d.UploadBuffer("test", vk.BufferUsageUniformBufferBit, make([]byte, 100))
		require.NoError(t, err)
		texture, err := d.UploadTexture("test", picture.Solid(1, 2, 3), SRGB)
		require.NoError(t, err)
		set, err := layout.NewSet(buffer, Texture{Image: texture})
		require.NoError(t, err)
		require.NotSame(t, buffer.memory.block, texture.memory.block, "buffers and images are kept apart")
		owned.Add(buffer, texture, set)
	}
	assert.Less(t, d.MemoryUse().Blocks, 20)
	assert.Greater(t, len(layout.pools), 1, "the pools grew")
	assert.Len(t, d.samplers, 1)

	owned.Destroy()
	require.NoError(t, d.WaitIdle())
	assert.Equal(t, 1, d.MemoryUse().Blocks, "only the ring is left")
	assert.Len(t, layout.spare, 5000)
}

func TestOffsetsAndFlushesAreAligned(t *testing.T) {
	d := openStrict(t)
	for _, size := range []int{1, 255, 257, ringChunkBytes - 1, 3, ringChunkBytes + 1} {
		got, err := d.Transient(make([]byte, size))
		require.NoError(t, err)
		assert.Zero(t, got.Offset%worstAlignment)

		buffer, err := d.NewBuffer("test", uint64(size), vk.BufferUsageUniformBufferBit, CPUToGPU)
		require.NoError(t, err)
		defer buffer.Destroy()
		require.False(t, buffer.memory.block.coherent)
		flushed := buffer.memory.mappedRange(buffer.Size-1, 1, d.Limits.flushAtom)
		assert.Zero(t, flushed.Offset%worstAlignment)
		assert.EqualValues(t, worstAlignment, flushed.Size)
		assert.GreaterOrEqual(t, flushed.Offset, buffer.memory.Offset)
		assert.LessOrEqual(t, flushed.Offset+flushed.Size, buffer.memory.Offset+buffer.memory.Size)
		require.ErrorContains(t, buffer.Write(1, make([]byte, size)), "do not fit")
	}
}

func TestTheRingGoesRound(t *testing.T) {
	frames, _ := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
	data, seen := make([]byte, ringChunkBytes*2/3), map[vk.Buffer]int{}
	for n := range 20 {
		turn(t, frames, func(*Frame) {
			got, err := frames.device.Transient(data)
			require.NoError(t, err)
			if last, ok := seen[got.Buffer]; ok {
				assert.GreaterOrEqual(t, n-last, FramesInFlight, "reused while in flight")
			}
			seen[got.Buffer] = n
		})
	}
	assert.LessOrEqual(t, len(seen), FramesInFlight+2)
}

func TestDestroyingWaitsForFramesInFlight(t *testing.T) {
	frames, _ := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
	d, freed := frames.device, false
	turn(t, frames, func(*Frame) {
		d.retired.add(func() { freed = true })
		require.NoError(t, d.WaitIdle())
		assert.False(t, freed, "the frame being recorded may use it")
	})
	turn(t, frames, nil)
	assert.False(t, freed)
	turn(t, frames, nil)
	assert.True(t, freed)
}

func TestUploadsArrive(t *testing.T) {
	d := openStrict(t)
	want := bytes.Repeat([]byte{1, 2, 3}, 1000)
	buffer, err := d.UploadBuffer("test", vk.BufferUsageTransferSrcBit, want)
	require.NoError(t, err)
	defer buffer.Destroy()
	require.NoError(t, d.WaitIdle())
	got := make([]byte, len(want))
	require.NoError(t, d.readBack(got, func(cmd vk.CommandBuffer, to vk.Buffer) {
		vk.CmdCopyBuffer(cmd, buffer.Handle, to, []vk.BufferCopy{{Size: buffer.Size}})
	}))
	assert.Equal(t, want, got)

	_, err = d.NewImage(ImageDesc{Name: "huge.png", Extent: vk.Extent2D{Width: 1 << 20, Height: 1}})
	require.ErrorContains(t, err, "huge.png: it is 1048576x1")
}

func TestMipmapsAverageLight(t *testing.T) {
	d := openStrict(t)
	stripes := image.NewNRGBA(image.Rect(0, 0, 16, 4))
	for i := range 32 {
		stripes.Set(2*(i%8), i/8, color.White)
	}
	for space, want := range map[ColorSpace]float64{SRGB: 188, Linear: 128} {
		texture, err := d.UploadTexture("stripes", stripes, space)
		require.NoError(t, err)
		defer texture.Destroy()
		require.EqualValues(t, 5, texture.MipLevels)
		texel := make([]byte, bytesPerPixel)
		require.NoError(t, d.ReadImage(texture, 4, texel))
		assert.InDelta(t, want, texel[0], 2)
	}
}
