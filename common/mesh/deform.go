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

// UploadDeformable is [Upload] with the mesh's Influences and Targets too, if it has any.
// Shaders read those by address, so the device must then have buffer device addresses.
func UploadDeformable(device *gpu.Device, name string, source *model.Mesh) (*Mesh, error) {
	const usage = vk.BufferUsageShaderDeviceAddressBit
	m, err := Upload(device, name, source)
	if err == nil && len(source.Influences) > 0 {
		m.Joints = source.JointCount()
		m.Influences, err = device.UploadBuffer(name+" influences", usage, gpu.SliceBytes(packInfluences(source.Influences)))
	}
	if err == nil && len(source.Targets) > 0 {
		m.Targets, err = device.UploadBuffer(name+" morph targets", usage, gpu.SliceBytes(packTargets(source)))
	}
	if err != nil {
		m.Destroy()
		return nil, err
	}
	return m, nil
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
