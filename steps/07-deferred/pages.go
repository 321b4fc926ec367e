package main

import (
	"slices"
	"sync/atomic"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

const (
	pageSize      = 64 // A page of 64 instances (4 KiB) is the unit for computing bounds and for uploading.
	pagesPerChunk = 16 // Each core takes this many pages at a time.
)

// page holds the bounds and the state of pageSize consecutive instances in a batch.
type page struct {
	bounds      geom.Box
	dirty       atomic.Bool // An instance has changed since the bounds were computed.
	needsUpload bool        // The GPU's copy of the page is out of date.
}

// markDirty marks the page of an instance as changed. It reads the flag before writing, to avoid cache-line contention.
func (b *Batch) markDirty(index int) {
	if i := index / pageSize; i < len(b.pages) && !b.pages[i].dirty.Load() {
		b.pages[i].dirty.Store(true)
		b.dirty.Store(true)
	}
}

func (b *Batch) markAllDirty() {
	for i := range b.pages {
		b.markDirty(i * pageSize)
	}
}

// span returns the instances of the pages from first up to, but not including, end.
func (b *Batch) span(first, end int) []Instance {
	return b.Instances[min(first*pageSize, len(b.Instances)):min(end*pageSize, len(b.Instances))]
}

// Refresh drops empty batches, allocates room in the GPU's buffer, and recomputes the bounds of dirty pages.
// Call it after changing instances.
func (b *Batches) Refresh() {
	b.List = slices.DeleteFunc(b.List, func(batch *Batch) bool {
		if len(batch.Instances) == 0 {
			delete(b.byKey, batch.BatchKey)
		}
		return len(batch.Instances) == 0
	})
	b.allocatePages()
	b.stale = b.stale[:0]
	for _, batch := range b.List {
		if m := batch.Mesh.Value; m != nil && m.Bounds != batch.meshBounds { // The mesh has been loaded or reloaded.
			batch.meshBounds = m.Bounds
			batch.markAllDirty()
		}
		for i := 0; i < len(batch.pages) && batch.dirty.Load(); i++ {
			if batch.pages[i].dirty.Load() {
				b.stale = append(b.stale, place{batch, i * pageSize})
			}
		}
	}
	b.measuring.Run(len(b.stale))
	for _, batch := range b.List {
		if batch.dirty.Swap(false) {
			batch.Bounds, batch.needsUpload = geom.EmptyBox(), true
			for i := range batch.pages {
				batch.Bounds = batch.Bounds.Union(batch.pages[i].bounds)
			}
		}
	}
}

// allocatePages moves each batch that has outgrown its pages to the end of the buffer. When the buffer is full,
// all batches are repacked. Batches and buffer each get an eighth extra, so moving and repacking are rare.
func (b *Batches) allocatePages() {
	allocate := func(batch *Batch) {
		batch.First, batch.pages = b.end, make([]page, len(batch.Instances)*9/8/pageSize+1)
		b.end += len(batch.pages) * pageSize
		batch.markAllDirty()
	}
	for _, batch := range b.List {
		if len(batch.Instances) > len(batch.pages)*pageSize {
			allocate(batch)
		}
	}
	if b.end > b.Capacity {
		b.end = 0
		for _, batch := range b.List {
			allocate(batch)
		}
		const leastSpare = 64 * pageSize // Leave room for 64 new batches.
		b.Capacity = b.end*9/8 + leastSpare
	}
}

// measure recomputes the bounds of the pages in stale[from:to], and marks those pages for upload.
func (b *Batches) measure(from, to int) {
	for _, at := range b.stale[from:to] {
		i, box := at.index/pageSize, geom.EmptyBox()
		center, half := at.batch.meshBounds.Center(), at.batch.meshBounds.Size().Mul(0.5)
		instances := at.batch.span(i, i+1)
		for j := range instances {
			instances[j].extend(&box, &center, &half)
		}
		p := &at.batch.pages[i]
		p.bounds, p.needsUpload = box, true
		p.dirty.Store(false)
	}
}

// NeedsUpload reports whether there is anything for Upload to do.
func (b *Batches) NeedsUpload() bool {
	return slices.ContainsFunc(b.List, func(batch *Batch) bool { return batch.needsUpload })
}

// Upload records one copy for each run of consecutive changed pages, and returns the number of bytes copied.
func (b *Batches) Upload(cmd vk.CommandBuffer, buffer *gpu.Buffer) (bytes int, err error) {
	for _, batch := range b.List {
		for first := 0; batch.needsUpload && first < len(batch.pages); first++ {
			end := first
			for ; end < len(batch.pages) && batch.pages[end].needsUpload; end++ {
				batch.pages[end].needsUpload = false
			}
			data := gpu.SliceBytes(batch.span(first, end))
			if err := buffer.Update(cmd, uint64(batch.First+first*pageSize)*instanceBytes, data); err != nil {
				return 0, err
			}
			first, bytes = end, bytes+len(data)
		}
		batch.needsUpload = false
	}
	return bytes, nil
}
