package main

import (
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/parallel"
)

// BatchKey is the state that cannot change within a draw call. Instances with equal keys are drawn together.
type BatchKey struct {
	Mesh        *Mesh // The key holds handles, so a batch stays valid when its files are reloaded.
	Material    *Material
	Mirrored    bool // A mirroring transform reverses the winding order of the triangles.
	CastsShadow bool // The shadow pass draws the batch only if CastsShadow is set.
}

// Batch holds all the instances that have the same key, packed with no gaps.
type Batch struct {
	BatchKey
	Instances []Instance
	Bounds    geom.Box // Bounds encloses all the instances, in world space.
	First     int      // First is the index of the batch's first instance in the GPU's buffer.

	owners      []InstanceID // owners[i] is the id of Instances[i].
	pages       []page       // Each page covers pageSize of the batch's slots in the GPU's buffer.
	meshBounds  geom.Box     // The pages' bounds were computed from this box of the mesh.
	dirty       atomic.Bool  // At least one page needs new bounds.
	needsUpload bool         // At least one page must be uploaded.
}

// InstanceID identifies an instance, and stays valid when the instance moves within its batch. 0 means no instance.
type InstanceID uint32

// Batches keeps instances from frame to frame, so that a frame pays only for the instances that have changed.
// Add, Move and Remove take constant time.
type Batches struct {
	List     []*Batch
	Capacity int // Capacity is how many instances the GPU's buffer must hold.

	byKey   map[BatchKey]*Batch
	places  []place      // places[id] says where an instance is stored.
	freeIDs []InstanceID // Add reuses these ids of removed instances.
	end     int          // The unallocated part of the GPU's buffer starts at this index.

	stale     []place // stale holds the first instance of each page that needs new bounds.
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

// Add appends an instance to the batch for key. It sets key.Mirrored from the model matrix.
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

// Move sets an instance's matrix. It returns false if the instance would start or stop being
// mirrored, and so needs another batch. Different instances may be moved concurrently.
func (b *Batches) Move(id InstanceID, model *mgl32.Mat4) (ok bool) {
	at := b.places[id]
	if material.Mirrors(model) != at.batch.Mirrored {
		return false
	}
	at.batch.Instances[at.index].setModel(model)
	at.batch.markDirty(at.index)
	return true
}

// Remove destroys an instance. The batch's last instance moves into the gap, and its entry in places is updated.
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
