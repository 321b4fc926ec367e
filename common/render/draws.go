package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/vk"
)

// maxGroupDraws is the most commands that every device takes in one multi-draw.
const maxGroupDraws = 65535

// gpuBatch is Batch in batches.glsl.
type gpuBatch struct {
	Center     mgl32.Vec3
	FirstDraw  uint32
	HalfSize   mgl32.Vec3
	Levels     uint32
	ExcludedBy Filter
	Glows      uint32
	_          [2]uint32
}

// gpuDraw is Draw in batches.glsl: one level of detail of one batch.
type gpuDraw struct {
	IndexCount, FirstIndex, FirstVertex, FirstInstance, Level uint32
	Error                                                     float32
}

// drawRange is Group in commands.comp.
type drawRange struct{ First, Count uint32 }

// drawState is what must be bound to draw a batch. It copies fields of the material and
// the mesh, so that recording hundreds of groups reads one array, with no cache miss for each.
type drawState struct {
	material              *material.Material
	variant               material.Variant
	set                   vk.DescriptorSet
	poses                 Poses
	indexType             vk.IndexType
	mirrored, doubleSided bool
}

func (b *Batch) state() drawState {
	m := b.material
	return drawState{m, m.Variant(), m.Set.Handle, b.Poses, b.mesh.IndexType, b.Mirrored, m.DoubleSided}
}

// group is a run of draws that need the same state, so that one multi-draw can hold them all.
type group struct {
	drawState
	excludedBy Filter // Each of these filters leaves out all the group's batches.
}

// drawTable lists all that the batches can draw. It lasts until a batch comes, goes, moves or is reloaded.
type drawTable struct {
	batches []gpuBatch // by id
	draws   []gpuDraw  // sorted by state

	// The draws are grouped twice: first for passes that read materials, and from firstDepthGroup on for those that write only depth.
	groups          []group
	ranges          []drawRange // Each group has one.
	firstDepthGroup int

	blended  []*Batch // These are sorted and drawn one instance at a time.
	animated []*Batch // These casters may change their shape in any frame.
	version  uint64

	hasOpaqueLayered bool

	sorted        []*Batch
	variantRanks  ranks[material.Variant]
	materialRanks ranks[*material.Material]
}

// ranks numbers values as they appear, which gives pointers an order that is the same in every run.
type ranks[T comparable] map[T]int

func (r *ranks[T]) of(value T) int {
	if *r == nil {
		*r = ranks[T]{}
	}
	(*r)[value] = cmp.Or((*r)[value], len(*r)+1)
	return (*r)[value]
}

// build lists the draws of the batches whose files are loaded. No batch has an id above maxID.
func (t *drawTable) build(batches []*Batch, maxID int) {
	t.version++
	t.sort(batches)
	t.batches = slices.Grow(t.batches[:0], maxID+1)[:maxID+1]
	clear(t.batches) // A batch with no levels is never drawn.
	t.draws, t.blended, t.animated = t.draws[:0], t.blended[:0], t.animated[:0]
	t.hasOpaqueLayered = false
	for _, batch := range t.sorted {
		t.addDraws(batch)
		if batch.material.Blends() {
			t.blended = append(t.blended, batch)
		} else if batch.material.Layered {
			t.hasOpaqueLayered = true
		}
		// A custom surface() may move its holes as time passes.
		if batch.CastsShadow && (batch.Poses != nil || batch.material.Custom() && batch.material.Alpha != model.Opaque) {
			t.animated = append(t.animated, batch)
		}
	}
	t.groups, t.ranges = t.groups[:0], t.ranges[:0]
	t.addGroups(func(a, b *Batch) bool { return a.material == b.material && a.Mirrored == b.Mirrored })
	t.firstDepthGroup = len(t.groups)
	t.addGroups(func(a, b *Batch) bool {
		return a.material == b.material || a.material.Alpha == model.Opaque && b.material.Alpha == model.Opaque
	})
}

// sort puts batches that need the same state side by side. The state that costs the most to change comes first.
func (t *drawTable) sort(batches []*Batch) {
	clear(t.variantRanks)
	clear(t.materialRanks)
	t.sorted = t.sorted[:0]
	for _, batch := range batches {
		if batch.mesh != nil {
			batch.order = [...]int{
				int(batch.material.Alpha), boolToInt(batch.Poses != nil), int(batch.mesh.IndexType),
				t.variantRanks.of(batch.material.Variant()), t.materialRanks.of(batch.material), boolToInt(batch.Mirrored), len(t.sorted),
			}
			t.sorted = append(t.sorted, batch)
		}
	}
	slices.SortFunc(t.sorted, func(a, b *Batch) int { return slices.Compare(a.order[:], b.order[:]) })
}

func boolToInt(on bool) int { return int(BoolToFloat(on)) }

func (t *drawTable) addDraws(batch *Batch) {
	m, row := batch.mesh, &t.batches[batch.id]
	*row = gpuBatch{Center: batch.center, HalfSize: batch.halfSize, FirstDraw: uint32(len(t.draws)), Levels: uint32(len(m.Levels))}
	row.Glows = uint32(boolToInt(batch.material.Glows))
	if !batch.CastsShadow {
		row.ExcludedBy |= OnlyCasters
	}
	if batch.material.Blends() {
		row.ExcludedBy |= NoBlended
	}
	scale := float32(1) // A skin may scale its mesh, and the errors with it.
	if size := m.Bounds.Size().Len(); batch.Poses != nil && size > 0 {
		scale = 2 * batch.halfSize.Len() / size
	}
	for i, level := range m.Levels {
		t.draws = append(t.draws, gpuDraw{level.IndexCount, level.FirstIndex, m.FirstVertex, uint32(batch.First), uint32(i), level.Error * scale})
	}
}

// addGroups divides all the draws into groups. A batch with poses has its own push constants, and so is a group by itself.
func (t *drawTable) addGroups(sameState func(a, b *Batch) bool) {
	canShare := func(a, b *Batch) bool {
		return a.Poses == nil && b.Poses == nil && a.mesh.IndexType == b.mesh.IndexType && sameState(a, b)
	}
	for i, batch := range t.sorted {
		row, last := &t.batches[batch.id], len(t.groups)-1
		if i > 0 && canShare(t.sorted[i-1], batch) && t.ranges[last].Count+row.Levels <= maxGroupDraws {
			t.ranges[last].Count += row.Levels
			t.groups[last].excludedBy &= row.ExcludedBy
		} else {
			t.groups, t.ranges = append(t.groups, group{batch.state(), row.ExcludedBy}), append(t.ranges, drawRange{row.FirstDraw, row.Levels})
		}
	}
}
