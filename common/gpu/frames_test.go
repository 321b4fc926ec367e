package gpu

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/vk"
)

// openStrict opens a device that must end the test with nothing reported and nothing leaked.
func openStrict(t *testing.T) *Device {
	t.Helper()
	before := vk.LiveObjects()
	d, err := Open(Config{Validate: true, Strict: true, Log: t.Output()})
	require.NoError(t, err)
	t.Cleanup(func() {
		assert.NoError(t, d.Close())
		assert.Equal(t, before, vk.LiveObjects(), "live objects")
	})
	return d
}

// fakePresenter is an offscreen presenter that follows a script.
type fakePresenter struct {
	offscreenPresenter
	t        *testing.T
	format   vk.Format
	count    uint32      // images to make, whatever is asked for
	order    []uint32    // images to hand out
	acquires []vk.Result // results to give; then success
	presents []vk.Result
	builds   int
	waited   time.Duration           // the sum of the limits that acquire was given
	waitedOn map[vk.Semaphore]uint32 // by a present whose image has not come back
}

func next[T any](script *[]T, otherwise T) T {
	if len(*script) == 0 {
		return otherwise
	}
	first := (*script)[0]
	*script = (*script)[1:]
	return first
}

func (f *fakePresenter) query() (surfaceSupport, error) {
	support, err := f.offscreenPresenter.query()
	support.formats = []vk.SurfaceFormat{{Format: f.format}}
	return support, err
}

func (f *fakePresenter) create(info vk.SwapchainCreateInfo) ([]vk.Image, error) {
	f.builds++
	f.waitedOn, info.MinImageCount = map[vk.Semaphore]uint32{}, f.count
	return f.offscreenPresenter.create(info)
}

func (f *fakePresenter) acquire(ready vk.Semaphore, limit time.Duration) (uint32, vk.Result, error) {
	f.waited += limit
	result := next(&f.acquires, vk.Success)
	if result == vk.Timeout || result == vk.NotReady {
		return 0, result, nil
	} else if result < 0 {
		return 0, 0, &vk.Error{Call: "acquire", Result: result}
	}
	image, _, err := f.offscreenPresenter.acquire(ready, limit)
	image = next(&f.order, image)
	for semaphore, owner := range f.waitedOn {
		if owner == image {
			delete(f.waitedOn, semaphore)
		}
	}
	return image, result, err
}

func (f *fakePresenter) present(image uint32, drawn vk.Semaphore) (vk.Result, error) {
	assert.NotContains(f.t, f.waitedOn, drawn, "a semaphore was signalled while a present may be waiting on it")
	f.waitedOn[drawn] = image
	_, err := f.offscreenPresenter.present(image, drawn)
	result := next(&f.presents, vk.Success)
	if result < 0 {
		return 0, &vk.Error{Call: "present", Result: result}
	}
	return result, err
}

func fakeFrames(t *testing.T, format vk.Format) (*Frames, *fakePresenter) {
	return fakeFramesOn(t, openStrict(t), format)
}

func fakeFramesOn(t *testing.T, d *Device, format vk.Format) (*Frames, *fakePresenter) {
	fake := &fakePresenter{t: t, format: format, count: 3}
	fake.device, fake.extent = d, vk.Extent2D{Width: 8, Height: 8}
	frames, err := d.newFrames(FramesConfig{KeepLast: true}, fake)
	require.NoError(t, err)
	t.Cleanup(frames.Destroy)
	return frames, fake
}

// turn goes once round a frame loop, and reports whether it drew.
func turn(t *testing.T, frames *Frames, record func(*Frame)) bool {
	t.Helper()
	frame, err := frames.Begin()
	require.NoError(t, err)
	if frame == nil {
		return false
	}
	frame.Target.Discard(frame.Cmd, ColorWrite)
	if record != nil {
		record(frame)
	}
	require.NoError(t, frames.End())
	return true
}

func TestPresentSemaphoresBelongToImages(t *testing.T) {
	frames, fake := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
	fake.order = []uint32{0, 1, 0, 0, 2, 2, 1}
	for range len(fake.order) {
		require.True(t, turn(t, frames, nil))
	}
	assert.Len(t, fake.waitedOn, 3)
}

// A fence that is reset and never submitted would hang this test.
func TestFramesSurviveEveryResult(t *testing.T) {
	for name, test := range map[string]struct {
		acquire, present vk.Result
		drawn, builds    int
	}{
		"out of date at acquire": {acquire: vk.ErrorOutOfDate, drawn: 5, builds: 2},
		"suboptimal at acquire":  {acquire: vk.Suboptimal, drawn: 6, builds: 2},
		"timeout at acquire":     {acquire: vk.Timeout, drawn: 5, builds: 1},
		"out of date at present": {present: vk.ErrorOutOfDate, drawn: 6, builds: 2},
		"suboptimal at present":  {present: vk.Suboptimal, drawn: 6, builds: 2},
	} {
		t.Run(name, func(t *testing.T) {
			frames, fake := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
			fake.acquires, fake.presents = []vk.Result{vk.Success, test.acquire}, []vk.Result{vk.Success, test.present}
			drawn := 0
			for range 6 {
				turn(t, frames, func(*Frame) { drawn++ })
			}
			assert.Equal(t, test.drawn, drawn)
			assert.Equal(t, test.builds, fake.builds)
		})
	}
}

func TestALostSurfaceIsAnError(t *testing.T) {
	frames, fake := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
	fake.acquires = []vk.Result{vk.ErrorSurfaceLost}
	_, err := frames.Begin()
	require.ErrorIs(t, err, vk.ErrorSurfaceLost)
}

func TestMinimiseAndResize(t *testing.T) {
	frames, fake := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
	settled := func() int {
		require.NoError(t, frames.device.WaitIdle())
		return vk.LiveObjects()
	}
	require.True(t, turn(t, frames, nil))
	objects := settled()

	fake.extent = vk.Extent2D{}
	assert.False(t, turn(t, frames, nil))
	assert.False(t, turn(t, frames, nil))
	for _, count := range []uint32{5, 2, 3} { // no result says so: only the size changes
		fake.count, fake.extent = count, vk.Extent2D{Width: 10 * count, Height: 10}
		for range 2 * count {
			assert.True(t, turn(t, frames, func(frame *Frame) { assert.EqualValues(t, count, frame.Aspect()) }))
		}
	}
	assert.Equal(t, objects, settled())

	fake.extent = vk.Extent2D{} // and end the run while minimised
	assert.False(t, turn(t, frames, nil))
	shot, err := frames.Screenshot()
	require.NoError(t, err)
	assert.Equal(t, 30, shot.Rect.Dx())
}

func TestBarriersWaitForTheFrameBefore(t *testing.T) {
	frames, _ := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
	d := frames.device
	depth, err := d.NewImage(ImageDesc{Format: d.Limits.DepthFormat, Extent: vk.Extent2D{Width: 8, Height: 8}, Usage: vk.ImageUsageDepthStencilAttachmentBit})
	require.NoError(t, err)
	defer depth.Destroy()

	var last vk.ImageMemoryBarrier2
	record := recordBarrier
	defer func() { recordBarrier = record }()
	recordBarrier = func(cmd vk.CommandBuffer, barrier vk.ImageMemoryBarrier2) {
		if record(cmd, barrier); barrier.Image == depth.Handle {
			last = barrier
		}
	}
	for range 2 {
		turn(t, frames, func(frame *Frame) { depth.Discard(frame.Cmd, DepthWrite) })
	}
	assert.Equal(t, vk.ImageLayoutUndefined, last.OldLayout)
	assert.Equal(t, vk.PipelineStage2EarlyFragmentTestsBit|vk.PipelineStage2LateFragmentTestsBit, last.SrcStageMask)
	assert.NotZero(t, last.SrcAccessMask&vk.Access2DepthStencilAttachmentWriteBit)
}

func TestValidationCanFail(t *testing.T) {
	for name, mistake := range map[string]func(*Device, *Buffer){
		"SYNC-HAZARD-WRITE-AFTER-WRITE": func(d *Device, b *Buffer) { // two copies with no barrier between
			cmd, source, err := d.stage(make([]byte, b.Size))
			require.NoError(t, err)
			vk.CmdCopyBuffer(cmd, source.Buffer, b.Handle, []vk.BufferCopy{{SrcOffset: source.Offset, Size: b.Size}})
			b.Destroy()
		},
		"VUID-vkDestroyDevice-device": func(*Device, *Buffer) {}, // a leak
	} {
		var log strings.Builder
		d, err := Open(Config{Validate: true, Log: &log})
		require.NoError(t, err)
		buffer, err := d.UploadBuffer("victim", vk.BufferUsageVertexBufferBit, make([]byte, 16))
		require.NoError(t, err)
		mistake(d, buffer)
		require.ErrorContains(t, d.Close(), "validation layer")
		assert.Contains(t, log.String(), name)
		assert.Contains(t, log.String(), "victim", "objects are reported by name")
	}
}

func TestOnlyARealResizeExcusesTheExtent(t *testing.T) {
	log := &validationLog{out: t.Output(), printed: map[string]int{}}
	complain := func() { log.receive(vk.DebugMessage{ID: extentRules[0]}) }
	log.excuseExtentRace(complain, func() bool { return true })
	require.NoError(t, log.err())
	log.excuseExtentRace(complain, func() bool { return false })
	require.Error(t, log.err())
}

func TestPassesAreTimed(t *testing.T) {
	frames, _ := fakeFrames(t, vk.FormatB8G8R8A8Unorm)
	for range FramesInFlight + 1 {
		turn(t, frames, func(frame *Frame) {
			for range maxPasses + 2 {
				frame.BeginPass("pass")
				frame.EndPass()
			}
		})
	}
	timings := frames.Timings()
	require.Len(t, timings.Passes, maxPasses)
	assert.Equal(t, "pass", timings.Passes[0].Name)
	assert.Positive(t, timings.Total)
	assert.LessOrEqual(t, timings.Passes[0].Time, timings.Total)
}
