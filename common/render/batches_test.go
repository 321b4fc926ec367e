package render_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

// Whatever is done to the batches, and however seldom a view draws, its copy ends up as a plain map says it should.
func TestEachViewsCopyOfTheInstancesFollowsAnyChanges(t *testing.T) {
	l, r, batches := newLab(t, 4, 4), rand.New(rand.NewPCG(7, 7)), render.NewBatches()
	meshes, unloaded := make([]*render.Mesh, 12), &render.Material{} // so nothing is drawn
	for i := range meshes {
		meshes[i] = &render.Mesh{}
	}
	var ids []render.InstanceID
	models := map[render.InstanceID]mgl32.Mat4{}

	var onGPU []render.Instance
	var batchIDs []uint32
	var views [2]*render.View
	for i := range views {
		config := render.Config{Device: l.Screen.Device, Screen: l.Screen.Frames.Format(), Materials: l.Assets.Factory}
		view, err := render.NewView(config, func(v *render.View) {
			readBack(v, "instances", &onGPU)
			readBack(v, "batch ids", &batchIDs)
		})
		require.NoError(t, err)
		defer view.Destroy()
		view.List = render.DrawList{Camera: l.Camera, CullCamera: l.Camera, Batches: batches, Off: render.Off{OcclusionCulling: true}}
		views[i] = view
	}
	check := func(view *render.View) {
		batches.Refresh()
		l.Screen.Frame(view.Draw)
		require.Equal(t, len(models), l.counts().Instances)
		for id, m := range models {
			batch, index := batches.Locate(id)
			if slot := batch.First + index; onGPU[slot].Model != [3]mgl32.Vec4{m.Row(0), m.Row(1), m.Row(2)} || batchIDs[slot] != batch.ID() {
				t.Fatalf("Instance %d is wrong on the GPU.", id)
			}
		}
		filled := slices.DeleteFunc(slices.Clone(batchIDs[:batches.UsedSlots()]), func(id uint32) bool { return id == 0 })
		require.Len(t, filled, len(models), "Every other slot is empty.")
	}

	matrix := func() mgl32.Mat4 { return pose(scatter(r, 50), scatter(r, 2), 360*r.Float32(), geom.Up()).Matrix() }
	capacities := map[int]bool{}
	for step := range 360 {
		// The scene grows and shrinks in turn, so that batches outgrow their pages, and also vanish.
		adds := []int{5, 1}[step/60%2]
		switch action := r.IntN(14); {
		case action < adds || len(ids) == 0:
			key := render.BatchKey{Mesh: meshes[r.IntN(len(meshes))], Material: unloaded}
			for range 1 + r.IntN(1<<r.IntN(10)) {
				m := matrix()
				id := batches.Add(key, &m, white.Vec4(1), mgl32.Vec4{})
				ids, models[id] = append(ids, id), m
			}
		case action < 6:
			for range min(1+r.IntN(1<<r.IntN(10)), len(ids)) {
				i := r.IntN(len(ids))
				batches.Remove(ids[i])
				delete(models, ids[i])
				ids = slices.Delete(ids, i, i+1)
			}
		case action < 10:
			id, m := ids[r.IntN(len(ids))], matrix()
			sameWinding := m.Det() < 0 == (models[id].Det() < 0)
			require.Equal(t, sameWinding, batches.Move(id, &m))
			if sameWinding {
				models[id] = m
			}
		case action == 10:
			batches.Refresh() // a frame that no view draws
		case action == 11:
			check(views[1])
		default:
			check(views[0])
		}
		capacities[len(onGPU)] = true
	}
	assert.Greater(t, len(capacities), 2, "The buffer must have grown at least twice.")
}
