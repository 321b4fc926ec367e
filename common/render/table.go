package render

import (
	"cmp"
	"math/bits"
	"sync/atomic"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/vk"
)

const (
	pageSize = 64 // A page of 64 slots is the unit of uploading, and what one work group culls.
	noBatch  = 0  // This id marks an empty slot.
)

// table is the one array that holds all instances, as the GPU has it.
// Each batch has a range of its slots, and the batch's Instances are a slice of that range.
type table struct {
	instances []Instance
	batchIDs  []uint32 // Each slot names its batch, and through that its mesh and its material.
	end       int      // No batch has a slot from here on.

	pages   []page
	dirty   atomic.Bool // At least one page is dirty.
	version uint64      // how many commits have found a change
}

type page struct {
	dirty   atomic.Bool // A slot has changed since the last commit.
	version uint64      // the version of the table in which it last changed
}

// usedPages returns how many pages hold the slots of batches.
func (t *table) usedPages() int { return (t.end + pageSize - 1) / pageSize }

// markDirty notes that one of a batch's slots has changed. It reads before writing, to avoid cache-line contention.
func (t *table) markDirty(batch *Batch, index int) {
	if index >= batch.room {
		return
	}
	if p := &t.pages[(batch.First+index)/pageSize]; !p.dirty.Load() {
		p.dirty.Store(true)
		t.dirty.Store(true)
	}
}

// setBatchID writes the batch's id, or noBatch, to one of its slots.
func (t *table) setBatchID(batch *Batch, index int, id uint32) {
	if index < batch.room {
		t.batchIDs[batch.First+index] = id
		t.markDirty(batch, index)
	}
}

// vacate frees the range of a batch that is full. The next append copies the batch's instances out of the table.
func (t *table) vacate(batch *Batch) {
	for i := range batch.room {
		t.setBatchID(batch, i, noBatch)
	}
	batch.room = 0
}

// rangeAfter returns the first range at or after a slot that suits some number of instances. A large batch gets an eighth extra.
// A small one gets an aligned power of two, which lies within one page. Culling keeps the order within a page, so every run draws alike.
func rangeAfter(slot, instances int) (first, room int) {
	room = (instances*9/8/pageSize + 1) * pageSize
	if instances <= pageSize {
		room = 1 << bits.Len(uint(instances-1))
	}
	alignment := min(room, pageSize)
	return (slot + alignment - 1) / alignment * alignment, room
}

// endAfter returns where the table would end, if the batches that have no room were placed from a slot on.
func endAfter(slot int, batches []*Batch) int {
	for _, batch := range batches {
		if batch.room == 0 {
			first, room := rangeAfter(slot, len(batch.Instances))
			slot = first + room
		}
	}
	return slot
}

// place gives a range at the end of the table to each batch that has none. If the table
// is full, or mostly empty, all batches move to a new one, which has an eighth to spare.
func (t *table) place(batches []*Batch, instances int) {
	const leastSpare = 16 * pageSize
	if endAfter(t.end, batches) > len(t.instances) || t.end > 8*instances+leastSpare {
		for _, batch := range batches {
			batch.room = 0
		}
		pages := (endAfter(0, batches)*9/8 + leastSpare) / pageSize
		t.instances, t.batchIDs, t.pages, t.end = make([]Instance, pages*pageSize), make([]uint32, pages*pageSize), make([]page, pages), 0
	}
	for _, batch := range batches {
		if batch.room > 0 {
			continue
		}
		batch.First, batch.room = rangeAfter(t.end, len(batch.Instances))
		t.end = batch.First + batch.room
		batch.Instances = append(t.instances[batch.First:batch.First:t.end], batch.Instances...)
		for i := range batch.room {
			t.markDirty(batch, i)
		}
		for i := range batch.Instances {
			t.batchIDs[batch.First+i] = batch.id
		}
	}
}

// commit gives the dirty pages a new version.
func (t *table) commit() {
	if !t.dirty.Swap(false) {
		return
	}
	t.version++
	for i := range t.usedPages() {
		if p := &t.pages[i]; p.dirty.Load() {
			p.dirty.Store(false)
			p.version = t.version
		}
	}
}

// upload records the copies for each run of pages that is newer than a version, and returns the bytes of the instances.
// It changes nothing, so each view can catch up at its own pace.
func (t *table) upload(cmd vk.CommandBuffer, instances, batchIDs *gpu.Buffer, since uint64) (bytes int, err error) {
	for first := 0; first < t.usedPages() && err == nil; first++ {
		end := first
		for end < t.usedPages() && t.pages[end].version > since {
			end++
		}
		if from, to := first*pageSize, end*pageSize; from < to {
			err = cmp.Or(instances.Update(cmd, uint64(from)*instanceBytes, gpu.SliceBytes(t.instances[from:to])),
				batchIDs.Update(cmd, uint64(from)*gpu.SizeOf[uint32](), gpu.SliceBytes(t.batchIDs[from:to])))
			first, bytes = end, bytes+(to-from)*instanceBytes
		}
	}
	return bytes, err
}
