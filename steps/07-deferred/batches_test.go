package main

import (
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/rendertest"
)

var (
	white    = mgl32.Vec4{1, 1, 1, 1}
	unitMesh = &mesh.Mesh{Bounds: geom.Box{Min: mgl32.Vec3{0, -1, 2}, Max: mgl32.Vec3{1, 1, 3}}}
)

// After any sequence of edits and uploads, the GPU's copy must match a reference that is kept in a map.
func TestTheGPUsCopyFollowsAnyChanges(t *testing.T) {
	screen := rendertest.NewScreen(t, 4, 4)
	const room = 1 << 15
	buffer, err := screen.Device.NewBuffer("copy", room*instanceBytes, vk.BufferUsageTransferDstBit, gpu.GPUToCPU)
	require.NoError(t, err)
	defer buffer.Destroy()
	assert.EqualValues(t, instanceBytes, unsafe.Sizeof(Instance{}))

	rapid.Check(t, func(t *rapid.T) {
		b, meshes := NewBatches(), []*Mesh{{Value: unitMesh}, {Value: unitMesh}, {Value: unitMesh}}
		var ids []InstanceID
		models := map[InstanceID]mgl32.Mat4{}
		matrix := func(t *rapid.T) mgl32.Mat4 {
			x := float32(rapid.IntRange(-50, 50).Draw(t, "x"))
			return mgl32.Translate3D(x, 1, 2).Mul4(mgl32.HomogRotate3DY(x)).Mul4(mgl32.Scale3D(rapid.SampledFrom([]float32{2, -1}).Draw(t, "scale"), 1, 1))
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				key, model := BatchKey{Mesh: rapid.SampledFrom(meshes).Draw(t, "mesh")}, matrix(t)
				for range rapid.IntRange(1, 150).Draw(t, "count") {
					model[13]++
					id := b.Add(key, &model, white, white)
					ids, models[id] = append(ids, id), model
				}
			},
			"move": func(t *rapid.T) {
				if len(ids) == 0 {
					t.Skip()
				}
				id, model := rapid.SampledFrom(ids).Draw(t, "id"), matrix(t)
				sameWinding := model.Det() < 0 == (models[id].Det() < 0)
				if require.Equal(t, sameWinding, b.Move(id, &model)); sameWinding {
					models[id] = model
				}
			},
			"remove": func(t *rapid.T) {
				from := rapid.IntRange(0, len(ids)).Draw(t, "from")
				to := min(from+rapid.IntRange(1, 100).Draw(t, "count"), len(ids))
				for _, id := range ids[from:to] {
					b.Remove(id)
					delete(models, id)
				}
				ids = append(ids[:from], ids[to:]...)
			},
			"a frame that is not drawn": func(*rapid.T) { b.Refresh() },
			"a frame": func(t *rapid.T) {
				b.Refresh()
				screen.Frame(func(frame *gpu.Frame) error {
					_, err := b.Upload(frame.Cmd, buffer)
					return err
				})
				require.NoError(t, screen.Device.WaitIdle())
				require.False(t, b.NeedsUpload())
				require.Equal(t, len(ids), b.Len())
				onGPU := make([]Instance, min(b.Capacity, room))
				require.NoError(t, buffer.Read(0, gpu.SliceBytes(onGPU)))
				bounds := map[*Batch]geom.Box{}
				for _, batch := range b.List {
					bounds[batch] = geom.EmptyBox()
				}
				for id, model := range models {
					at := b.places[id]
					if onGPU[at.batch.First+at.index].Model != [3]mgl32.Vec4{model.Row(0), model.Row(1), model.Row(2)} {
						t.Fatalf("instance %d is wrong on the GPU", id)
					}
					bounds[at.batch] = bounds[at.batch].Union(unitMesh.Bounds.Transformed(model))
				}
				for batch, want := range bounds {
					require.Less(t, want.Min.Sub(batch.Bounds.Min).Len()+want.Max.Sub(batch.Bounds.Max).Len(), float32(1e-3))
				}
			},
		})
	})
}

// BenchmarkChurn shows that the cost of an instance does not depend on how many there are.
func BenchmarkChurn(b *testing.B) {
	for name, count := range map[string]int{"1,000": 1000, "500,000": 500_000} {
		b.Run(name, func(b *testing.B) {
			batches, key, model := NewBatches(), BatchKey{Mesh: &Mesh{Value: unitMesh}}, mgl32.Ident4()
			for range count {
				batches.Add(key, &model, white, white)
			}
			batches.Refresh()
			for id := InstanceID(1); b.Loop(); id = id%InstanceID(count) + 1 {
				batches.Remove(id)
				batches.Move(batches.Add(key, &model, white, white), &model)
			}
		})
	}
}
