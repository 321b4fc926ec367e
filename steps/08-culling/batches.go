package main

import (
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/parallel"
)

// BatchKey is what cannot change in the middle of a draw call.
type BatchKey struct {
	Mesh        *Mesh // handles, so that a batch outlives a reload
	Material    *Material
	Mirrored    bool // its triangles wind the other way
	CastsShadow bool // it is in the shadow passes
}

// Batch is all the instances with one key, side by side with no gaps.
type Batch struct {
	BatchKey
	Instances []Instance
	Bounds    geom.Box // around them all
	First     int      // where they start in the GPU's buffer

	owners      []InstanceID // of each instance
	pages       []page       // one for each pageSize instances that it has room for in that buffer
	meshBounds  geom.Box     // as they were when the pages were measured
	dirty       atomic.Bool  // some page has
	needsUpload bool         // some page is
}

// InstanceID names an instance for as long as it lives, wherever it is kept. 0 names none.
type InstanceID uint32

// Batches keeps instances from frame to frame, so that a frame pays only for those
// that have changed. Add, Move and Remove take constant time.
type Batches struct {
	List     []*Batch
	Capacity int // instances that the GPU's buffer must have room for

	byKey   map[BatchKey]*Batch
	places  []place      // by InstanceID
	freeIDs []InstanceID // that are free to be given out again
	end     int          // of the part of the GPU's buffer that has been given out

	stale     []place // the first instance of each page that is to be measured
	measuring *parallel.Job
}

type place struct {
	batch *Batch
	index int
}

// NewBatches returns a set with no instances.
func NewBatches() *Batches {
	b := &Batches{byKey: map[BatchKey]*Batch{}, places: make([]place, 1)}
	b.measuring = parallel.NewJob("measure pages", pagesPerChunk, b.measure)
	return b
}

// Add puts an instance at the end of its batch, which the model's winding helps to choose.
func (b *Batches) Add(key BatchKey, model *mgl32.Mat4, tint, glow mgl32.Vec4) InstanceID {
	key.Mirrored = material.Mirrors(model)
	batch := b.byKey[key]
	if batch == nil {
		batch = &Batch{BatchKey: key}
		b.byKey[key], b.List = batch, append(b.List, batch)
	}
	id := InstanceID(len(b.places))
	if last := len(b.freeIDs) - 1; last >= 0 {
		id, b.freeIDs = b.freeIDs[last], b.freeIDs[:last]
	} else {
		b.places = append(b.places, place{})
	}
	b.places[id] = place{batch, len(batch.Instances)}
	batch.Instances = append(batch.Instances, Instance{Tint: geom.Halve(tint), Glow: geom.Halve(glow)})
	batch.owners = append(batch.owners, id)
	b.Move(id, model)
	return id
}

// Move gives an instance a new matrix, unless that would turn it inside out: it
// belongs in another batch then. Different instances may be moved at the same time.
func (b *Batches) Move(id InstanceID, model *mgl32.Mat4) (ok bool) {
	at := b.places[id]
	if material.Mirrors(model) != at.batch.Mirrored {
		return false
	}
	at.batch.Instances[at.index].setModel(model)
	at.batch.markDirty(at.index)
	return true
}

// Remove destroys an instance. The batch's last one fills the gap, and its id follows it there.
func (b *Batches) Remove(id InstanceID) {
	at := b.places[id]
	batch, last := at.batch, len(at.batch.Instances)-1
	batch.Instances[at.index], batch.owners[at.index] = batch.Instances[last], batch.owners[last]
	b.places[batch.owners[last]] = at
	batch.Instances, batch.owners = batch.Instances[:last], batch.owners[:last]
	batch.markDirty(at.index)
	batch.markDirty(last)
	b.places[id], b.freeIDs = place{}, append(b.freeIDs, id)
}

// Len returns the number of instances.
func (b *Batches) Len() int { return len(b.places) - 1 - len(b.freeIDs) }
