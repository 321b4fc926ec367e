package animation

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/common/render"
)

// figuresPerChunk is how many figures one core poses at a time: some tens of microseconds' work.
const figuresPerChunk = 32

// deformer is how the engine sees one part of a rig. Instances with equal deformers are drawn together.
type deformer struct {
	player *player
	part   *anim.Part
}

// Bounds holds the part in every pose of every clip, so that culling never drops a limb.
func (d deformer) Bounds() geom.Box { return d.part.Bounds }

// NewPoses is called for each new batch.
func (d deformer) NewPoses() render.Poses { return &poses{part: d.part} }

// Positions skins an entity's mesh on the CPU, for picking.
func (d deformer) Positions(id entity.ID) []mgl32.Vec3 {
	p := d.player
	p.bind()
	s := p.skins.Get(id)
	if s == nil {
		return nil
	}
	pose, joints := p.pose(s.animator, &p.poses), make([]anim.Affine, len(s.Joints))
	setJoints(joints, s.Part, pose)
	return anim.Deform(p.renderers.Get(id).Mesh.Value.Source, joints, s.Weights(pose))
}

// poses holds the poses of a batch, in the order of its instances, so an instance needs no pointer to its pose.
type poses struct {
	part      *anim.Part
	joints    []anim.Affine
	weights   []float32 // the weights of the morph targets
	constants poseConstants
}

// poseConstants is the DrawCall block of deform_hook.glsl.
type poseConstants struct {
	View, First, JointCount, TargetCount uint32
	Joints, Weights, Influences, Targets gpu.Address
}

// Constants is called before each draw of the batch.
func (b *poses) Constants(view uint32) []byte {
	b.constants.View = view
	return gpu.Bytes(&b.constants)
}

// poseSkins poses every skin, on all cores. It runs once the engine has settled where each instance is.
func (p *player) poseSkins(float32) {
	defer profile.Begin("skins").End()
	for _, batch := range p.scene.Batches() {
		if b, ok := batch.Poses.(*poses); ok {
			count := len(batch.Instances)
			b.joints, b.weights = resize(b.joints, count*len(b.part.Joints)), resize(b.weights, count*b.part.Targets)
		}
	}
	p.scratch = resize(p.scratch, len(p.skinned)/figuresPerChunk+1)
	p.skinning.Run(len(p.skinned))
}

func resize[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// skinFigures runs on all cores at once. A pose lives for one figure, in memory that stays in the core's cache.
func (p *player) skinFigures(from, to int) {
	for _, f := range p.skinned[from:to] {
		pose := p.pose(f.id, &p.scratch[from/figuresPerChunk])
		for _, id := range f.skins {
			batch, index := p.scene.Instance(id)
			b := batch.Poses.(*poses)
			setJoints(b.joints[index*len(b.part.Joints):], b.part, pose)
			copy(b.weights[index*b.part.Targets:], b.part.Weights(pose))
		}
	}
}

// setJoints works out, for each joint, the matrix that takes a vertex from where the mesh
// has it into that joint's space, and out again to wherever the joint is now.
func setJoints(out []anim.Affine, part *anim.Part, pose *anim.Pose) {
	for i, node := range part.Joints {
		out[i].SetProduct(&pose.Matrices[node], &part.InverseBind[i])
		if part.FromModel != nil { // the instance's matrix includes the mesh's node, which a skin must ignore
			out[i].SetProduct(part.FromModel, &out[i])
		}
	}
}

// room returns the bytes that the poses can take without growing. Matrices must start at a multiple of 16.
func (b *poses) room() uint64 {
	return uint64(cap(b.joints))*gpu.SizeOf[anim.Affine]() + uint64(cap(b.weights)+3)/4*gpu.SizeOf[mgl32.Vec4]()
}

// addPosePass copies all the poses into one buffer, and tells each batch the address of its own.
func addPosePass(v *render.View) {
	buffer := v.Graph.Buffer("poses")
	v.BindSlot(render.SlotDeform, buffer.ReadByAddress())
	var bytes uint64
	v.OnPrepare(func() error {
		bytes = 0
		for _, batch := range v.List.Batches.List {
			if b, ok := batch.Poses.(*poses); ok {
				bytes += b.room()
			}
		}
		buffer.Reserve(bytes)
		return nil
	})

	pass := v.AddPass(render.StageUpload, "upload poses", buffer.CopiedTo())
	pass.When = func() bool { return bytes > 0 }
	pass.Record = func(frame *gpu.Frame) (err error) {
		var offset uint64
		for _, batch := range v.List.Batches.List {
			b, ok := batch.Poses.(*poses)
			if !ok {
				continue
			}
			joints, weights, start := gpu.SliceBytes(b.joints), gpu.SliceBytes(b.weights), buffer.Address()+gpu.Address(offset)
			err = cmp.Or(err, buffer.Update(frame.Cmd, offset, joints), buffer.Update(frame.Cmd, offset+uint64(len(joints)), weights))
			b.constants = poseConstants{
				First: uint32(batch.First), JointCount: uint32(len(b.part.Joints)), TargetCount: uint32(b.part.Targets),
				Joints: start, Weights: start + gpu.Address(len(joints)),
				Influences: batch.Mesh.Value.Influences.Address(), Targets: batch.Mesh.Value.Targets.Address(),
			}
			offset += b.room()
		}
		return err
	}
}
