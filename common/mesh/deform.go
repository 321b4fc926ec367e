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
	var pieces []gpu.Piece
	if err == nil {
		pieces, err = m.plan(device, name, source)
	}
	if err == nil {
		err = gpu.CopyPieces(pieces)
	}
	if err != nil {
		m.Destroy()
		return nil, err
	}
	return m, nil
}

// plan makes the buffers, and returns the pieces that fill them.
func (d *Deformable) plan(device *gpu.Device, name string, source *model.Mesh) (_ []gpu.Piece, err error) {
	var influences, targets []gpu.Piece
	if len(source.Influences) > 0 {
		d.Joints = source.JointCount()
		d.Influences, influences, err = planBuffer(device, name+" influences", len(source.Influences),
			func(i int) [4]uint32 { return packInfluence(source.Influences[i]) })
	}
	if count := len(source.Targets); err == nil && count > 0 {
		d.Targets, targets, err = planBuffer(device, name+" morph targets", len(source.Vertices)*count,
			func(i int) offset { return packOffset(&source.Targets[i%count], i/count) })
	}
	return append(influences, targets...), err
}

// planBuffer makes a buffer of count elements that shaders read by address.
func planBuffer[T any](device *gpu.Device, name string, count int, element func(i int) T) (*gpu.Buffer, []gpu.Piece, error) {
	to := device.NewGrowingBuffer(name, vk.BufferUsageShaderDeviceAddressBit)
	err := to.Grow(uint64(count) * gpu.SizeOf[T]())
	return to.Buffer, planArray(to, 0, count, element), err
}

func (d *Deformable) deformBytes() (bytes uint64) {
	for _, buffer := range [...]*gpu.Buffer{d.Influences, d.Targets} {
		if buffer != nil {
			bytes += buffer.Size
		}
	}
	return bytes
}

func (d *Deformable) destroyDeform() {
	d.Influences.Destroy()
	d.Targets.Destroy()
}

func packInfluence(influence model.Influence) (words [4]uint32) {
	const weightShift = 16
	for k, weight := range influence.Weights {
		if steps := uint32(math.Round(float64(mgl32.Clamp(weight, 0, 1)) * math.MaxUint16)); steps > 0 {
			words[k] = steps<<weightShift | uint32(influence.Joints[k])
		}
	}
	slices.SortFunc(words[:], func(a, b uint32) int { return cmp.Compare(b, a) })
	// The heaviest takes up the rounding. A sum that is a little off would scale the vertex about the origin.
	words[0] = (math.MaxUint16-words[1]>>weightShift-words[2]>>weightShift-words[3]>>weightShift)<<weightShift | words[0]&math.MaxUint16
	return words
}

type offset struct{ position, normal mgl32.Vec4 }

func packOffset(target *model.MorphTarget, vertex int) (o offset) {
	if vertex < len(target.Positions) {
		o.position = target.Positions[vertex].Vec4(0)
	}
	if vertex < len(target.Normals) {
		o.normal = target.Normals[vertex].Vec4(0)
	}
	return o
}
