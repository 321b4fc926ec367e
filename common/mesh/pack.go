package mesh

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/vk"
)

// attributes is all of a vertex but its position. Texture coordinates stay 32-bit
// floats, because 16 bits cannot address the texels of a large or repeated picture.
type attributes struct {
	Normal  [2]int16 // octahedral
	Tangent [4]int8
	UV, UV2 mgl32.Vec2
	Color   geom.Half4
}

const (
	positionBytes  = uint64(unsafe.Sizeof(mgl32.Vec3{}))
	attributeBytes = uint64(unsafe.Sizeof(attributes{}))
)

// StoreInput is [VertexInput] for a [Store]. The locations are the same, but the normal has two numbers, which the shader must unfold.
func StoreInput() vk.PipelineVertexInputStateCreateInfo {
	var a attributes
	return vk.PipelineVertexInputStateCreateInfo{
		VertexBindingDescriptions: []vk.VertexInputBindingDescription{{Binding: 0, Stride: uint32(positionBytes)}, {Binding: 1, Stride: uint32(attributeBytes)}},
		VertexAttributeDescriptions: []vk.VertexInputAttributeDescription{
			{Location: 0, Binding: 0, Format: vk.FormatR32G32B32Sfloat},
			{Location: 1, Binding: 1, Format: vk.FormatR16G16Snorm, Offset: uint32(unsafe.Offsetof(a.Normal))},
			{Location: 2, Binding: 1, Format: vk.FormatR32G32Sfloat, Offset: uint32(unsafe.Offsetof(a.UV))},
			{Location: 3, Binding: 1, Format: vk.FormatR16G16B16A16Sfloat, Offset: uint32(unsafe.Offsetof(a.Color))},
			{Location: 4, Binding: 1, Format: vk.FormatR32G32Sfloat, Offset: uint32(unsafe.Offsetof(a.UV2))},
			{Location: 5, Binding: 1, Format: vk.FormatR8G8B8A8Snorm, Offset: uint32(unsafe.Offsetof(a.Tangent))},
		},
	}
}

func packAttributes(v *model.Vertex) attributes {
	a := attributes{Normal: foldNormal(v.Normal), UV: v.UV, UV2: v.UV2, Color: geom.Halve(v.Color)}
	for i, value := range v.Tangent {
		a.Tangent[i] = int8(math.Round(float64(value) * math.MaxInt8 / math.MaxInt16))
	}
	return a
}

// foldNormal projects a direction onto the octahedron |x| + |y| + |z| = 1, and
// folds the half with negative z outwards, so that x and y fill a square.
func foldNormal(n mgl32.Vec3) [2]int16 {
	sum := float64(max(geom.Abs(n[0])+geom.Abs(n[1])+geom.Abs(n[2]), math.SmallestNonzeroFloat32))
	x, y := float64(n[0])/sum, float64(n[1])/sum
	if n[2] < 0 {
		x, y = math.Copysign(1-math.Abs(y), x), math.Copysign(1-math.Abs(x), y)
	}
	return [2]int16{int16(math.Round(x * math.MaxInt16)), int16(math.Round(y * math.MaxInt16))}
}
