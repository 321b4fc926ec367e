package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// A feed is 0.68 s ahead of the mix, which takes 256 KiB.
const feedBlocks, blockSamples = 16, 2048

var errStopped = errors.New("the track has stopped")

// feed is the sink that decodes a track's file, on a goroutine of its own. A fixed set of blocks
// goes round between the feed and the mix, so the feed waits whenever it is far enough ahead.
type feed struct {
	full, empty chan [][2]float32 // The feed closes full after its last block.
	stop        chan struct{}     // The mix closes this when it wants no more.

	block     [][2]float32 // the block that is being filled, or nil
	resampler *resampler
	resampled [][2]float32 // scratch memory
	downmixed bool
	peak      float32 // the highest of a downmix so far, and at least 1
}

// startFeed returns at once. What is wrong with the file becomes a notice.
func startFeed(name string, open func() (fs.File, error), loop bool) *feed {
	f := &feed{full: make(chan [][2]float32, feedBlocks), empty: make(chan [][2]float32, feedBlocks), stop: make(chan struct{}), peak: 1}
	for range feedBlocks {
		f.empty <- make([][2]float32, 0, blockSamples)
	}
	go func() {
		defer close(f.full)
		if err := f.run(name, open, loop); err != nil && !errors.Is(err, errStopped) {
			notice.Error(err)
		}
		if f.flush() == nil && f.block != nil {
			f.full <- f.block
		}
	}()
	return f
}

func (f *feed) run(name string, open func() (fs.File, error), loop bool) error {
	file, err := open()
	if err != nil {
		return fmt.Errorf("%s: %w", name, sidefile.Cause(err))
	}
	defer func() { _ = file.Close() }() // only read from
	content, err := sectionOf(file)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	warning, err := decodeInto(f, name, content)
	if warning != "" {
		notice.Warn(warning)
	}
	for loop && err == nil {
		_, err = decodeInto(f, name, content)
	}
	return err
}

// sectionOf gives access to any part of a file. Only one that has no ReadAt, as in a ZIP archive, is read into memory.
func sectionOf(file fs.File) (*io.SectionReader, error) {
	info, err := file.Stat()
	if err := sidefile.CheckFile(info, err); err != nil {
		return nil, err
	}
	reader, ok := file.(io.ReaderAt)
	if !ok {
		data, err := io.ReadAll(file)
		if err != nil {
			return nil, sidefile.Cause(err)
		}
		reader = bytes.NewReader(data)
	}
	content := io.NewSectionReader(reader, 0, info.Size())
	return content, sidefile.CheckContent(source{content}.peek(0, readBytes))
}

// begin keeps the resampler while the rate stays the same, so that its filter runs across the seam of a loop.
func (f *feed) begin(next format) error {
	f.downmixed = len(next.channels) > 2
	if f.resampler != nil && f.resampler.rate == next.rate {
		return nil
	}
	err := f.flush()
	f.resampler = newResampler(next.rate)
	return err
}

func (f *feed) add(samples [][2]float32) error {
	if f.downmixed { // The peak of the whole is not known, so the level goes down as each higher one comes.
		for i, sample := range samples {
			f.peak = max(f.peak, sample[0], -sample[0], sample[1], -sample[1])
			samples[i] = [2]float32{sample[0] / f.peak, sample[1] / f.peak}
		}
	}
	f.resampled = f.resampler.add(f.resampled[:0], samples)
	return f.send(f.resampled)
}

// flush sends what the resampler still holds.
func (f *feed) flush() error {
	if f.resampler == nil {
		return nil
	}
	return f.send(f.resampler.finish(nil))
}

func (f *feed) send(samples [][2]float32) error {
	for len(samples) > 0 {
		if f.block == nil {
			select {
			case f.block = <-f.empty:
			case <-f.stop:
				return errStopped
			}
		}
		n := min(len(samples), blockSamples-len(f.block))
		f.block, samples = append(f.block, samples[:n]...), samples[n:]
		if len(f.block) == blockSamples {
			f.full <- f.block // The channel has room for every block.
			f.block = nil
		}
	}
	return nil
}
