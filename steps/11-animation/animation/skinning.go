package animation

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/parallel"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/common/render"
)

// figuresPerChunk is how many figures one core poses at a time. That is some tens of microseconds of work.
const figuresPerChunk = 32

// installSkinning adds the system that computes the skinning matrices, and the pass that uploads them.
func (p *player) installSkinning() {
	p.skinning = parallel.NewJob("skin", figuresPerChunk, p.skinFigures)
	p.scene.AddSystem(engine.BeforeDraw, p.poseSkins)
	p.scene.OnView(addPosePass)
}

// addSkin adds an entity to a figure's skins, if the rig can deform the entity's mesh.
func (p *player) addSkin(f *figure, rig *Rig, id entity.ID, nodeKey string) {
	part := partOf(p.renderers.Get(id), rig, nodeKey)
	if part == nil || !p.scene.Enabled("skinning") {
		return
	}
	if s := p.skins.Get(id); s == nil || s.Part != part { // Setting a deformer moves the entity to another batch, so do it only on a change.
		entity.TableOf[engine.Deformation](p.scene.Entities).Set(id, engine.Deformation{Deformer: deformer{p, part}})
	}
	p.skins.Set(id, skin{Part: part, animator: f.id, found: true})
	f.skins = append(f.skins, id)
}

// partOf returns the part of a rig that a mesh renderer shows, or nil. Nothing checks what a shader reads by
// address, so the part must have every joint and morph target that the mesh uses, even after a failed reload.
func partOf(r *engine.MeshRenderer, rig *Rig, nodeKey string) *anim.Part {
	if r == nil || r.Mesh.Value == nil || r.Mesh.Key.File != rig.Key {
		return nil
	}
	if part := rig.Value.Part(nodeKey, r.Mesh.Key.Key); part != nil && part.Fits(r.Mesh.Value.Joints, len(r.Mesh.Value.Source.Targets)) {
		return part
	}
	return nil
}

// deformer presents one part of a rig to the engine. Only instances with equal deformers can share a batch.
type deformer struct {
	player *player
	part   *anim.Part
}

// Bounds returns a box that holds the part in every pose of every clip, so that culling never drops a limb.
func (d deformer) Bounds() geom.Box { return d.part.Bounds }

// NewPoses returns the storage for the poses of a new batch.
func (d deformer) NewPoses() render.Poses { return &batchPoses{part: d.part} }

// Positions skins an entity's mesh on the CPU, for picking.
func (d deformer) Positions(id entity.ID) []mgl32.Vec3 {
	p := d.player
	p.findFigures()
	s := p.skins.Get(id)
	if s == nil {
		return nil
	}
	pose, joints := p.pose(s.animator, &p.scratch), make([]anim.Affine, len(s.Joints))
	setJoints(joints, s.Part, pose)
	return anim.Deform(p.renderers.Get(id).Mesh.Value.Source, joints, s.Weights(pose))
}

// batchPoses holds the poses of a batch, in the same order as the batch's instances.
type batchPoses struct {
	part      *anim.Part
	joints    []anim.Affine // Each instance has a skinning matrix for each joint.
	weights   []float32     // Each instance has a weight for each morph target.
	constants poseConstants
}

// poseConstants must match the DrawCall block in deform_hook.glsl.
type poseConstants struct {
	View, First, FirstVertex, JointCount, TargetCount, _ uint32
	Joints, Weights, Influences, Targets                 gpu.Address
}

// Constants returns the push constants for drawing the batch in a cull view.
func (b *batchPoses) Constants(view uint32) []byte {
	b.constants.View = view
	return gpu.Bytes(&b.constants)
}

// poseSkins fills the poses of every batch, on all cores. It must run after the order of the instances is final.
func (p *player) poseSkins(float32) {
	defer profile.Begin("skins").End()
	for _, batch := range p.scene.DeformedBatches() {
		if b, ok := batch.Poses.(*batchPoses); ok {
			count := len(batch.Instances)
			b.joints, b.weights = resize(b.joints, count*len(b.part.Joints)), resize(b.weights, count*b.part.Targets)
		}
	}
	p.chunkScratch = resize(p.chunkScratch, len(p.withSkins)/figuresPerChunk+1)
	p.skinning.Run(len(p.withSkins))
}

// resize returns a slice of the given length, and reuses the list's memory if it is large enough.
func resize[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// skinFigures poses one chunk of figures. They all use the same scratch memory, which therefore stays in the core's cache.
func (p *player) skinFigures(from, to int) {
	for _, f := range p.withSkins[from:to] {
		pose := p.pose(f.id, &p.chunkScratch[from/figuresPerChunk])
		for _, id := range f.skins {
			batch, index := p.scene.Instance(id)
			b := batch.Poses.(*batchPoses)
			setJoints(b.joints[index*len(b.part.Joints):], b.part, pose)
			copy(b.weights[index*b.part.Targets:], b.part.Weights(pose))
		}
	}
}

// setJoints computes each joint's skinning matrix, which takes a vertex from the bind pose to the current pose.
func setJoints(out []anim.Affine, part *anim.Part, pose *anim.Pose) {
	for i, node := range part.Joints {
		out[i].SetProduct(&pose.Matrices[node], &part.InverseBind[i])
		if part.FromModel != nil { // The instance's matrix includes the mesh's node, which a skin must ignore.
			out[i].SetProduct(part.FromModel, &out[i])
		}
	}
}

// reservedBytes returns the batch's space in the pose buffer. It is a multiple of 16, so that the next batch's
// matrices are aligned. It counts the slices' capacities, so that it changes only when they are reallocated.
func (b *batchPoses) reservedBytes() uint64 {
	return uint64(cap(b.joints))*gpu.SizeOf[anim.Affine]() + uint64(cap(b.weights)+3)/4*gpu.SizeOf[mgl32.Vec4]()
}

// addPosePass adds a pass that copies all the poses into one buffer, and gives each batch the address of its poses.
func addPosePass(v *render.View) {
	buffer := v.Graph.Buffer("poses")
	v.BindSlot(render.SlotDeform, buffer.ReadByAddress())
	var bytes uint64
	v.OnPrepare(func() error {
		bytes = 0
		for _, batch := range v.List.Batches.Deformed {
			if b, ok := batch.Poses.(*batchPoses); ok {
				bytes += b.reservedBytes()
			}
		}
		buffer.Reserve(bytes)
		return nil
	})

	pass := v.AddPass(render.StageUpload, "upload poses", buffer.CopiedTo())
	pass.When = func() bool { return bytes > 0 }
	pass.Record = func(frame *gpu.Frame) (err error) {
		var offset uint64
		for _, batch := range v.List.Batches.Deformed {
			b, ok := batch.Poses.(*batchPoses)
			if !ok {
				continue
			}
			joints, weights, start := gpu.SliceBytes(b.joints), gpu.SliceBytes(b.weights), buffer.Address()+gpu.Address(offset)
			err = cmp.Or(err, buffer.Update(frame.Cmd, offset, joints), buffer.Update(frame.Cmd, offset+uint64(len(joints)), weights))
			b.constants = poseConstants{
				First: uint32(batch.First), FirstVertex: batch.Mesh.Value.FirstVertex,
				JointCount: uint32(len(b.part.Joints)), TargetCount: uint32(b.part.Targets),
				Joints: start, Weights: start + gpu.Address(len(joints)),
				Influences: batch.Mesh.Value.Influences.Address(), Targets: batch.Mesh.Value.Targets.Address(),
			}
			offset += b.reservedBytes()
		}
		return err
	}
}
