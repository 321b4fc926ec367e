package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/vk"
)

// Deformable holds what skinning and morphing read of a mesh. Either buffer may be nil.
// Shaders read them by address, so the device must have buffer device addresses.
type Deformable struct {
	Influences *gpu.Buffer // a uvec4 for each vertex, heaviest first: a joint in the low 16 bits, and above it a weight out of 65535
	Targets    *gpu.Buffer // for each vertex, for each morph target, two vec4: the offsets of its position and its normal
	Joints     int         // how many joints the influences need
}

// UploadDeformable is [Upload] with the mesh's Influences and Targets too, if it has any.
func UploadDeformable(device *gpu.Device, name string, source *model.Mesh) (*Mesh, error) {
	m, err := Upload(device, name, source)
	if err == nil {
		err = m.upload(device, name, source)
	}
	if err != nil {
		m.Destroy()
		return nil, err
	}
	return m, nil
}

func (d *Deformable) upload(device *gpu.Device, name string, source *model.Mesh) (err error) {
	const usage = vk.BufferUsageShaderDeviceAddressBit
	if len(source.Influences) > 0 {
		d.Joints = source.JointCount()
		d.Influences, err = device.UploadBuffer(name+" influences", usage, gpu.SliceBytes(packInfluences(source.Influences)))
	}
	if err == nil && len(source.Targets) > 0 {
		d.Targets, err = device.UploadBuffer(name+" morph targets", usage, gpu.SliceBytes(packTargets(source)))
	}
	return err
}

func (d *Deformable) bytes() (bytes uint64) {
	for _, buffer := range [...]*gpu.Buffer{d.Influences, d.Targets} {
		if buffer != nil {
			bytes += buffer.Size
		}
	}
	return bytes
}

func (d *Deformable) destroy() {
	d.Influences.Destroy()
	d.Targets.Destroy()
}

func packInfluences(influences []model.Influence) [][4]uint32 {
	const weightShift = 16
	packed := make([][4]uint32, len(influences))
	for i, influence := range influences {
		words := packed[i][:]
		for k, weight := range influence.Weights {
			if steps := uint32(math.Round(float64(mgl32.Clamp(weight, 0, 1)) * math.MaxUint16)); steps > 0 {
				words[k] = steps<<weightShift | uint32(influence.Joints[k])
			}
		}
		slices.SortFunc(words, func(a, b uint32) int { return cmp.Compare(b, a) })
		// The heaviest takes up the rounding. A sum that is a little off would scale the vertex about the origin.
		words[0] = (math.MaxUint16-words[1]>>weightShift-words[2]>>weightShift-words[3]>>weightShift)<<weightShift | words[0]&math.MaxUint16
	}
	return packed
}

type offset struct{ position, normal mgl32.Vec4 }

func packTargets(source *model.Mesh) []offset {
	count := len(source.Targets)
	packed := make([]offset, len(source.Vertices)*count)
	for t, target := range source.Targets {
		for i, position := range target.Positions {
			packed[i*count+t].position = position.Vec4(0)
		}
		for i, normal := range target.Normals {
			packed[i*count+t].normal = normal.Vec4(0)
		}
	}
	return packed
}
