package gpu

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/vk"
)

// twoWindows returns the frames of two fake windows on one device.
func twoWindows(t *testing.T) (fast, slow *Frames, slowDisplay *fakePresenter) {
	d := openStrict(t)
	fast, _ = fakeFramesOn(t, d, vk.FormatB8G8R8A8Unorm)
	slow, slowDisplay = fakeFramesOn(t, d, vk.FormatR8G8B8A8Unorm)
	return fast, slow, slowDisplay
}

func TestASlowDisplayIsNeverWaitedFor(t *testing.T) {
	fast, slow, display := twoWindows(t)
	for range 4 {
		display.acquires = append(display.acquires, vk.NotReady, vk.NotReady, vk.Success)
	}
	var fastSlots, slowSlots []int
	for range 12 {
		require.True(t, turn(t, fast, func(frame *Frame) { fastSlots = append(fastSlots, frame.Slot) }))
		require.NoError(t, fast.Finish()) // so that only the display can be the reason for a refusal
		ready, err := slow.Ready()
		require.NoError(t, err)
		if ready {
			require.True(t, turn(t, slow, func(frame *Frame) { slowSlots = append(slowSlots, frame.Slot) }))
		}
	}
	assert.Zero(t, display.waited)
	assert.Equal(t, []int{0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1}, fastSlots)
	assert.Equal(t, []int{0, 1, 0, 1}, slowSlots)

	ready, err := slow.Ready() // The window then closes with an image that it never drew to.
	require.NoError(t, err)
	assert.True(t, ready)
}

func TestAStoppedWindowHoldsNothingBackAndLosesNothing(t *testing.T) {
	fast, stopped, display := twoWindows(t)
	d := fast.device
	source, err := d.UploadBuffer("answer", vk.BufferUsageTransferSrcBit, []byte{1, 2, 3, 4})
	require.NoError(t, err)
	var delivered []byte
	turn(t, stopped, func(frame *Frame) {
		require.NoError(t, frame.ReadBack(source, 4, func(data []byte, _ *Counts) { delivered = data }))
	})
	source.Destroy()

	size := display.extent
	display.extent = vk.Extent2D{}
	chunk := make([]byte, ringChunkBytes)
	var objects [2]int
	for half := range objects {
		for range 10 {
			assert.False(t, turn(t, stopped, nil))
			turn(t, fast, func(*Frame) {
				_, err := d.Transient(chunk)
				require.NoError(t, err)
			})
		}
		objects[half] = vk.LiveObjects()
	}
	assert.Equal(t, objects[0], objects[1], "the ring goes round")
	assert.NotEmpty(t, d.retired.waiting, "the minimised window has not waited for the GPU to be idle")

	display.extent = size
	for range FramesInFlight {
		require.True(t, turn(t, stopped, nil))
	}
	assert.Equal(t, []byte{1, 2, 3, 4}, delivered)
}

func TestWhatIsDestroyedOutlastsAFrameOfEachWindow(t *testing.T) {
	first, second, display := twoWindows(t)
	freed := false
	first.device.retired.add(func() { freed = true })
	turn(t, first, nil)
	display.extent.Width++
	turn(t, second, nil) // This frame may use the object too.
	turn(t, first, nil)
	turn(t, first, nil) // It has waited for the first window's first frame.
	assert.False(t, freed)
	turn(t, first, nil)
	assert.True(t, freed)
}

func TestPacedWindowsAvoidFIFO(t *testing.T) {
	const fifo, immediate, mailbox = vk.PresentModeFifo, vk.PresentModeImmediate, vk.PresentModeMailbox
	for want, modes := range map[vk.PresentMode][]vk.PresentMode{mailbox: {fifo, immediate, mailbox}, immediate: {fifo, immediate}, fifo: {fifo}} {
		assert.Equal(t, want, surfaceSupport{modes: modes}.choosePacedMode())
	}
}
