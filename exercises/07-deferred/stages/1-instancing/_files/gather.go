package main

import (
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/vk"
)

// gatherBatches makes an instance for every entity that has a mesh, and groups the instances into batches.
func gatherBatches(app *App) *Batches {
	world, batches, byKey := app.Scene.Entities, &Batches{}, map[BatchKey]*Batch{}
	for id, meshRenderer := range entity.TableOf[MeshRenderer](world).All() {
		if meshRenderer.Mesh.Value == nil { // The mesh is still loading.
			continue
		}
		model, glow := world.Matrix(id), meshRenderer.Glow.Vec4(0)
		if meshRenderer.Pulse {
			glow[3] = 1
		}
		if app.isSelected(id) {
			glow = glow.Add(selectionGlow.Vec4(0))
		}
		instance := Instance{Tint: geom.Halve(meshRenderer.Tint), Glow: geom.Halve(glow)}
		instance.setModel(&model)

		key := BatchKey{meshRenderer.Mesh, meshRenderer.Material, material.Mirrors(&model), meshRenderer.CastsShadow}
		batch := byKey[key]
		if batch == nil {
			batch = &Batch{BatchKey: key, Bounds: geom.EmptyBox(), meshBounds: key.Mesh.Value.Bounds}
			byKey[key], batches.List = batch, append(batches.List, batch)
		}
		batch.Instances = append(batch.Instances, instance)
		center, half := batch.meshBounds.Center(), batch.meshBounds.Size().Mul(0.5)
		instance.extend(&batch.Bounds, &center, &half)
	}
	for _, batch := range batches.List { // The batches lie one after another in the GPU's buffer.
		batch.First = batches.Capacity
		batches.Capacity += len(batch.Instances)
	}
	return batches
}

// Upload records one copy for each batch, and returns the number of bytes copied.
func (b *Batches) Upload(cmd vk.CommandBuffer, buffer *gpu.Buffer) (bytes int, err error) {
	for _, batch := range b.List {
		if err := buffer.Update(cmd, uint64(batch.First)*instanceBytes, gpu.SliceBytes(batch.Instances)); err != nil {
			return 0, err
		}
	}
	return b.Capacity * instanceBytes, nil
}
