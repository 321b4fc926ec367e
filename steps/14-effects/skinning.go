package main

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/profile"
)

// figuresPerShare is how many one core poses at a time: some tens of microseconds' work.
const figuresPerShare = 32

// Poses are those of a batch's instances, in the same order. So an instance needs no pointer to its own.
type Poses struct {
	joints    []anim.Affine
	weights   []float32 // of morph targets
	constants poseConstants
}

// poseConstants is the DrawCall block of skin.glsl.
type poseConstants struct {
	View, First, JointCount, TargetCount uint32
	Joints, Weights, Influences, Targets gpu.Address
}

// skinSystem poses every skin, on all cores. It follows drawListSystem, which settles where each instance is.
func skinSystem(app *App, _ float32) {
	defer profile.Begin("skins").End()
	for _, b := range app.Objects.List {
		if p := &b.Poses; b.Part != nil {
			p.joints, p.weights = resize(p.joints, len(b.Instances)*len(b.Part.Joints)), resize(p.weights, len(b.Instances)*b.Part.Targets)
		}
	}
	a := app.Animations
	a.scratch = resize(a.scratch, len(a.skinned)/figuresPerShare+1)
	a.skinning.Run(len(a.skinned))
}

func resize[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// skin runs on all cores at once. A pose lives for one figure, in memory that stays in the core's cache.
func (a *Animations) skin(from, to int) {
	objects := a.app.Objects
	for _, f := range a.skinned[from:to] {
		pose := a.pose(f.id, &a.scratch[from/figuresPerShare])
		for _, id := range f.skins {
			at := objects.places[objects.instances[id.Index()]]
			part, poses := at.batch.Part, &at.batch.Poses
			setJoints(poses.joints[at.index*len(part.Joints):], part, pose)
			copy(poses.weights[at.index*part.Targets:], part.Weights(pose))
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

// Positions returns where the vertices of an entity's mesh are now, or nil if they have not moved.
func (a *Animations) Positions(id entity.ID) []mgl32.Vec3 {
	a.bind()
	skin := a.skins.Get(id)
	if skin == nil {
		return nil
	}
	pose, joints := a.pose(skin.animator, &a.poses), make([]anim.Affine, len(skin.Joints))
	setJoints(joints, skin.Part, pose)
	return anim.Deform(entity.TableOf[Look](a.app.Scene.Entities).Get(id).Mesh.Value.Source, joints, skin.Weights(pose))
}

// room returns the bytes that the poses can take without growing. Matrices must start at a multiple of 16.
func (p *Poses) room() uint64 {
	return uint64(cap(p.joints))*gpu.SizeOf[anim.Affine]() + uint64(cap(p.weights)+3)/4*gpu.SizeOf[mgl32.Vec4]()
}

// addPosePass copies all the poses into one buffer, and tells each batch the address of its own.
func (r *Renderer) addPosePass() error {
	pass, err := r.Graph.Add("upload poses", r.poses.CopiedTo())
	if err != nil {
		return err
	}
	pass.When = func() bool {
		var bytes uint64
		for _, b := range r.list.Batches.List {
			bytes += b.Poses.room()
		}
		r.poses.Reserve(bytes)
		return bytes > 0
	}
	pass.Record = func(frame *gpu.Frame) (err error) {
		var offset uint64
		for _, b := range r.list.Batches.List {
			if b.Part == nil {
				continue
			}
			joints, weights, start := gpu.SliceBytes(b.Poses.joints), gpu.SliceBytes(b.Poses.weights), r.poses.Address()+gpu.Address(offset)
			err = cmp.Or(err, r.poses.Update(frame.Cmd, offset, joints), r.poses.Update(frame.Cmd, offset+uint64(len(joints)), weights))
			b.Poses.constants = poseConstants{
				First: uint32(b.First), JointCount: uint32(len(b.Part.Joints)), TargetCount: uint32(b.Part.Targets),
				Joints: start, Weights: start + gpu.Address(len(joints)),
				Influences: b.Mesh.Value.Influences.Address(), Targets: b.Mesh.Value.Targets.Address(),
			}
			offset += b.Poses.room()
		}
		return err
	}
	return nil
}
